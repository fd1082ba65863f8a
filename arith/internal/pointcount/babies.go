package pointcount

import (
	"iter"
	"math/bits"
	"slices"
)

// A babyTable chains the babies by the low bits of u1. The mask of each chain has a bit for the
// low bits of each u0 in it, so that few giants need to follow one. Links count from 1.
type babyTable struct {
	u1, u0, next []int32
	first        []int32
	masks        []uint32
}

func (t *babyTable) reset(babies int) {
	slots := 1 << bits.Len(uint(babies))
	t.u1, t.u0, t.next = t.u1[:0], t.u0[:0], slices.Grow(t.next[:0], babies)[:babies]
	t.first, t.masks = slices.Grow(t.first[:0], slots)[:slots], slices.Grow(t.masks[:0], slots)[:slots]
	clear(t.first)
	clear(t.masks)
}

func (t *babyTable) add(u1, u0 []int32) {
	count, masks := len(t.u1), t.masks
	first, next, u0 := t.first[:len(masks)], t.next[count:][:len(u1)], u0[:len(u1)]
	for i, key := range u1 {
		slot := int(key) & (len(masks) - 1)
		masks[slot] |= 1 << (u0[i] & 31)
		next[i], first[slot] = first[slot], int32(count+i+1)
	}
	t.u1, t.u0 = append(t.u1, u1...), append(t.u0, u0...)
}

// matches yields the index of each giant that is in the table, with that of its baby.
func (t *babyTable) matches(u1, u0 []int32) iter.Seq2[int, int] {
	return func(yield func(giant, baby int) bool) {
		masks, u0 := t.masks, u0[:len(u1)]
		for i, key := range u1 {
			slot := int(key) & (len(masks) - 1)
			if masks[slot]&(1<<(u0[i]&31)) == 0 {
				continue
			}
			for link := t.first[slot]; link != 0; link = t.next[link-1] {
				if t.u1[link-1] == key && t.u0[link-1] == u0[i] && !yield(i, int(link-1)) {
					return
				}
			}
		}
	}
}
