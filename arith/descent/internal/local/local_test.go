package local

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rootnum/rootnum/arith/internal/exact"
	"github.com/rootnum/rootnum/arith/internal/qp"
	"github.com/rootnum/rootnum/arith/quartic"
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
		got, want := roots(f, new(big.Int).SetUint64(p)), rootsByTrial(f, p)
		slices.SortFunc(got, (*big.Int).Cmp)
		if !slices.EqualFunc(got, want, func(a, b *big.Int) bool { return a.Cmp(b) == 0 }) {
			t.Fatalf("%v modulo %d has roots %v, want %v", f, p, got, want)
		}
	}
}

// For small coefficients, a search of a box is an independent test of solubility.
func TestPointMatchesSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 600 {
		v, scale := qp.Real, int64(1)
		if p := []int64{0, 2, 3, 5}[random.IntN(4)]; p != 0 {
			v, scale = qp.At(big.NewInt(p)), p
		}
		var g quartic.Form
		for i := range g {
			g[i] = big.NewInt((random.Int64N(9) - 5) * []int64{1, scale}[random.IntN(2)])
		}
		if g.Discriminant().Sign() == 0 {
			continue
		}
		isPoint := func(x, y *big.Int) bool { return g.Eval(x, y).Sign() != 0 && v.IsSquare(g.Eval(x, y)) }
		x, y, ok := Point(g, v)
		if ok && !isPoint(x, y) {
			t.Fatalf("(%v, %v) is no point of %v at %v", x, y, g, v.Prime())
		}
		for i := int64(0); !ok && i < 64*32; i++ {
			if isPoint(big.NewInt(i%64-32), big.NewInt(i/64)) {
				t.Fatalf("%v has a point at %v that was missed", g, v.Prime())
			}
		}
	}
}

// p times a quartic with four roots modulo p has one model beyond each root.
func TestModelsAtAdditivePrimes(t *testing.T) {
	primes := []*big.Int{big.NewInt(7), big.NewInt(1009)}
	g := quartic.FromInt64(1, 0, -5, 0, 4)
	for i := range g {
		g[i] = exact.Mul(g[i], primes[0], primes[1])
	}
	models := NewModels(g, primes)
	if models.Len() != 16 {
		t.Fatalf("%d models, want 16", models.Len())
	}
	for i := range models.Len() {
		h := models.At(i)
		if _, content := withoutContent(h, primes[1]); content != 0 || h.I().Cmp(g.I()) != 0 || h.J().Cmp(g.J()) != 0 {
			t.Errorf("%v is not a primitive model of %v", h, g)
		}
	}
}
