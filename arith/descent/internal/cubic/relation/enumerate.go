package relation

import (
	"math"
	"math/big"

	"github.com/rootnum/rootnum/arith/descent/internal/cubic/field"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/exact"
	"github.com/rootnum/rootnum/arith/internal/word"
)

// What it costs to reduce an ideal, to take a norm, and to try one divisor on it.
const idealWork, normWork, trialWork = 50_000, 4000, 8

// enumerate tries the short elements of a large prime, in growing cubes.
func (f *Finder) enumerate(prime, count int, yield func(Relation) bool) {
	k, q := f.base.Field, f.base.Prime(prime)
	basis := k.ShortBasis(k.MulIdeal(field.Whole, k.PairOf(q, false).Generators()))
	f.meter.Spend(idealWork)
	for radius := int64(1); float64(radius) <= math.Cbrt(float64(count)/4); radius++ {
		// The second half of the cube in this order is the negative of the first.
		side := 2*radius + 1
		for n := range side * side * side / 2 {
			a, b, c := n%side-radius, n/side%side-radius, n/side/side-radius
			if max(a, b, -a, -b, -c) < radius || word.Euclid(word.Euclid(max(a, -a), max(b, -b)), max(c, -c)) != 1 {
				continue
			}
			if !f.meter.Spend(normWork + trialWork*len(f.base.small)) {
				return
			}
			x := field.Combine(big.NewInt(a), basis[0], big.NewInt(b), basis[1])
			x = field.Combine(big.NewInt(1), x, big.NewInt(c), basis[2])
			if r, ok := f.factorElement(x, prime, q.P); ok && !yield(r) {
				return
			}
		}
	}
}

// factorElement returns the relation of an element of the large prime above p, if the rest
// of its norm is smooth.
func (f *Finder) factorElement(x field.Element, prime int, p *big.Int) (Relation, bool) {
	k := f.base.Field
	if x[1].Sign() == 0 && x[2].Sign() == 0 {
		return Relation{}, false
	}
	f.rest.Abs(exact.Quo(k.Norm(x), p))
	var fibres []Fibre
	for _, fibre := range f.base.Fibres {
		if fibre.First < len(f.base.small) && f.strip(uint64(f.base.small[fibre.First].p)) > 0 ||
			fibre.First <= prime && prime < fibre.First+fibre.Count {
			fibres = append(fibres, fibre)
		}
	}
	if f.rest.BitLen() > 1 {
		return Relation{}, false
	}
	// The two points may share other primes, but those cancel.
	numerator, denominator := k.Ratio(x)
	r := Relation{Terms: []Term{{numerator, k.Form.At(numerator)}, {denominator, k.Form.At(denominator)}}}
	for _, fibre := range fibres {
		for i := fibre.First; i < fibre.First+fibre.Count; i++ {
			q := f.base.Prime(i)
			r.Powers = append(r.Powers, Power{int32(i), r.Terms[0].valuation(q) - r.Terms[1].valuation(q)})
		}
	}
	return r, true
}

func (t Term) valuation(q field.Prime) int32 {
	if !q.Divides(t.Point) {
		return 0
	}
	v, _ := integer.Valuation(t.Value, q.P)
	return int32(v)
}
