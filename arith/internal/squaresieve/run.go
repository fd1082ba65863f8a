package squaresieve

import (
	"context"
	"math/bits"
	"slices"

	"github.com/rootnum/rootnum/arith/internal/word"
)

// A run is one call of Run. Its sites are x = stride k + class.
type run struct {
	*Sieve
	plan
	positive []interval
	visit    func(x, y int64)

	// The part being sieved: blocks of k from start, a multiple of 8, cut to a range of x.
	start, minX, maxX int64
	blocks            int
	skipped           []bool // for each row of the band

	// For each sieving modulus: 1/stride, and its pattern in this row.
	reciprocals []int64
	rowPatterns []uint32
	// For each class, block and sieving modulus, the byte of the pattern at which the
	// block begins. A class is filled in when first needed, and then has a bit in phased.
	phases []uint8
	phased uint64
	// What the kernel leaves.
	marks, words []uint64
}

func (r *run) allocate(blocks int) {
	n, room := len(r.sieving), 8 // so that no pattern lies at unbuilt or empty
	r.reciprocals = make([]int64, n)
	for j, mod := range r.sieving {
		if r.reciprocals[j] = mod.reciprocal(r.stride); mod.patterns == nil {
			mod.patterns = make([]uint32, mod.m)
			room += mod.m * r.patternBytes(mod)
		}
	}
	r.arena = slices.Grow(r.arena, room)
	r.arena = r.arena[:max(len(r.arena), 8)]
	r.rowPatterns, r.phases = make([]uint32, n), make([]uint8, int(r.stride)*blocks*n)
	r.marks, r.words = make([]uint64, blocks), make([]uint64, blocks*r.blockBytes/8)
}

// index returns the k of x.
func (r *run) index(x int64) int64 { return (x - (r.stride-1)&(x>>63)) / r.stride }

func (r *run) box(ctx context.Context, b Box) error {
	span, last := int64(stripBlocks*8*r.blockBytes), r.index(b.MaxX)
	for low := b.MinY; low <= b.MaxY; low += bandRows {
		r.markForbidden(low, int(min(b.MaxY-low+1, bandRows)))
		for r.start = r.index(b.MinX) &^ 7; r.start <= last; r.start += span {
			r.blocks, r.phased = min(r.blocksIn(r.start, last), stripBlocks), 0
			r.minX, r.maxX = max(b.MinX, r.start*r.stride), min(b.MaxX, (r.start+span)*r.stride-1)
			for i, skipped := range r.skipped {
				if i%rowsPerPoll == 0 && ctx.Err() != nil {
					return ctx.Err()
				}
				if !skipped {
					r.row(low + int64(i))
				}
			}
		}
	}
	return nil
}

func (r *run) markForbidden(low int64, rows int) {
	r.skipped = slices.Grow(r.skipped[:0], rows)[:rows]
	clear(r.skipped)
	for _, p := range r.forbidden {
		for i := p - 1 - (low-1)%p; i < int64(rows); i += p {
			r.skipped[i] = true
		}
	}
	r.work += float64(2*rows + 2*len(r.forbidden))
}

func (r *run) row(y int64) {
	classes := r.classes(y)
	if r.work += r.rowWork; classes == 0 || !r.findPatterns(y) {
		return
	}
	n, shift := len(r.sieving), bits.TrailingZeros(uint(8*r.blockBytes))
	for missing := classes &^ r.phased; missing != 0; missing &= missing - 1 {
		r.setPhases(bits.TrailingZeros64(missing))
	}
	done := 0 // two intervals may meet one block
	for _, in := range r.positive {
		low, high := max(in.low*float64(y)-1, float64(r.minX)), min(in.high*float64(y)+1, float64(r.maxX))
		if low > high {
			continue
		}
		first := max(done, int((r.index(int64(low))-r.start)>>shift))
		done = int((r.index(int64(high))-r.start)>>shift) + 1
		for left := classes; left != 0 && first < done; left &= left - 1 {
			class := bits.TrailingZeros64(left)
			r.sieveBlocks(r.phases[class*r.blocks*n:][first*n:done*n], r.start+int64(first)<<shift, int64(class), y)
			r.work += float64(float64(done-first) * r.blockWork)
		}
	}
}

func (r *run) setPhases(class int) {
	n := len(r.sieving)
	phases := r.phases[class*r.blocks*n:]
	for j, mod := range r.sieving {
		phase, step := mod.signedMod(r.start/8+int64(class)*mod.reciprocal(8*r.stride)), mod.mod(int64(r.blockBytes))
		for block := range r.blocks {
			phases[block*n+j] = uint8(phase)
			if phase += step; phase >= mod.m {
				phase -= mod.m
			}
		}
	}
	r.phased |= 1 << class
	r.work += float64((r.blocks + 10) * n)
}

// findPatterns sets rowPatterns, and reports false if the row can hold no point.
func (r *run) findPatterns(y int64) bool {
	for j, mod := range r.sieving {
		residue := mod.mod(y * r.reciprocals[j])
		at := mod.patterns[residue]
		if at <= empty {
			if at == unbuilt {
				at = r.build(mod, residue)
			}
			if at == empty {
				return false
			}
		}
		r.rowPatterns[j] = at
	}
	return true
}

// sieveBlocks sieves consecutive blocks of one class of row y, from k = start.
func (r *run) sieveBlocks(phases []uint8, start, class, y int64) {
	var hits int
	if r.blockBytes == wideBytes {
		hits = andWide(r.marks, r.words, r.arena, r.rowPatterns, phases)
	} else {
		hits = andNarrow(r.marks, r.words, r.arena, r.rowPatterns, phases)
	}
	perBlock := r.blockBytes / 8
	for hit, mark := range r.marks[:hits] {
		for nonzero := uint32(mark); nonzero != 0; nonzero &= nonzero - 1 {
			i := bits.TrailingZeros32(nonzero)
			base := start + 64*(int64(mark>>32)*int64(perBlock)+int64(i))
			for left := r.words[hit*perBlock+i]; left != 0; left &= left - 1 {
				if x := (base+int64(bits.TrailingZeros64(left)))*r.stride + class; r.minX <= x && x <= r.maxX {
					r.check(x, y)
				}
			}
		}
	}
}

func (r *run) check(x, y int64) {
	r.work += survivorCost
	for _, mod := range r.checking {
		if mod.admits[mod.classes[mod.mod(y)*mod.m+mod.signedMod(x)]] == 0 {
			return
		}
	}
	if word.Euclid(max(x, -x), y) == 1 {
		r.visit(x, y)
	}
}
