package analytic

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/genus2"
)

// fitRounds are the tests that a candidate must pass in turn. The first needs a
// third of the terms of the last, and leaves few candidates. Each has its own point
// t. A small conductor has so few terms that wrong guesses can come close, so the
// last round sums enough of them to leave only rounding.
var fitRounds = [...]struct {
	t, tolerance float64
	leastTerms   uint64
}{{farPoint, 1e-4, 0}, {nearPoint, 1e-6, 0}, {1.15, 1e-8, 500}}

const (
	// productsPerTerm is how many products, in combining sums into candidates, cost
	// one unit of a Budget.
	productsPerTerm = 16
	// productsPerGuess is the charge for listing a guess, which bounds their memory.
	productsPerGuess = 128
)

// An openPrime is one at which the reduction is not simple.
type openPrime struct {
	p          uint64
	place      int // in the list of bad factors
	candidates []genus2.Candidate
}

// A trialConductor is one choice of the exponents at the open primes.
type trialConductor struct {
	value float64 // exact whenever its series is affordable
	// factors are the candidates with that exponent, for each open prime.
	factors [][]genus2.Candidate
}

// A guess is one choice of the Euler factors at the open primes, and of the sign.
type guess struct {
	// choice numbers the candidates in mixed radix, the first open prime's lowest.
	choice     int
	rootNumber int
}

// A fitter tests guesses against the functional equation.
type fitter struct {
	// rest is the L-function without its factors at the open primes.
	rest     series
	open     []openPrime
	products int64 // left in the budget
}

// fitGenus2 tries the possible conductors, all multiples of least, in increasing
// order, so that the cost is that of the true one.
func fitGenus2(ctx context.Context, c *genus2.Curve, locals []genus2.Local, least *big.Int, options Genus2Options) (Genus2Result, error) {
	s, err := newSeries(arith.Genus2(c, least, nil), options.Series)
	if err != nil {
		return Genus2Result{}, err
	}
	if err := s.require(fitTerms(s.conductor)); err != nil {
		return Genus2Result{}, err
	}
	f := fitter{rest: s, products: min(int64(options.Series), math.MaxInt64/productsPerTerm) * productsPerTerm}
	var bad []arith.EulerFactor
	for _, l := range locals {
		if l.Simple && !l.WithinReach() {
			continue
		}
		candidates, err := l.Candidates(ctx)
		if err != nil {
			return Genus2Result{}, err
		}
		factor := candidates[0].Factor
		if !l.Simple {
			factor = genus2.EulerFactor{1}
			f.open = append(f.open, openPrime{l.Prime.Uint64(), len(bad), candidates})
			s.conductor /= math.Pow(float64(l.Prime.Uint64()), float64(l.ConductorExponent))
		}
		bad = append(bad, eulerFactor(l.Prime.Uint64(), factor))
	}
	f.rest.l = arith.Genus2(c, least, bad)

	for _, conductor := range f.conductors(s.conductor) {
		n, _ := big.NewFloat(conductor.value).Int(nil)
		if options.MaxConductor != nil && n.Cmp(options.MaxConductor) > 0 {
			return Genus2Result{}, ErrLargeConductor
		}
		if options.Conductor != nil && n.Cmp(options.Conductor) != 0 {
			continue
		}
		fits, err := f.fit(ctx, conductor)
		if err != nil {
			return Genus2Result{}, err
		}
		if len(fits) > 1 {
			return Genus2Result{}, fmt.Errorf("%w between %d sets of bad Euler factors for conductor %v", ErrUndecided, len(fits), n)
		}
		if len(fits) == 1 {
			choice := fits[0].choice
			for i, factors := range conductor.factors {
				bad[f.open[i].place] = eulerFactor(f.open[i].p, factors[choice%len(factors)].Factor)
				choice /= len(factors)
			}
			return Genus2Result{L: arith.Genus2(c, n, bad).WithConductorBasis(arith.Numerical), RootNumber: fits[0].rootNumber, Bad: bad}, nil
		}
	}
	if options.Conductor != nil {
		claim, _ := options.Conductor.Float64()
		return Genus2Result{}, cmp.Or(s.require(fitTerms(claim)),
			fmt.Errorf("%w: no bad Euler factors satisfy the functional equation with it", ErrWrongConductor))
	}
	return Genus2Result{}, fmt.Errorf("%w for every candidate conductor and set of bad Euler factors", ErrEquationFails)
}

// fitTerms returns how many terms it takes to accept a conductor.
func fitTerms(conductor float64) uint64 {
	return newShape(2, conductor).equationTerms(fitRounds[len(fitRounds)-1].tolerance)
}

// conductors lists the multiples of settled that the candidates allow, in order.
func (f *fitter) conductors(settled float64) []trialConductor {
	list := []trialConductor{{value: settled}}
	for _, open := range f.open {
		var longer []trialConductor
		for rest := open.candidates; len(rest) > 0; {
			exponent, n := rest[0].ConductorExponent, 1
			for n < len(rest) && rest[n].ConductorExponent == exponent {
				n++
			}
			power := math.Pow(float64(open.p), float64(exponent))
			for _, c := range list {
				longer = append(longer, trialConductor{c.value * power, append(slices.Clip(c.factors), rest[:n])})
			}
			rest = rest[n:]
		}
		list = longer
	}
	slices.SortFunc(list, func(a, b trialConductor) int { return cmp.Compare(a.value, b.value) })
	return list
}

// fit returns the guesses that pass every round with that conductor.
func (f *fitter) fit(ctx context.Context, conductor trialConductor) ([]guess, error) {
	if err := f.rest.require(fitTerms(conductor.value)); err != nil {
		return nil, err
	}
	choices := 1
	for _, factors := range conductor.factors {
		choices *= len(factors)
		if err := f.spend(productsPerGuess * choices); err != nil {
			return nil, err
		}
	}
	guesses := make([]guess, 0, 2*choices)
	for choice := range choices {
		guesses = append(guesses, guess{choice, 1}, guess{choice, -1})
	}
	s := newShape(2, conductor.value)
	for _, round := range fitRounds {
		if len(guesses) == 0 {
			break
		}
		sums, err := f.partialSums(ctx, s, conductor.factors, round.t, max(round.leastTerms, s.equationTerms(round.tolerance)))
		if err != nil {
			return nil, err
		}
		if err := f.spend(len(guesses) * len(sums.multiples)); err != nil {
			return nil, err
		}
		guesses = slices.DeleteFunc(guesses, sums.rejects)
	}
	return guesses, nil
}

func (f *fitter) spend(products int) error {
	if f.products -= int64(products); f.products < 0 {
		return fmt.Errorf("%w: there are too many candidates for the bad Euler factors", ErrOverBudget)
	}
	return nil
}
