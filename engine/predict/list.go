package predict

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/dirichlet"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/problem"
)

// fromCoefficients returns the L-function of a request's list, with its character if it has one.
func fromCoefficients(given *input.Coefficients, chi dirichlet.Quadratic) (*arith.LFunction, error) {
	l, err := listed(given, chi)
	if err != nil {
		return nil, problem.New(problem.InvalidLFunction, "%v", err)
	}
	return l, nil
}

func listed(given *input.Coefficients, chi dirichlet.Quadratic) (l *arith.LFunction, err error) {
	list := arith.List{
		Gamma: given.Gamma, Weight: given.Weight, Conductor: given.Conductor,
		AP: arith.Numbers{Values: given.AP, Large: given.Large}, Analytic: given.Analytic,
		Factors: given.Factors, OpenPrimes: given.OpenPrimes,
	}
	switch plain := len(given.Factors)+len(given.OpenPrimes) == 0; {
	case given.Gamma != nil:
		l, err = arith.FromList(list)
	case given.Degree < 2 || given.Degree > 4:
		err = errors.New(`a degree alone must be 2, 3 or 4; any other L-function needs "gamma" and "weight"`)
	case plain && given.Degree == 3 && chi.Discriminant() != 0:
		return arith.FromProduct(given.Conductor, chi, given.AP)
	case plain:
		l, err = arith.FromCoefficients(given.Degree, given.Conductor, given.AP)
	case given.Degree == 3:
		err = errors.New("degree 3 alone is a product, which takes neither Euler factors nor open primes: give its elliptic factor, with a character")
	default:
		list.Gamma, list.Weight = arith.GammaFactor{Complex: []float64{0.5, 0.5}[:given.Degree/2]}.Gamma(1), 1
		l, err = arith.FromList(list)
	}
	if err != nil {
		return nil, err
	}
	return times(l, chi)
}

// listedTraces gives back the a_p of a list at the primes from lo to hi, with all their digits.
func listedTraces(ctx context.Context, s *Subject, lo, hi uint64, primes []uint64) (*Traces, error) {
	if err := s.L.Require(hi); err != nil {
		return nil, err
	}
	reply := &Traces{Identity: s.Identity, MinPrime: lo, MaxPrime: hi}
	open, _ := s.L.OpenPrimes()
	reply.Undetermined = slices.DeleteFunc(slices.Clone(open), func(p uint64) bool { return p < lo || p > hi })
	given, ok := s.L.Given()
	if !ok {
		traces, err := s.L.TracesAt(ctx, primes)
		reply.AP = append([]int32{}, traces...)
		return reply, err
	}
	small, texts, allSmall := make([]int32, len(primes)), make([]json.Number, len(primes)), true
	first := integer.PrimeCount(lo - 1)
	for i, p := range primes {
		if texts[i] = "0"; !slices.Contains(open, p) {
			a := given.Values[first+i]
			allSmall = allSmall && a == math.Trunc(a) && math.Abs(a) <= math.MaxInt32
			small[i], texts[i] = int32(a), json.Number(given.Text(first+i))
		}
	}
	if reply.AP = texts; allSmall {
		reply.AP = small
	}
	return reply, nil
}
