package arith

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/rootnum/rootnum/arith/genus2"
	"github.com/rootnum/rootnum/arith/integer"
)

// A CoefficientError says which entry of a list of coefficients is impossible.
type CoefficientError struct {
	Prime  uint64
	Value  float64
	Reason string
}

func (e *CoefficientError) Error() string {
	return fmt.Sprintf("the coefficient at p = %d is %v, %s", e.Prime, e.Value, e.Reason)
}

// FromCoefficients returns the L-function with the given conductor and a_p for
// p = 2, 3, 5, ... It refuses values that no curve of that conductor could have.
// Whether they belong together is a question for the functional equation.
//
// In degree 3 the values are chi(p) + a_p/sqrt(p), to four decimal places or
// more, and the character is recovered from them. [FromProduct] takes it as given.
func FromCoefficients(degree int, conductor *big.Int, ap []float64) (*LFunction, error) {
	if degree < 2 || degree > 4 {
		return nil, fmt.Errorf("the degree is %d, but must be 2, 3 or 4", degree)
	}
	primes, bound, err := listedPrimes(conductor, ap)
	if err != nil {
		return nil, err
	}
	if degree == 3 {
		chi, err := recoverCharacter(conductor, primes, ap)
		if err != nil {
			return nil, err
		}
		return FromProduct(conductor, chi, ap)
	}
	list, err := newListSource(degree/2, ramification{closed: new(big.Int).Set(conductor)}, primes, bound, ap)
	if err != nil {
		return nil, withWeightHint(err, degree, primes, ap)
	}
	return list.lFunction(bound), nil
}

// withWeightHint adds to err that the a_p are those of a higher weight, if they look it.
func withWeightHint(err error, degree int, primes []uint64, ap []float64) error {
	breaches := 0
	for i, p := range primes {
		breaches += boolToInt(math.Abs(ap[i]) > float64(degree)*math.Sqrt(float64(p)))
	}
	if weight := apparentWeight(degree, primes, Numbers{Values: ap}); weight > 1 && areMany(breaches, len(ap)) {
		return fmt.Errorf("%w; a degree alone means a curve, and these a_p have the size of weight %d, so give the gamma shifts and the weight", err, weight)
	}
	return err
}

func newListSource(genus int, r ramification, primes []uint64, bound uint64, ap []float64) (*listSource, error) {
	degree, traces, conductor := 2*genus, make([]int32, len(ap)), r.closed
	if least := leastConductor[degree]; len(r.open) > 0 {
		conductor = nil
	} else if conductor.Cmp(big.NewInt(least)) < 0 {
		return nil, fmt.Errorf("the conductor is %v, but in degree %d it is at least %d", conductor, degree, least)
	}
	for i, p := range primes {
		if r.isOpen(p) {
			continue
		}
		exponent := r.exponent(p)
		if most := genus2.MaxConductorExponent(genus, p); exponent > most {
			return nil, fmt.Errorf("%d^%d divides the conductor, but in degree %d the exponent of %d is at most %d", p, most+1, degree, p, most)
		}
		if reason := whyImpossible(degree, p, exponent, ap[i]); reason != "" {
			return nil, &CoefficientError{p, ap[i], reason}
		}
		traces[i] = int32(ap[i])
	}
	return &listSource{description: describeCurve(genus, conductor, Unknown), ramification: r, prefix: &prefix{bound, primes, traces}}, nil
}

// WithFactors returns l, a list of a_p in degree 4, with whole Euler factors at
// its first primes. They must agree with its a_p, and are otherwise trusted.
func (l *LFunction) WithFactors(factors []EulerFactor) (*LFunction, error) {
	list, ok := counterOf[*listSource](l)
	if !ok || l.description.Genus() != 2 {
		return nil, errors.New("only a list of a_p in degree 4 lacks Euler factors")
	}
	for i, factor := range factors {
		if known := list.prefix; i >= len(known.primes) || factor.Prime != known.primes[i] || factor.C[0] != -int64(known.traces[i]) {
			return nil, fmt.Errorf("the Euler factor at %d does not match the list of a_p", factor.Prime)
		}
	}
	whole := *list
	whole.description, whole.given = l.description, slices.Concat(list.given, factors)
	return whole.lFunction(l.maxPrime), nil
}

// A listSource is a list that a curve of genus 1 or 2 could have.
type listSource struct {
	description Description
	ramification
	prefix *prefix
	// given are whole factors at some of the primes.
	given []EulerFactor
}

func (s *listSource) lFunction(maxPrime uint64) *LFunction {
	l := fromCounter(s.description, s, maxPrime)
	l.ramification = s.ramification
	l.integral.remember(s.prefix)
	return l
}

func (*listSource) Cost() Cost { return Listed }

func (s *listSource) undetermined(primes []uint64, _ []int32) (open []uint64) {
	for _, p := range s.open {
		if _, found := slices.BinarySearch(primes, p); found {
			open = append(open, p)
		}
	}
	return open
}

// traces is asked only for primes past the end of the list.
func (s *listSource) traces(_ context.Context, primes []uint64) ([]int32, error) {
	last := primes[len(primes)-1]
	return nil, &TooFewError{Need: countPrimes(last), Have: len(s.prefix.primes), MaxPrime: last}
}

func (s *listSource) factors(_ context.Context, primes []uint64, traces []int32) ([]EulerFactor, error) {
	factors := ellipticFactors(primes, traces, s.IsBad)
	for i, p := range primes {
		if s.description.Genus() != 1 || s.isOpen(p) {
			factors[i] = EulerFactor{Prime: p, C: [4]int64{-int64(traces[i])}, Partial: true}
		}
	}
	for _, factor := range s.given {
		if i, found := slices.BinarySearch(primes, factor.Prime); found {
			factors[i] = factor
		}
	}
	return factors, nil
}

func (s *listSource) generic() bool {
	n := countUpTo(s.prefix.primes, 1<<15) // ample to tell the groups apart
	if s.description.Genus() == 1 {
		return !looksCM(s.closed, s.prefix.primes[:n], s.prefix.traces)
	}
	return looksUSp4(s.prefix.primes[:n], s.prefix.traces)
}

// leastConductor is by degree. Mestre showed that N > 10^g in dimension g.
var leastConductor = [...]int64{2: 11, 4: 101}

// listedPrimes returns the primes that values belong to, and the bound that they cover.
func listedPrimes(conductor *big.Int, values []float64) (primes []uint64, bound uint64, err error) {
	if conductor == nil || conductor.Sign() <= 0 {
		return nil, 0, errors.New("coefficients need a positive conductor")
	}
	if len(values) == 0 {
		return nil, 0, errors.New("no coefficients given")
	}
	bound = integer.NthPrime(len(values)+1) - 1
	return integer.Primes(2, bound), bound, nil
}

// whyImpossible returns "" if a can be a_p when p has that exponent in the conductor.
func whyImpossible(degree int, p uint64, exponent int, a float64) string {
	size, sqrtP := math.Abs(a), math.Sqrt(float64(p))
	if a != math.Trunc(a) {
		return "which is not an integer"
	}
	if bound := math.Floor(float64(degree) * sqrtP); size > bound {
		return fmt.Sprintf("which is past the Hasse-Weil bound of %.0f", bound)
	}
	if exponent == 0 {
		return ""
	}
	// The Euler factor loses one degree for each tame unit of the exponent. Wild
	// ramification needs p <= degree + 1, and takes two degrees at least.
	left := degree - exponent
	if exponent > 2 && p <= uint64(degree)+1 {
		left = degree - 2
	}
	// What is left is pairs of roots of size sqrt(p), and roots of size 1.
	bound := float64(left/2)*math.Floor(2*sqrtP) + float64(left%2)
	forces := fmt.Sprintf("but %d has exponent %d in the conductor, which forces", p, exponent)
	switch {
	case left == 0 && size != 0:
		return forces + " 0"
	case left == 1 && size != 1:
		return forces + " 1 or -1"
	case size > bound:
		return fmt.Sprintf("%s |a_p| <= %.0f", forces, bound)
	}
	return ""
}
