package sieve

import "encoding/binary"

// addTablesPlain adds weight times an entry of each table to the sum of each site, for a
// whole number of tiles. The cursors come in fours. Each holds its place in tables, where
// its period ends, and the length of that period, which is at least a tile.
func addTablesPlain(evens, odds []uint16, tables []uint8, cursors [][3]int, weight uint16) {
	const lowBytes = 0x00ff00ff00ff00ff
	next := func(cursor *[3]int) *[tile]uint8 {
		entries := (*[tile]uint8)(tables[cursor[0]:])
		if cursor[0] += tile; cursor[0] >= cursor[1] {
			cursor[0] -= cursor[2]
		}
		return entries
	}
	for ; len(evens) > 0; evens, odds = evens[tile/2:], odds[tile/2:] {
		var lows, highs [tile / 8]uint64
		for rest := cursors; len(rest) > 0; rest = rest[quad:] {
			a, b, c, d := next(&rest[0]), next(&rest[1]), next(&rest[2]), next(&rest[3])
			for i := range lows {
				order := binary.LittleEndian
				word := order.Uint64(a[8*i:]) + order.Uint64(b[8*i:]) + order.Uint64(c[8*i:]) + order.Uint64(d[8*i:])
				lows[i] += word & lowBytes
				highs[i] += word >> 8 & lowBytes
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
