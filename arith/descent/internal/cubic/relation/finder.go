package relation

import (
	"context"
	"errors"
	"iter"
	"math/big"

	"github.com/rootnum/rootnum/arith/descent/internal/cubic/field"
	"github.com/rootnum/rootnum/arith/integer"
)

// ErrBudget reports that the work ran out.
var ErrBudget = errors.New("the descent did not finish within its budget")

// A Meter counts work, in units of about a nanosecond, and says when to stop.
type Meter struct {
	Context context.Context
	Left    *integer.Budget
}

// Spend reports whether the work may go on.
func (m Meter) Spend(work int) bool {
	*m.Left = max(*m.Left-integer.Budget(work), 0)
	return m.Err() == nil
}

// Err returns the reason to stop, if there is one.
func (m Meter) Err() error {
	if err := m.Context.Err(); err != nil || *m.Left > 0 {
		return err
	}
	return ErrBudget
}

// A Finder looks for relations. It is not safe for concurrent use.
type Finder struct {
	base  *Base
	meter Meter
	sieve sieve

	powers              []Power
	rest, quotient, tmp big.Int
	scratch             [3]big.Int
}

// NewFinder returns a finder whose searches end early when the meter says so.
func NewFinder(base *Base, meter Meter) *Finder {
	return &Finder{base: base, meter: meter, sieve: newSieve(base)}
}

// Sieves reports whether [Finder.Through] sieves for the primes above a p past the bound.
// The break-even point was found by timing twists.
func Sieves(o field.Order, p *big.Int) bool { return p.BitLen() <= o.Discriminant.BitLen()*5/8+4 }

// Through yields relations that hold prime i, from about area of the smallest candidates.
//
// The points whose ideal holds a prime of norm q leave norms of about |D|^(1/4) q^(1/2),
// and can be sieved. The whole of the prime leaves |D|^(1/2), however large q is.
func (f *Finder) Through(i, area int) iter.Seq[Relation] {
	q := f.base.Prime(i)
	return func(yield func(Relation) bool) {
		if i >= len(f.base.small) && !Sieves(f.base.Field.Order, q.P) {
			f.enumerate(i, area, yield)
		} else {
			f.sieveLattice(i, q, area, yield)
		}
	}
}

// Smallest yields the relations among about area of the points where the form is least.
func (f *Finder) Smallest(area int) iter.Seq[Relation] {
	everything := field.Prime{P: big.NewInt(1), Root: field.Infinity}
	return func(yield func(Relation) bool) { f.sieveLattice(noPrime, everything, area, yield) }
}

const noPrime = -1

// strip divides f.rest by all its factors p, and returns how many there were.
func (f *Finder) strip(p uint64) (exponent int32) {
	for !f.rest.IsUint64() {
		if integer.Residue(&f.rest, p) != 0 {
			return exponent
		}
		f.rest.QuoRem(&f.rest, f.quotient.SetUint64(p), &f.tmp)
		exponent++
	}
	n := f.rest.Uint64()
	for ; n%p == 0; n /= p {
		exponent++
	}
	f.rest.SetUint64(n)
	return exponent
}
