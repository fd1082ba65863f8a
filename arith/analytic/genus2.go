package analytic

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/genus2"
	"github.com/rootnum/rootnum/arith/integer"
)

var (
	// ErrWrongConductor means that a claimed conductor is not that of the curve.
	ErrWrongConductor = errors.New("the given conductor is not that of the curve")
	// ErrLargeConductor means that the conductor is past Genus2Options.MaxConductor.
	ErrLargeConductor = errors.New("the conductor is past the limit")
)

// Genus2Options are the knowledge and the limits for [CompleteGenus2].
type Genus2Options struct {
	// Conductor is a claim to check, or nil.
	Conductor *big.Int
	// MaxConductor, unless nil, abandons a curve whose conductor is larger.
	MaxConductor *big.Int
	// Hints are known factors of the discriminant.
	Hints     []*big.Int
	Factoring integer.Budget
	Series    Budget
}

// A Genus2Result is the L-function of a genus 2 curve.
type Genus2Result struct {
	// L has the conductor and the bad Euler factors.
	L          *arith.LFunction
	RootNumber int
	// Locals describe the curve's bad primes, in increasing order. Some may not divide
	// the conductor.
	Locals []genus2.Local
	// Bad holds their factors, but for primes too large to matter to a series.
	Bad []arith.EulerFactor
	// Exact says that the root number came from the reduction, as all else does. Otherwise
	// it is numerical: the sign that satisfies the functional equation.
	Exact bool
}

// CompleteGenus2 finds the conductor, bad Euler factors and root number of c. If its
// reduction gives every local root number, no series is summed and the size of the
// conductor does not matter.
//
// When the conductor is unknown, the error is [genus2.ErrUnfactored] or [genus2.ErrTooDeep],
// and when only the sign is, one of those of [RootNumber]. The result then holds the rest.
// The options add [ErrWrongConductor] and [ErrLargeConductor].
func CompleteGenus2(ctx context.Context, c *genus2.Curve, options Genus2Options) (Genus2Result, error) {
	hints := options.Hints
	if claim := options.Conductor; claim != nil {
		if claim.Sign() <= 0 {
			return Genus2Result{}, fmt.Errorf("%w: it is not positive", ErrWrongConductor)
		}
		hints = append(slices.Clip(hints), claim)
	}
	locals, open := c.BadPrimes(ctx, hints, options.Factoring)
	if open != nil && !errors.Is(open, genus2.ErrUnfactored) {
		return Genus2Result{}, open
	}
	result, conductor, rootNumber := Genus2Result{Locals: locals}, big.NewInt(1), 1
	for _, l := range locals {
		conductor.Mul(conductor, integer.Power(l.Prime, l.ConductorExponent))
		rootNumber *= l.RootNumber
		if !l.Determined {
			_, open = l.Factor(ctx)
		}
	}
	if err := options.check(locals, conductor, open == nil); err != nil {
		return Genus2Result{}, err
	}
	for _, l := range locals {
		if l.Determined && l.WithinReach() {
			factor, err := l.Factor(ctx)
			if err != nil {
				return Genus2Result{}, err
			}
			result.Bad = append(result.Bad, arith.EulerFactor{Prime: l.Prime.Uint64(), C: [4]int64(factor[1:])})
		}
	}
	if open != nil {
		result.L = arith.Genus2(c, nil, result.Bad)
		return result, open
	}
	result.L, result.RootNumber, result.Exact = arith.Genus2(c, conductor, result.Bad), rootNumber, rootNumber != 0
	if result.Exact {
		return result, nil
	}
	equation, err := RootNumber(ctx, result.L, options.Series)
	if err == nil {
		result.RootNumber = equation.RootNumber
	}
	return result, err
}

// check holds the claim and the limit against the part of the conductor that the locals give.
func (o Genus2Options) check(locals []genus2.Local, part *big.Int, whole bool) error {
	switch {
	case o.MaxConductor != nil && part.Cmp(o.MaxConductor) > 0:
		return ErrLargeConductor
	case o.Conductor == nil:
		return nil
	case whole && o.Conductor.Cmp(part) != 0:
		return fmt.Errorf("%w, which is %v", ErrWrongConductor, part)
	}
	for _, l := range locals {
		if claimed, _ := integer.Valuation(o.Conductor, l.Prime); l.Determined && claimed != l.ConductorExponent {
			return fmt.Errorf("%w, in which %v has exponent %d", ErrWrongConductor, l.Prime, l.ConductorExponent)
		}
	}
	return nil
}
