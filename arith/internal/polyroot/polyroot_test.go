package polyroot

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSplittingMatchesTrial(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		p := []uint64{401, 409, 419, 1009}[random.IntN(4)]
		f := make([]*big.Int, 5)
		for i := range f {
			f[i] = big.NewInt(random.Int64N(7) - 3 + int64(p)*random.Int64N(3))
		}
		f[random.IntN(5)] = big.NewInt(1)
		got, want := All(f, new(big.Int).SetUint64(p)), rootsByTrial(f, p)
		slices.SortFunc(got, (*big.Int).Cmp)
		if !slices.EqualFunc(got, want, func(a, b *big.Int) bool { return a.Cmp(b) == 0 }) {
			t.Fatalf("%v modulo %d has roots %v, want %v", f, p, got, want)
		}
	}
}

func TestRepeated(t *testing.T) {
	p := big.NewInt(1<<61 - 1)
	// (x - 2)^2 (x - 3) (x + 1)
	f := []*big.Int{big.NewInt(1), big.NewInt(-6), big.NewInt(9), big.NewInt(4), big.NewInt(-12)}
	if all, repeated := All(f, p), Repeated(f, p); len(all) != 3 || len(repeated) != 1 || repeated[0].Int64() != 2 {
		t.Errorf("roots %v, of which %v are repeated", all, repeated)
	}
}
