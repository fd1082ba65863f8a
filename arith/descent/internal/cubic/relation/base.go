// Package relation finds elements of a cubic field that factor over a base of primes which,
// under GRH, generates the class group.
package relation

import (
	"math/big"
	"slices"

	"github.com/rootnum/rootnum/arith/descent/internal/cubic/field"
	"github.com/rootnum/rootnum/arith/integer"
)

// A Base holds the primes of degree one above each p up to a bound, and above some
// larger p. They are numbered in increasing order of p.
type Base struct {
	Field *field.Field
	Bound uint64
	// Fibres group the primes by the p below them.
	Fibres []Fibre

	small []smallPrime
	large []field.Prime
}

// A smallPrime has the root p if it lies at infinity.
type smallPrime struct {
	p, root      uint32
	ramification uint8
}

// A Fibre is the primes of degree one above one p, a ramified one first.
type Fibre struct {
	First, Count int
	// Whole says that p has no prime of higher degree.
	Whole bool
	// Chosen says that p was asked for.
	Chosen bool
}

// A Relation is the element of one point, or a ratio of two, with its factorisation.
// That of a single point leaves out the factor 1/J, which all of them share.
type Relation struct {
	Terms  []Term // the numerator, and any denominator
	Powers []Power
}

// A Term is a point with coprime coordinates, and the form's value there.
type Term struct {
	Point field.Point
	Value *big.Int
}

// A Power is one of a prime in the base.
type Power struct{ Prime, Exponent int32 }

// NewBase returns a base whose bound is at least the given one, and which holds the primes
// above the chosen p. Those must ascend.
func NewBase(k *field.Field, least uint64, chosen []*big.Int) *Base {
	b := &Base{Field: k}
	criterion := newCriterion(k.Order)
	// The bound grows by a sixteenth at a time, so little is lost and the test is rare.
	for low, high := uint64(2), least; ; low, high = high+1, high+high/16+1 {
		for _, p := range integer.Primes(low, high) {
			first := len(b.small)
			b.addSmall(p)
			isChosen := len(chosen) > 0 && chosen[0].IsUint64() && chosen[0].Uint64() == p
			if isChosen {
				chosen = chosen[1:]
			}
			b.addFibre(first, isChosen)
			criterion.add(p, b.small[first:])
		}
		if b.Bound = high; len(b.small) > 0 && criterion.holds(high) {
			break
		}
	}
	for _, p := range chosen {
		first := b.Len()
		b.large = append(b.large, k.PrimesAbove(p)...)
		b.addFibre(first, true)
	}
	return b
}

func (b *Base) addSmall(p uint64) {
	if roots, n, ok := b.Field.PlainRoots(p); ok {
		for _, r := range roots[:n] {
			b.small = append(b.small, smallPrime{uint32(p), uint32(r), 1})
		}
		return
	}
	for _, q := range b.Field.PrimesAbove(new(big.Int).SetUint64(p)) {
		root := p
		if q.Root.Y.Sign() != 0 {
			root = q.Root.X.Uint64()
		}
		b.small = append(b.small, smallPrime{uint32(p), uint32(root), uint8(q.Ramification)})
	}
}

func (b *Base) addFibre(first int, chosen bool) {
	degree := 0
	for i := first; i < b.Len(); i++ {
		degree += b.Ramification(i)
	}
	if degree > 0 {
		b.Fibres = append(b.Fibres, Fibre{first, b.Len() - first, degree == 3, chosen})
	}
}

// Covers reports whether the base holds the primes above p.
func (b *Base) Covers(p uint64) bool {
	return p <= b.Bound || slices.ContainsFunc(b.large, func(q field.Prime) bool { return q.P.IsUint64() && q.P.Uint64() == p })
}

// Len returns the number of primes.
func (b *Base) Len() int { return len(b.small) + len(b.large) }

// Small returns the number of primes above the p up to the bound.
func (b *Base) Small() int { return len(b.small) }

// Ramification returns that of prime i.
func (b *Base) Ramification(i int) int {
	if i >= len(b.small) {
		return b.large[i-len(b.small)].Ramification
	}
	return int(b.small[i].ramification)
}

// Prime returns prime i.
func (b *Base) Prime(i int) field.Prime {
	if i >= len(b.small) {
		return b.large[i-len(b.small)]
	}
	s := b.small[i]
	q := field.Prime{P: big.NewInt(int64(s.p)), Root: field.Infinity, Ramification: int(s.ramification)}
	if s.root != s.p {
		q.Root = field.Point{X: big.NewInt(int64(s.root)), Y: big.NewInt(1)}
	}
	return q
}
