// Package rank gathers evidence on the rank of a curve or L-function.
//
// The rank starts as the interval from 0 to infinity. Each method may narrow it, cheapest
// first, and records what it assumed. For a curve the rank is that of the group of rational
// points on its Jacobian, and for a list of a_p the order of vanishing at the centre.
package rank

import (
	"context"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/reduction"
)

// Options are the limits on work.
type Options struct {
	Series analytic.Budget
	Gate   arith.Gate
}

// Evidence is what the methods found.
type Evidence struct {
	// Result gains the root number if only the L-series could give it.
	reduction.Result
	Interval
	// Taylor is set if the L-series found the order of vanishing.
	Taylor *analytic.RankResult
	// SeriesError says why it did not, if it was tried. If that is
	// [analytic.ErrEquationFails], the input is no L-function, and has no rank.
	SeriesError error
}

// A search is the evidence so far, before parity, which is applied only where it is needed.
type search struct {
	Evidence
	Options
}

// methods narrow the interval, cheapest first. Running out of budget is no error.
var methods = []func(*search, context.Context) error{(*search).series}

// Narrow tries the methods in turn until the rank is settled.
func Narrow(ctx context.Context, subject reduction.Result, options Options) (Evidence, error) {
	s := search{Evidence{Result: subject, Interval: Any()}, options}
	for _, method := range methods {
		if err := method(&s, ctx); err != nil {
			return Evidence{}, err
		}
		if s.withParity().Settled() {
			break
		}
	}
	s.Interval = s.withParity()
	return s.Evidence, nil
}

// ofCurve returns a conjecture that is needed for a curve's rank, but not for an order of vanishing.
func (s *search) ofCurve(conjecture Assumptions) Assumptions {
	if s.L.Cost() == arith.Listed {
		return 0
	}
	return conjecture
}

func (s *search) withParity() Interval {
	if s.Result.Basis == arith.Predicted {
		return s.Interval
	}
	return s.WithParity(s.RootNumber, Bound{Assumes: s.ofCurve(Parity), Numerical: s.Result.Basis != arith.Exact})
}
