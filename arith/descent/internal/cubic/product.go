package cubic

import (
	"context"
	"math/bits"

	"github.com/rootnum/rootnum/arith/descent/internal/cubic/field"
	"github.com/rootnum/rootnum/arith/descent/internal/cubic/relation"
)

// A representative of a Selmer class is an element, with an ideal such that element ideal^2
// is a rational multiple of a product of primes that may ramify.
type representative struct {
	element field.Element
	ideal   field.Ideal
}

// representative returns a small one. Sums are built from the basis, and all are kept.
func (s *Group) representative(ctx context.Context, class uint64) (r representative, err error) {
	if r, ok := s.small[class]; ok {
		return r, nil
	}
	switch lowest := class & -class; class {
	case 0:
		return representative{field.One, field.Whole}, nil
	case lowest:
		r, err = s.multiplyOut(ctx, s.basis[bits.TrailingZeros64(class)])
	default:
		r, err = s.sum(ctx, lowest, class^lowest)
	}
	if err != nil {
		return r, err
	}
	k := s.curve.Field
	basis := k.BalancedBasis(r.ideal, r.element)
	s.small[class] = representative{k.Mul(r.element, k.Mul(basis[0], basis[0])).Primitive(), k.Divide(basis)}
	return s.small[class], nil
}

func (s *Group) sum(ctx context.Context, a, b uint64) (representative, error) {
	x, err := s.representative(ctx, a)
	if err != nil {
		return x, err
	}
	y, err := s.representative(ctx, b)
	if err != nil {
		return y, err
	}
	return representative{s.curve.Mul(x.element, y.element), s.curve.MulIdeal(x.ideal, y.ideal[:])}, nil
}

// The primes are taken out in batches of this size, which was the quickest.
const batchBits = 256

// multiplyOut returns a representative of a product of relations, with an ideal of small norm.
//
// As in Montgomery's square root for the number field sieve, the ideal's primes are taken a
// batch at a time, and traded for the square of a short element.
func (s *Group) multiplyOut(ctx context.Context, relations []relation.Relation) (representative, error) {
	k := s.curve.Field
	above, below, exponents := s.cancel(relations)
	s.halve(exponents)
	ideal := field.Whole
	var shorts []field.Element
	for batch := s.nextBatch(exponents); batch != nil; batch = s.nextBatch(exponents) {
		if err := ctx.Err(); err != nil {
			return representative{}, err
		}
		basis := k.ShortBasis(k.MulIdeal(ideal, batch.Generators()))
		ideal, shorts = k.Divide(basis), append(shorts, basis[0])
	}
	root := k.Product(shorts)
	inverse, _ := k.Adjugate(k.Product(below))
	return representative{k.Mul(k.Mul(k.Product(above), inverse), k.Mul(root, root)).Primitive(), ideal}, nil
}

// cancel puts each relation in the numerator or the denominator, which is the same modulo
// squares, so that J cancels and most primes do. It returns the exponents that are left.
func (s *Group) cancel(relations []relation.Relation) (above, below []field.Element, exponents []int32) {
	exponents = make([]int32, s.base.Len())
	signs := make([]int32, len(relations))
	var excess int32 // the power of 1/J
	move := func(i int, change int32) {
		signs[i] += change
		excess += change * int32(len(relations[i].Terms)%2)
		for _, power := range relations[i].Powers {
			exponents[power.Prime] += change * power.Exponent
		}
	}
	for range 3 {
		for i, r := range relations {
			move(i, -signs[i])
			overlap := excess
			for _, power := range r.Powers {
				overlap += power.Exponent * min(max(exponents[power.Prime], -2), 2)
			}
			move(i, 1|-overlap>>31)
		}
	}
	for i, r := range relations {
		if len(r.Terms) == 1 && signs[i]*excess > 0 {
			move(i, -2*signs[i])
		}
		for n, t := range r.Terms {
			if (signs[i] > 0) == (n == 0) {
				above = append(above, s.curve.ElementOf(t.Point))
			} else {
				below = append(below, s.curve.ElementOf(t.Point))
			}
		}
	}
	return above, below, exponents
}

// halve turns an element's exponents into those of the inverse of its square part, modulo
// rational numbers.
func (s *Group) halve(exponents []int32) {
	for _, f := range s.base.Fibres {
		var rational int32
		if f.Whole {
			rational = exponents[f.First+f.Count-1] % 2
		}
		for i := f.First; i < f.First+f.Count; i++ {
			exponents[i] = -((exponents[i] - rational*int32(s.base.Ramification(i))) >> 1)
		}
	}
}

// nextBatch takes primes above distinct p out of the exponents, and returns their product,
// or nil if none is left.
func (s *Group) nextBatch(exponents []int32) (batch *field.Pair) {
	for _, f := range s.base.Fibres {
		for i := f.First; i < f.First+f.Count; i++ {
			if exponents[i] == 0 {
				continue
			}
			pair := s.curve.PairOf(s.base.Prime(i), exponents[i] < 0)
			exponents[i] -= 1 | exponents[i]>>31
			if batch != nil {
				pair = pair.Times(*batch)
			}
			if batch = &pair; batch.Integer.BitLen() >= batchBits {
				return batch
			}
			break
		}
	}
	return batch
}
