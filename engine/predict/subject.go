package predict

import (
	"cmp"
	"context"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/dirichlet"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/arith/rank"
	"github.com/rootnum/rootnum/arith/reduction"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/problem"
)

// Subject is the L-function that a request is about, with what its equation
// says of it.
type Subject struct {
	Identity
	reduction.Result
	// written is the curve as it was given, if one was.
	written notation.Curve
	// twist is set if L is a twist of untwisted.
	twist     *twist
	untwisted *arith.LFunction
	// given are the known points on it, which include a family's sections.
	given []input.Point
}

// quickText is as long a curve as is parsed within some milliseconds.
const quickText = 1 << 10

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
	if err := e.Gate.PassIf(len(request.Curve)+request.Family.Len() > quickText); err != nil {
		return nil, err
	}
	defer e.Timed("parse")()
	if err := request.Specialise(); err != nil {
		return nil, err
	}
	var chi dirichlet.Quadratic
	var err error
	if request.Character != 0 {
		if chi, err = dirichlet.NewQuadratic(request.Character); err != nil {
			return nil, problem.New(problem.InvalidRequest, "character: %v", err)
		}
	}
	if request.Twist != "" {
		return parseTwist(ctx, request, chi)
	}
	return read(request, chi)
}

// read returns a request's curve or list, times chi if that is set.
func read(request input.Request, chi dirichlet.Quadratic) (s *Subject, err error) {
	s = &Subject{Identity: Identity{ID: request.ID, Curve: request.Curve, T: request.T}, given: request.Points}
	switch {
	case (request.Curve == "") == (request.LFunction == nil):
		return nil, problem.New(problem.InvalidRequest, `a request needs exactly one of "curve", "family" and "lfunction"`)
	case request.LFunction != nil:
		s.L, err = fromCoefficients(request.LFunction, chi)
	default:
		if s.written, err = notation.Parse(request.Curve); err == nil {
			s.L, err = fromCurve(s.written, chi)
		}
	}
	s.Label = cmp.Or(request.Label, s.written.Label)
	if err != nil {
		return nil, err
	}
	s.Degree, s.Character = s.L.Degree(), s.L.Character().Discriminant()
	return s, nil
}

func fromCurve(curve notation.Curve, chi dirichlet.Quadratic) (*arith.LFunction, error) {
	switch {
	case curve.Elliptic != nil:
		return times(arith.Elliptic(curve.Elliptic, nil), chi)
	case chi.Discriminant() != 0:
		return nil, problem.New(problem.InvalidRequest, "a character goes with an elliptic curve, and this curve has genus 2")
	}
	return arith.Genus2(curve.Genus2, nil, nil), nil
}

func times(l *arith.LFunction, chi dirichlet.Quadratic) (*arith.LFunction, error) {
	if chi.Discriminant() == 0 {
		return l, nil
	}
	return l.Times(chi)
}

// reduce studies a parsed curve at its bad primes, and checks a claimed conductor.
func (e *Engine) reduce(ctx context.Context, s *Subject, request input.Request) (err error) {
	defer e.Timed("conductor")()
	if s.twist != nil {
		return s.reduceTwist(ctx, e.reductionOptions(&request))
	}
	s.Result, err = reduction.Study(ctx, s.L, e.reductionOptions(&request))
	return err
}

// place checks the caller's points, and moves them to the minimal model if that is known.
func (s *Subject) place() (points []elliptic.Point, err error) {
	for _, g := range s.given {
		p, err := s.written.Point(g.X, g.Y)
		if err != nil {
			return nil, problem.New(problem.InvalidRequest, "points: %v", err)
		}
		if s.Minimal != nil {
			move, _ := s.written.Elliptic.IsomorphismTo(s.Minimal)
			p = move.Apply(p)
		}
		points = append(points, p)
	}
	return points, nil
}

// pointsOf writes the independent points, on the minimal model or else on the curve as given.
func (s *Subject) pointsOf(e *rank.Evidence) (points [][2]string) {
	if e.Group == nil {
		return nil
	}
	for _, p := range e.Group.Basis() {
		if s.Minimal == nil && s.written.Elliptic == e.Curve() {
			p = s.written.AsWritten(p)
		}
		points = append(points, [2]string{p.X.RatString(), p.Y.RatString()})
	}
	return points
}
