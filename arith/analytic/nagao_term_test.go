package analytic

import (
	"math"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/elliptic"
)

func TestTermsAddUpToTheSums(t *testing.T) {
	// Between them these have split, non-split and additive primes, 2 and 3 among them.
	for _, a := range [][5]int64{{0, -1, 1, -10, -20}, {1, 0, 1, 4, -6}, {0, 0, 0, -25, 0}, {1, 1, 1, -10, -10}} {
		curve, _ := elliptic.FromInt64(a)
		l := arith.Elliptic(curve, nil)
		for _, bound := range []uint64{2, 27, 1000} {
			primes, traces, _ := l.PrimesAndTraces(t.Context(), bound)
			for _, sum := range Sums() {
				total := 0.0
				for i, p := range primes {
					total += sum.Term(p, bound, int(traces[i]), l.IsBad(p))
				}
				if want, err := MestreNagao(t.Context(), l, sum, bound); err != nil || math.Abs(total-want) > 1e-11 {
					t.Errorf("%s of %v to %d: the terms add to %v, want %v, %v", sum, a, bound, total, want, err)
				}
			}
		}
	}
}
