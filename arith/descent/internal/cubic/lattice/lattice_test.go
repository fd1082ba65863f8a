package lattice

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rootnum/rootnum/arith/internal/exact"
)

// An orthogonal basis is hidden by random steps, small and huge, and must be found again.
func TestReduceUndoesAnyChangeOfBasis(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	axes := []Vector{{1, 0, 0}, {0, 3, 0}, {0, 0, 9}}
	for trial := range 400 {
		n := 2 + trial%2
		rows := make([][]*big.Int, n)
		for i := range rows {
			rows[i] = slices.Repeat([]*big.Int{new(big.Int)}, n)
			rows[i][i] = big.NewInt(1)
		}
		for range random.IntN(60) {
			i := random.IntN(n)
			j, q := (i+1+random.IntN(n-1))%n, big.NewInt(random.Int64N(19)-9)
			if random.IntN(20) == 0 {
				q.Lsh(q, random.UintN(100))
			}
			for k := range n {
				rows[i][k] = exact.Add(rows[i][k], exact.Mul(q, rows[j][k]))
			}
		}
		Reduce(rows, axes[:n])
		// The last vector may keep a multiple of the first that costs it under 1%.
		for i, row := range rows {
			for k, entry := range row {
				if size := math.Abs(Float(entry, 0)); k == i && size != 1 || k > i && size != 0 || size > 1 {
					t.Fatalf("trial %d: %v", trial, rows)
				}
			}
		}
	}
}

func TestFloat(t *testing.T) {
	n := new(big.Int).Lsh(big.NewInt(-12345), 2000)
	if got := Float(n, 1999); got != -24690 {
		t.Errorf("got %v", got)
	}
}
