package squaresieve

import (
	"math/bits"
	"slices"

	"github.com/rootnum/rootnum/arith/internal/word"
)

// A wheel splits a long row into the classes of x modulo a stride, so that those which
// the smallest primes rule out are never sieved. The other moduli keep their patterns:
// (stride k + r : y) is (k + r/stride : y/stride), a shift of another row.
type wheel struct {
	stride int64
	spokes []spoke // one for each prime of the stride
	share  float64 // of the classes that are left, on average
}

// A spoke has, for each residue of y, a bit for each class that one modulus admits.
type spoke struct {
	*line
	classes []uint64
}

// strides are even, since a shift by bytes is a division by 8, and fit the bits of a word.
var strides = []int64{2, 4, 6, 8, 10, 12, 16, 20, 24, 28, 30, 32, 40, 42, 48, 56, 60, 64}

// wheelBlocks is the size of run, in blocks, that repays the choice of a wheel.
const wheelBlocks = 2000

// chooseWheel returns the wheel that leaves least to sieve in rows of the given width.
func (s *Sieve) chooseWheel(candidates []*modulus, width int64, blocks float64) wheel {
	best := wheel{stride: 1, share: 1}
	if blocks < wheelBlocks {
		return best
	}
	small := slices.DeleteFunc(slices.Clone(candidates), func(mod *modulus) bool { return mod.p > 7 })
	cost := func(w wheel) float64 {
		// Each class costs about half a block to begin, and ends in one that is partly wasted.
		return w.share * float64(w.stride) * (float64(s.blocksIn(0, width/w.stride)) + 0.5)
	}
	least := cost(best)
	for _, stride := range strides {
		w := wheel{stride: stride, share: 1}
		for _, mod := range small {
			if stride%int64(mod.p) == 0 {
				w.share *= mod.admittedShare(word.Euclid(stride, int64(mod.m)))
			}
		}
		if cost(w) < least {
			best, least = w, cost(w)
		}
	}
	for _, mod := range small {
		if best.stride%int64(mod.p) == 0 {
			best.spokes = append(best.spokes, mod.spoke(best.stride))
		}
	}
	return best
}

// admitted returns a bit for each class of x modulo d, a divisor of m <= 64, that has
// an admitted residue in row y.
func (mod *modulus) admitted(y int, d int64) (classes uint64) {
	if mod.rows == nil {
		mod.rows = make([]uint64, mod.m)
		for y := range mod.rows {
			for x, class := range mod.class()[y*mod.m:][:mod.m] {
				mod.rows[y] |= uint64(mod.admits[class]) << x
			}
		}
	}
	for row := mod.rows[y]; row != 0; row >>= d {
		classes |= row & (1<<d - 1)
	}
	return classes
}

func (mod *modulus) admittedShare(d int64) float64 {
	count := 0
	for y := range mod.m {
		count += bits.OnesCount64(mod.admitted(y, d))
	}
	return float64(count) / float64(int64(mod.m)*d)
}

func (mod *modulus) spoke(stride int64) spoke {
	d, classes := word.Euclid(stride, int64(mod.m)), make([]uint64, mod.m)
	for y := range classes {
		for r, once := int64(0), mod.admitted(y, d); r < stride; r += d {
			classes[y] |= once << r
		}
	}
	return spoke{mod.line, classes}
}

// classes returns a bit for each class of x that row y needs sieved.
func (w wheel) classes(y int64) uint64 {
	classes := uint64(1)<<w.stride - 1
	for _, s := range w.spokes {
		classes &= s.classes[s.mod(y)]
	}
	return classes
}
