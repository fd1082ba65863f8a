package squaresieve

import "encoding/binary"

func andWidePlain(marks, words []uint64, arena []byte, patterns []uint32, phases []uint8) int {
	return andBlocks(wideBytes/8, marks, words, arena, patterns, phases)
}

func andNarrowPlain(marks, words []uint64, arena []byte, patterns []uint32, phases []uint8) int {
	return andBlocks(narrowBytes/8, marks, words, arena, patterns, phases)
}

// andBlocks makes a block of size words for each len(patterns) phases: the AND of the
// arena from each pattern plus its phase. For each block that is not zero, it appends
// the block to words, and to marks the block's number times 2^32 plus a bit for each
// word that is not zero. It returns how many there were.
func andBlocks(size int, marks, words []uint64, arena []byte, patterns []uint32, phases []uint8) int {
	hits := 0
	for block := 0; len(phases) > 0; block, phases = block+1, phases[len(patterns):] {
		var mark uint64
		for i := 0; i < size; i += 4 {
			w0, w1, w2, w3 := ^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)
			for j, pattern := range patterns {
				window := arena[int(pattern)+int(phases[j])+8*i:][:32]
				w0 &= binary.LittleEndian.Uint64(window)
				w1 &= binary.LittleEndian.Uint64(window[8:])
				w2 &= binary.LittleEndian.Uint64(window[16:])
				w3 &= binary.LittleEndian.Uint64(window[24:])
			}
			for k, word := range [4]uint64{w0, w1, w2, w3} {
				if words[hits*size+i+k] = word; word != 0 {
					mark |= 1 << (i + k)
				}
			}
		}
		if mark != 0 {
			marks[hits] = uint64(block)<<32 | mark
			hits++
		}
	}
	return hits
}
