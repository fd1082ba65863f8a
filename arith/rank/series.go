package rank

import (
	"context"
	"errors"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/analytic"
)

// series reads the order of vanishing from the L-series, and the root number too if that
// is not known.
func (s *search) series(ctx context.Context) error {
	if s.L.Conductor() == nil {
		return nil
	}
	// A list in genus 2 lacks the a_(p^2), and finding them is a search.
	if err := s.Gate.PassIf(s.L.Cost() == arith.Listed && s.L.Description().Genus() != 1); err != nil {
		return err
	}
	found, err := analytic.Rank(ctx, s.L, s.RootNumber, s.Series)
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	s.SeriesError = err
	switch {
	case errors.Is(err, analytic.ErrEquationFails):
		s.RootNumber, s.Result.Basis, s.Open = 0, arith.Unknown, err
	case s.RootNumber == 0 && found.RootNumber != 0:
		// The functional equation has checked the conductor too.
		s.L, s.RootNumber, s.Result.Basis, s.Open = s.L.WithConductorBasis(arith.Numerical), found.RootNumber, arith.Numerical, nil
	case s.RootNumber == 0:
		s.Open = err
	}
	if err == nil {
		s.Taylor = &found
		s.Raise(s.analyticBound(found.Rank))
		s.Lower(s.analyticBound(found.Rank))
	} else if undecided, ok := errors.AsType[*analytic.UndecidedError](err); ok && undecided.Order > 1 {
		s.Raise(s.analyticBound(undecided.Order))
	}
	return nil
}

// analyticBound passes from the order of vanishing to the rank. For an elliptic curve and
// an order of 0 or 1 the two are equal, by Gross and Zagier and by Kolyvagin.
func (s *search) analyticBound(order int) Bound {
	bound := Bound{Rank: order, Method: BySeries, Numerical: true}
	if order > 1 || s.L.Description().Genus() != 1 {
		bound.Assumes = s.ofCurve(BSD)
	}
	return bound
}
