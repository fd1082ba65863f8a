package pointcount

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/internal/simd/simdtest"
)

func TestFibresAgainstCounting(t *testing.T) {
	simdtest.Each(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(8, 8))
		form := func(degree int, zero bool) (c []*big.Int) {
			for range degree + 1 {
				if c = append(c, randomInteger(random, 90)); zero {
					c[len(c)-1].SetInt64(0)
				}
			}
			return c
		}
		for i, p := range append(integer.Primes(5, 70), 509, 521, 1031, 1033, 32771, 40009, 65519, 65521) {
			k, traces := i%4, make([]int32, p+1)
			c4, c6 := form(4*k, i%5 == 1), form(6*k, i%5 == 2)
			nodes, cusps := Fibres(int(p), c4, c6, traces)
			for u := range p + 1 {
				at := func(form []*big.Int) (value int64) {
					for _, c := range slices.Backward(form) {
						if value = (value*int64(u) + int64(integer.Residue(c, p))) % int64(p); u == p {
							break
						}
					}
					return value
				}
				x, y := at(c4), at(c6)
				singular := (x*x*x-y*y)%int64(p) == 0
				if slices.Contains(nodes, int(u)) != (singular && x != 0) || slices.Contains(cusps, int(u)) != (singular && x == 0) {
					t.Fatalf("at %d modulo %d: nodes %v and cusps %v", u, p, nodes, cusps)
				}
				if p < 600 || u%(p/30) == 0 || u >= p-1 {
					if want := naiveTrace(int64(p), x, y); traces[u] != want {
						t.Fatalf("at %d modulo %d: got %d, want %d", u, p, traces[u], want)
					}
				}
			}
		}
	})
}
