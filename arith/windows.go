package arith

import (
	"iter"

	"github.com/rootnum/rootnum/arith/integer"
)

// WindowSpan is the width of a window of primes, whose a_p take a few megabytes, and a
// second at most. The a_p of the first window are remembered, and no others.
const WindowSpan = 1 << 22

// Windows yields the primes from lo to hi a window at a time, for [LFunction.TracesAt] and
// [LFunction.Normalised], so that a sum over them takes constant memory.
func Windows(lo, hi uint64) iter.Seq[[]uint64] {
	return func(yield func([]uint64) bool) {
		for start := max(lo, 1); start <= hi; {
			end := min(hi, (start-1)/WindowSpan*WindowSpan+WindowSpan)
			if !yield(integer.Primes(start, end)) {
				return
			}
			start = end + 1
		}
	}
}
