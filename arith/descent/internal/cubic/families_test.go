package cubic

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/rootnum/rootnum/arith/descent/internal/cubic/field"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/exact"
)

// A family draws a-invariants whose discriminant has about the given number of bits.
type family struct {
	name string
	draw func(r source, bits int) [5]*big.Int
}

type source struct{ *rand.Rand }

// signed returns a number of up to the given number of bits.
func (r source) signed(bits int) *big.Int {
	n := new(big.Int)
	for range max(bits, 1) {
		n.SetBit(n.Lsh(n, 1), 0, r.UintN(2))
	}
	return exact.Times(1-2*r.Int64N(2), n)
}

func (r source) prime(bits int) *big.Int {
	for {
		if n := r.signed(max(bits, 3)); new(big.Int).Abs(n).ProbablyPrime(0) {
			return n
		}
	}
}

// smooth returns a product of powers of small primes.
func (r source) smooth(bits int) *big.Int {
	n := big.NewInt(1 - 2*r.Int64N(2))
	for n.BitLen() < bits {
		n = exact.Times([]int64{2, 2, 2, 3, 3, 5, 7, 11, 13, 17, 19, 23}[r.IntN(12)], n)
	}
	return n
}

var zero = new(big.Int)

func twisted(a2, a4, a6, d *big.Int) [5]*big.Int {
	return [5]*big.Int{zero, exact.Mul(a2, d), zero, exact.Mul(a4, d, d), exact.Mul(a6, d, d, d)}
}

var families = []family{
	{"random", func(r source, bits int) [5]*big.Int {
		return [5]*big.Int{r.signed(1), r.signed(1), r.signed(1), r.signed(bits/3 - 2), r.signed(bits/2 - 4)}
	}},
	{"Mordell", func(r source, bits int) [5]*big.Int { return [5]*big.Int{zero, zero, zero, zero, r.signed(bits/2 - 4)} }},
	{"sum of cubes", func(r source, bits int) [5]*big.Int {
		p := r.prime(bits / 2)
		return [5]*big.Int{zero, zero, zero, zero, exact.Times(-432, p, p)}
	}},
	{"prime twist", func(r source, bits int) [5]*big.Int {
		return twisted(r.signed(3), r.signed(bits/10), r.signed(bits/8), r.prime(bits/2))
	}},
	{"twist of a large field", func(r source, bits int) [5]*big.Int {
		return twisted(zero, r.signed(bits/3), r.signed(bits/2), r.prime(bits*(1+r.IntN(4))/4))
	}},
	{"composite twist", func(r source, bits int) [5]*big.Int {
		return twisted(r.signed(3), r.signed(4), r.signed(5), exact.Mul(r.smooth(bits/6), r.prime(bits/6), r.prime(bits/6)))
	}},
	{"cyclic", func(r source, bits int) [5]*big.Int { // Shanks's simplest cubics
		m := r.signed(bits / 5)
		return twisted(m, exact.Sub(big.NewInt(-3), m), big.NewInt(1), r.signed(bits/8))
	}},
	{"order 3", func(r source, bits int) [5]*big.Int {
		return [5]*big.Int{r.signed(bits / 6), zero, exact.Mul(r.smooth(bits/4), r.signed(bits/6)), zero, zero}
	}},
	{"order 5", func(r source, bits int) [5]*big.Int {
		u, v := r.signed(bits/4), r.signed(bits/4)
		return [5]*big.Int{exact.Sub(v, u), exact.Times(-1, u, v), exact.Times(-1, u, v, v), zero, zero}
	}},
	{"order 7", func(r source, bits int) [5]*big.Int {
		u, v := r.signed(bits/6), r.signed(bits/6)
		c := exact.Mul(u, exact.Sub(v, u))
		return [5]*big.Int{exact.Add(exact.Mul(v, v), c), exact.Mul(c, u, v), exact.Mul(c, u, v, v, v), zero, zero}
	}},
	{"close roots", func(r source, bits int) [5]*big.Int { // at the real place, and at small primes
		return twisted(r.signed(bits/4), exact.Mul(r.smooth(bits/8), r.signed(2)), r.smooth(bits/3), r.smooth(r.IntN(6)))
	}},
	{"deep at 2", func(r source, bits int) [5]*big.Int {
		a6 := new(big.Int).Lsh(r.signed(4), uint(bits))
		return [5]*big.Int{big.NewInt(1), r.signed(2), zero, new(big.Int).Lsh(r.signed(3), uint(bits/2)), a6}
	}},
	{"large square factor", func(r source, bits int) [5]*big.Int {
		p := r.prime(bits / 6)
		return [5]*big.Int{zero, r.signed(bits / 8), zero, exact.Mul(p, r.signed(3)), exact.Mul(p, p, r.signed(3))}
	}},
}

// curves returns n members that have no point of order 2.
func (f family) curves(t testing.TB, bits, n int) []*elliptic.Global {
	r := source{rand.New(rand.NewPCG(uint64(bits), uint64(len(f.name))))}
	var curves []*elliptic.Global
	for len(curves) < n {
		e, err := elliptic.FromBig(f.draw(r, bits))
		if err != nil {
			continue
		}
		if g, err := e.Global(t.Context(), nil, integer.DefaultBudget/10); err == nil && hasCubicField(g) {
			curves = append(curves, g)
		}
	}
	return curves
}

func hasCubicField(g *elliptic.Global) bool {
	_, err := field.New(field.Maximal(divisionForm(g.Minimal), primesOf(g)))
	return err == nil
}
