package analytic

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/rootnum/rootnum/arith"
)

// An Equation is the outcome of testing theta(1/t) = w t^2 theta(t), which is the
// functional equation. Its sizes are relative to the typical size of theta.
type Equation struct {
	// RootNumber is the sign w that fits better.
	RootNumber int
	// Residual is how far the equation misses with that sign, and Rival with the other.
	Residual, Rival float64
	// Tolerance is the most that the omitted terms and rounding account for. It is
	// also about the least relative error in N that the test notices.
	Tolerance float64
	// Terms is how many a_n were summed. Later coefficients are not checked.
	Terms uint64
}

// Two points make it unlikely that wrong data fits by chance. They are near 1
// because the terms needed grow in proportion to t.
const nearPoint, farPoint = 1.1, 1.2

// Tolerances of the test: the loosest that counts, the aim when a_p must be
// computed, and the aim when they are given or the signs are hard to tell apart.
const (
	looseTolerance = 1e-3
	usualTolerance = 1e-6
	tightTolerance = 1e-10
)

// RootNumber finds the sign of the functional equation, and so checks that the
// conductor and the coefficients belong together.
//
// Its errors are [ErrNoConductor], [ErrOverBudget], [ErrUndecided],
// [ErrEquationFails], [arith.TooFewError] and [arith.ErrPartialFactor]. The
// Equation is also filled in when it fails or is undecided.
func RootNumber(ctx context.Context, l *arith.LFunction, budget Budget) (Equation, error) {
	s, err := openSeries(ctx, l, budget)
	if err != nil {
		return Equation{}, err
	}
	return s.rootNumber(ctx)
}

func (s series) rootNumber(ctx context.Context) (equation Equation, err error) {
	least := s.equationTerms(looseTolerance)
	if err := s.require(least); err != nil {
		return Equation{}, err
	}
	tolerances := []float64{usualTolerance, tightTolerance}
	if s.l.Cost() == arith.Listed {
		tolerances = tolerances[1:]
	}
	for _, tolerance := range tolerances {
		product, err := s.l.EulerProduct(ctx, max(least, min(s.equationTerms(tolerance), s.available())))
		if err != nil {
			return Equation{}, err
		}
		if equation, err = s.testEquation(ctx, product); err != nil {
			return Equation{}, err
		}
		if err := equation.verdict(); !errors.Is(err, ErrUndecided) {
			return equation, err
		}
	}
	if err := s.require(min(s.equationTerms(usualTolerance), s.affordable)); err != nil {
		return equation, err
	}
	return equation, equation.verdict()
}

// verdict is nil if the equation holds with one sign and clearly not the other.
func (e Equation) verdict() error {
	switch {
	case e.Residual > separation*e.Tolerance:
		return fmt.Errorf("%w with either sign, by %.1e where %.1e is allowed",
			ErrEquationFails, e.Residual, e.Tolerance)
	case e.Residual <= e.Tolerance && e.Rival > separation*separation*e.Tolerance:
		return nil
	}
	return fmt.Errorf("%w the root number: the two signs miss by %.1e and %.1e, where %.1e is allowed",
		ErrUndecided, e.Residual, e.Rival, e.Tolerance)
}

// thetaSize is the typical size of theta(1) / A.
func (s shape) thetaSize() float64 { return thetaKernel(s.genus).tail(min(1/s.scale, 1)) }

// equationTerms returns how many terms test the equation to about that tolerance.
func (s shape) equationTerms(tolerance float64) uint64 {
	return shape{s.genus, s.scale * farPoint}.termsFor(thetaKernel(s.genus), farPoint, tolerance*s.thetaSize())
}

// testEquation tests the functional equation on the terms of product.
func (s shape) testEquation(ctx context.Context, product arith.EulerProduct) (Equation, error) {
	var even, odd, tolerance float64
	for _, t := range [...]float64{nearPoint, farPoint} {
		left, err := s.sum(ctx, product, thetaKernel(s.genus), 1/t)
		if err != nil {
			return Equation{}, err
		}
		right, err := s.sum(ctx, product, thetaKernel(s.genus), t)
		if err != nil {
			return Equation{}, err
		}
		size := left.spread * s.thetaSize()
		even = max(even, math.Abs(left.value-t*t*right.value)/size)
		odd = max(odd, math.Abs(left.value+t*t*right.value)/size)
		tolerance = max(tolerance, (left.error()+t*t*right.error())/size)
	}
	if odd < even {
		return Equation{-1, odd, even, tolerance, product.Limit}, nil
	}
	return Equation{1, even, odd, tolerance, product.Limit}, nil
}
