package reduction

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/dirichlet"
	"github.com/rootnum/rootnum/arith/integer"
)

// Twisted returns the quadratic twist of l, sharing its a_p. It factors no discriminant, so a
// curve's conductor stays unknown. The error matches [ErrUndetermined].
func Twisted(l *arith.LFunction, chi dirichlet.Quadratic) (*arith.LFunction, error) {
	if curve := l.Elliptic(); curve != nil {
		return arith.Elliptic(curve.Twist(chi), nil).AsTwistOf(l, chi), nil
	} else if curve := l.Genus2(); curve != nil {
		return arith.Genus2(curve.Twist(chi.Discriminant()), nil, nil).AsTwistOf(l, chi), nil
	}
	twisted, err := l.Twist(chi)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUndetermined, err)
	}
	return twisted, nil
}

// Twists are the quadratic twists of one L-function, which share its a_p and the factors of
// its discriminant. They may be asked for concurrently.
type Twists struct {
	// Base is the study of the L-function itself.
	Base Result
	// primes divide the discriminant of a genus 2 curve.
	primes []*big.Int
}

// StudyTwists is [Study] for a caller who wants twists of l, which must not be a product.
func StudyTwists(ctx context.Context, l *arith.LFunction, options Options) (*Twists, error) {
	base, err := Study(ctx, l, options)
	if err != nil {
		return nil, err
	}
	t := &Twists{Base: base}
	if curve := l.Genus2(); curve != nil {
		found, err := integer.Factor(ctx, curve.Discriminant(), options.Hints, options.Factoring)
		if err != nil {
			return nil, err
		}
		for _, factor := range found.Factors {
			t.primes = append(t.primes, factor.Prime)
		}
	}
	return t, nil
}

// By studies one twist. Of the options it takes only the gate and the budget of the series.
// The error matches [ErrUndetermined] if l has no equation, and its a_p do not determine the twist.
func (t *Twists) By(ctx context.Context, chi dirichlet.Quadratic, options Options) (Result, error) {
	result := t.Base
	switch base, d := t.Base.L, big.NewInt(chi.Discriminant()); {
	case result.Global != nil:
		g := result.Global.Twist(chi)
		l := arith.Elliptic(g.Minimal, g.Conductor).AsTwistOf(base, chi)
		return Result{L: l, RootNumber: g.RootNumber, Basis: arith.Exact, Minimal: g.Minimal, Global: g}, nil
	case base.Elliptic() != nil:
		// What would not factor in the base is still there.
		curve := base.Elliptic().Twist(chi)
		if result.Minimal != nil {
			curve = result.Minimal.Twist(chi)
			result.Minimal = curve
		}
		result.L = arith.Elliptic(curve, nil).AsTwistOf(base, chi)
		return result, nil
	case base.Genus2() != nil && (base.Conductor() == nil || new(big.Int).GCD(nil, nil, base.Conductor(), d).BitLen() > 1):
		twisted := arith.Genus2(base.Genus2().Twist(chi.Discriminant()), nil, nil)
		hints := append([]*big.Int{d.Abs(d)}, t.primes...)
		result, err := Study(ctx, twisted, Options{Hints: hints, Series: options.Series, Gate: options.Gate})
		if err == nil {
			result.L = result.L.AsTwistOf(base, chi)
		}
		return result, err
	}
	return t.byCoefficients(chi)
}

// ErrUndetermined means that a twist needs more than the a_p, such as an equation.
var ErrUndetermined = errors.New("this twist cannot be found")

func (t *Twists) byCoefficients(chi dirichlet.Quadratic) (result Result, err error) {
	result = t.Base
	if result.L, err = t.Base.L.Twist(chi); err != nil {
		return Result{}, fmt.Errorf("%w: %w", ErrUndetermined, err)
	}
	if t.Base.L.Genus2() != nil {
		// In genus g the sign changes by chi(N) chi(-1)^g.
		result.RootNumber *= integer.KroneckerBig(big.NewInt(chi.Discriminant()), t.Base.L.Conductor())
	} else {
		// The twist of a list reads more a_p than have been checked, so it is tested afresh.
		result.RootNumber, result.Basis, result.Open = 0, arith.Unknown, errNoEquation
	}
	return result, nil
}
