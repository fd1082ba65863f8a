package rank

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/descent"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/mordellweil"
	"github.com/rootnum/rootnum/arith/reduction"
)

// Options are the caller's knowledge and the limits on work.
type Options struct {
	// Points are known points of the elliptic curve, on its Minimal model if the subject has one.
	Points []elliptic.Point
	// Certify asks for a proof: every method runs even once the ends meet, with a longer search
	// for points, so that they may meet without the L-series and without parity.
	Certify bool
	// Series is the budget of the L-series, and Scale multiplies those of the other methods.
	// With a Scale of 0 they do not run.
	Series analytic.Budget
	Scale  float64
	Gate   arith.Gate
}

// Evidence is what the methods found.
type Evidence struct {
	// Result gains the root number if only the L-series could give it.
	reduction.Result
	Interval
	// Taylor is set if the L-series found the order of vanishing.
	Taylor *analytic.RankResult
	// Snapped says that its last digits are those of the Birch and Swinnerton-Dyer formula.
	Snapped bool
	// SeriesError says why the L-series gave no order, if it was tried. If that is
	// [analytic.ErrEquationFails], the input is no L-function, and has no rank.
	SeriesError error
	// Descent is the bound that 2-descent gave, and DescentError says why it stopped short.
	Descent      *descent.Bound
	DescentError error
	// Findings are what else the descent showed.
	Findings descent.Findings
	// Group is set for an elliptic curve. It holds the torsion and the independent points.
	Group *mordellweil.Subgroup
}

// A search is the evidence so far, before parity, which is applied only where it is needed.
type search struct {
	Evidence
	Options
	descent *descent.Descent
	// added are the points that Group has been given.
	added []elliptic.Point
	// spent is the work announced so far.
	spent float64
}

// methods narrow the interval, cheapest first. Running out of budget is no error.
var methods = []func(*search, context.Context) error{
	(*search).givenPoints,
	(*search).shortSeries,
	(*search).descend,
	(*search).searchCoverings,
	(*search).growPoints,
	(*search).longSeries,
	(*search).explicitFormula,
}

// Narrow tries the methods in turn until the rank is settled, or all of them to certify it.
func Narrow(ctx context.Context, subject reduction.Result, options Options) (Evidence, error) {
	s := search{Evidence: Evidence{Result: subject, Interval: Any()}, Options: options}
	for _, method := range methods {
		if err := method(&s, ctx); err != nil {
			return Evidence{}, err
		}
		if s.withParity().Settled() && !s.Certify || errors.Is(s.SeriesError, analytic.ErrEquationFails) {
			break
		}
	}
	if s.Interval = s.withParity(); s.AtLeast.Rank > s.AtMost.Rank {
		return Evidence{}, fmt.Errorf("the bounds on the rank contradict each other: %+v", s.Interval)
	}
	if s.Group == nil {
		return s.Evidence, nil
	}
	return s.Evidence, s.polishPoints(ctx)
}

// Curve returns the model that the points lie on, or nil if there is no elliptic curve.
func (e *Evidence) Curve() *elliptic.Curve {
	if e.Minimal != nil {
		return e.Minimal
	}
	return e.L.Elliptic()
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

// Work is counted in units of about a nanosecond.
const (
	millisecond = 1e6
	second      = 1e9
	// quickWork is as much as may be done without passing the gate.
	quickWork = 10 * millisecond
)

// announce passes the gate if the next step may bring the work past what is quick, and
// returns that work as a budget.
func (s *search) announce(work float64) (int64, error) {
	s.spent += work
	return int64(min(work, math.MaxInt64/4)), s.Gate.PassIf(s.spent > quickWork)
}
