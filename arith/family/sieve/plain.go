package sieve

import "encoding/binary"

// addTablesPlain adds weight times an entry of each table to the sum of each site, for a
// whole number of tiles. A cursor holds the place in its table, where the table starts,
// how far a tile moves that place, and the period less that. Like the kernel, it adds the
// even and odd bytes of a word apart.
func addTablesPlain(evens, odds []uint16, tables []uint8, cursors [][4]int, weight uint16) {
	const lowBytes = 0x00ff00ff00ff00ff
	for ; len(evens) > 0; evens, odds = evens[tile/2:], odds[tile/2:] {
		var lows, highs [tile / 8]uint64
		for c := range cursors {
			cursor := &cursors[c]
			entries := (*[tile]uint8)(tables[cursor[1]+cursor[0]:])
			for i := range lows {
				word := binary.LittleEndian.Uint64(entries[8*i:])
				lows[i] += word & lowBytes
				highs[i] += word >> 8 & lowBytes
			}
			if cursor[0] -= cursor[3]; cursor[0] < 0 {
				cursor[0] += cursor[2] + cursor[3]
			}
		}
		for i := range tile / 2 {
			evens[i] += weight * uint16(lows[i/4]>>(i%4*16))
			odds[i] += weight * uint16(highs[i/4]>>(i%4*16))
		}
	}
}

// permutePlain fills whole vectors. The kernels take starts[i] to be 4i step modulo p.
func permutePlain(out, table []uint8, _ []int32, step, p int32) {
	r := newRatio(int(step), int(p))
	for i := range out {
		out[i] = table[r.times(int64(i), int(p))]
	}
}

func markAtLeastPlain(marks []uint32, sums []uint16, bar uint16) {
	clear(marks)
	for i, sum := range sums[:32*len(marks)] {
		if sum >= bar {
			marks[i/32] |= 1 << (i % 32)
		}
	}
}
