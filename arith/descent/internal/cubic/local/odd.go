package local

import (
	"math/big"

	"github.com/rootnum/rootnum/arith/descent/internal/cubic/field"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/qp"
)

// oddCondition classifies points at an odd prime where the form has a simple root.
//
// Over Z_p the form is l G, with l linear. The classes are read from the values of the
// form and of its factors modulo p: a factor that vanishes is the form over the others.
func oddCondition(k *field.Field, primes []field.Prime) *Condition {
	place := qp.At(primes[0].P)
	const odd, nonsquare qp.Class = 1, 2
	switch len(primes) {
	case 3:
		first, second := cofactorClass(k, primes[0]), cofactorClass(k, primes[1])
		return &Condition{Bits: 4, class: func(p field.Point, value *big.Int) uint64 {
			class := place.Class(value)
			return uint64(first(p, class) | second(p, class)<<2)
		}}
	case 1:
		// The class of the ratio of the two components, in the unramified quadratic field.
		cofactor := cofactorClass(k, primes[0])
		return &Condition{Bits: 2, class: func(p field.Point, value *big.Int) uint64 {
			class := place.Class(value)
			return uint64(class&odd | cofactor(p, class)&nonsquare)
		}}
	}
	// The same in the ramified field, where the discriminant is a square. The points at
	// the double root all give one uniformiser.
	discriminant := place.Class(k.Discriminant)
	return &Condition{Bits: 2, class: func(p field.Point, value *big.Int) uint64 {
		double := linearClass(primes[0], p)
		if double == vanishes {
			return uint64(odd)
		}
		class := place.Class(value)
		if class&odd != 0 {
			class ^= discriminant
		}
		return uint64(class ^ double)
	}}
}

// cofactorClass returns the map from a point, and the class of l G there, to that of G.
func cofactorClass(k *field.Field, q field.Prime) func(field.Point, qp.Class) qp.Class {
	place, direction := qp.At(q.P), newCentre(q.Root, q.P).direction
	atRoot := place.Class(k.Form.Slope(q.Root, direction)) ^ place.Class(direction.Cross(q.Root))
	return func(p field.Point, class qp.Class) qp.Class {
		if l := linearClass(q, p); l != vanishes {
			return class ^ l
		}
		return atRoot
	}
}

// vanishes is a class that no unit has.
const vanishes qp.Class = 1

// linearClass returns the class at p of the linear form that vanishes at the prime's root.
func linearClass(q field.Prime, p field.Point) qp.Class {
	return qp.Class(1 - integer.KroneckerBig(p.Cross(q.Root), q.P))
}
