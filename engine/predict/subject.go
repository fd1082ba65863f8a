package predict

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/dirichlet"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/store"
)

// Subject is the L-function that a request is about, with what its equation
// says of it.
type Subject struct {
	Identity
	L *arith.LFunction
	// RootNumber is unknown, with a reason, when the equation does not give it.
	RootNumber Verdict

	minimal *elliptic.Curve
	bad     []BadPrime
}

// Resolve reads a request and finds the conductor and root number of its curve.
// Running out of budget is no error: the conductor is then nil.
func (e *Engine) Resolve(ctx context.Context, request input.Request) (*Subject, error) {
	s, err := e.parse(ctx, request)
	if err != nil {
		return nil, err
	}
	return s, e.reduce(ctx, s, request)
}

// parse reads a request with no factoring, so a curve's conductor stays unknown.
func (e *Engine) parse(ctx context.Context, request input.Request) (*Subject, error) {
	if err := admit(ctx, len(request.Curve) > lightText); err != nil {
		return nil, err
	}
	defer e.timed("parse")()
	var chi dirichlet.Quadratic
	var err error
	if request.Character != 0 {
		if chi, err = dirichlet.NewQuadratic(request.Character); err != nil {
			return nil, problem.New(problem.InvalidRequest, "character: %v", err)
		}
	}
	s := &Subject{Identity: Identity{ID: request.ID, Curve: request.Curve}, RootNumber: unknown("there is no equation")}
	switch {
	case (request.Curve == "") == (request.LFunction == nil):
		return nil, problem.New(problem.InvalidRequest, `a request needs exactly one of "curve" and "lfunction"`)
	case request.LFunction != nil:
		s.L, err = fromCoefficients(request, chi)
	default:
		s.L, s.Label, err = fromText(request.Curve, chi)
	}
	s.Label = cmp.Or(request.Label, s.Label)
	if err != nil {
		return nil, err
	}
	s.Degree, s.Character = s.L.Degree(), s.L.Character().Discriminant()
	return s, nil
}

func fromText(text string, chi dirichlet.Quadratic) (l *arith.LFunction, label string, err error) {
	curve, err := notation.Parse(text)
	switch {
	case err != nil:
		return nil, "", err
	case curve.Elliptic != nil:
		l, err = times(arith.Elliptic(curve.Elliptic, nil), chi)
		return l, curve.Label, err
	case chi.Discriminant() != 0:
		return nil, "", problem.New(problem.InvalidRequest, "a character goes with an elliptic curve, and this curve has genus 2")
	}
	return arith.Genus2(curve.Genus2, nil, nil), curve.Label, nil
}

func times(l *arith.LFunction, chi dirichlet.Quadratic) (*arith.LFunction, error) {
	if chi.Discriminant() == 0 {
		return l, nil
	}
	return l.Times(chi)
}

func fromCoefficients(request input.Request, chi dirichlet.Quadratic) (l *arith.LFunction, err error) {
	given := request.LFunction
	switch {
	case chi.Discriminant() == 0:
		l, err = arith.FromCoefficients(given.Degree, given.Conductor, given.AP)
	case given.Degree == 3:
		l, err = arith.FromProduct(given.Conductor, chi, given.AP)
	default:
		if l, err = arith.FromCoefficients(given.Degree, given.Conductor, given.AP); err == nil {
			l, err = l.Times(chi)
		}
	}
	if err != nil {
		return nil, problem.New(problem.InvalidLFunction, "%v", err)
	}
	return l, nil
}

// reduce studies a parsed curve at its bad primes, and checks a claimed conductor.
func (e *Engine) reduce(ctx context.Context, s *Subject, request input.Request) (err error) {
	switch {
	case s.L.Elliptic() != nil:
		err = e.reduceElliptic(ctx, s, request)
	case s.L.Genus2() != nil:
		err = e.reduceGenus2(ctx, s, request)
	}
	if err != nil {
		return err
	}
	// In degree 3 the claim may be of the curve or of the product.
	claim, conductor := request.Conductor, s.L.Conductor()
	if claim != nil && conductor != nil && claim.Cmp(conductor) != 0 && claim.Cmp(s.L.Base().Conductor()) != 0 {
		return problem.New(problem.ConductorMismatch, "the conductor is %v, not %v", conductor, claim)
	}
	return nil
}

func (e *Engine) reduceElliptic(ctx context.Context, s *Subject, request input.Request) error {
	curve := s.L.Elliptic()
	if err := admit(ctx, curve.Discriminant().BitLen() > lightDiscriminantBits); err != nil {
		return err
	}
	defer e.timed("conductor")()
	hints := factorHints(request)
	global, err := curve.Global(ctx, hints, e.Factoring)
	if errors.Is(err, elliptic.ErrUnfactored) {
		s.RootNumber = unknown(err.Error() + `; give its prime factors as "bad_primes"`)
		if s.minimal, err = curve.Minimal(ctx, hints, e.Factoring); errors.Is(err, elliptic.ErrUnfactored) {
			return nil
		}
		return err
	} else if err != nil {
		return err
	}
	s.minimal, s.RootNumber = global.Minimal, known(global.RootNumber, Exact)
	s.bad = make([]BadPrime, len(global.Bad))
	for i, local := range global.Bad {
		s.bad[i] = BadPrime{(*store.Integer)(local.Prime), local.ConductorExponent, local.Kodaira.String(), local.RootNumber}
	}
	s.L, err = times(arith.Elliptic(global.Minimal, global.Conductor), s.L.Character())
	return err
}

// factorHints adds a claimed conductor to the bad primes: right or wrong, it may
// split the discriminant.
func factorHints(request input.Request) []*big.Int {
	if request.Conductor == nil {
		return request.BadPrimes
	}
	return append(slices.Clip(request.BadPrimes), request.Conductor)
}
