package arith

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"

	"github.com/rootnum/rootnum/arith/integer"
)

// MaxPrefix is the largest X for which an LFunction holds a_p for all p <= X.
const MaxPrefix = 1 << 32

// An LFunction is a handle on the coefficients of an L-function. It is safe for
// concurrent use. Slices and integers that it returns must not be modified.
type LFunction struct {
	description Description
	source      Source
	// integral is the source of [LFunction.Base] if its a_p are small integers.
	integral *integral
	maxPrime uint64
	// product is set where a character multiplies the base.
	product *productSource
	// ramification and precision are set for a list.
	ramification ramification
	precision    float64
}

// New returns the L-function whose local data come from source, for p <= maxPrime.
func New(description Description, source Source, maxPrime uint64) *LFunction {
	return &LFunction{description: description, source: source, maxPrime: maxPrime}
}

func fromCounter(description Description, c counter, maxPrime uint64) *LFunction {
	source := &integral{counter: c}
	return &LFunction{description: description, source: source, integral: source, maxPrime: maxPrime}
}

// ErrNotIntegral means that a question needs a_p that are small integers, as a curve's are.
var ErrNotIntegral = errors.New("the a_p are not those of a curve of genus 1 or 2")

// A TooFewError says that a question needs a_p beyond those that are known.
type TooFewError struct {
	// Need and Have count a_p from p = 2. Past p = 2^26 they are close upper bounds.
	Need, Have int
	// MaxPrime is the bound up to which a_p are needed.
	MaxPrime uint64
}

func (e *TooFewError) Error() string {
	return fmt.Sprintf("needs %d coefficients (a_p for p <= %d) but has %d", e.Need, e.MaxPrime, e.Have)
}

// Require returns a [TooFewError] unless a_p is available for every p <= maxPrime.
// It computes no a_p.
func (l *LFunction) Require(maxPrime uint64) error {
	if maxPrime <= l.maxPrime {
		return nil
	}
	// A bound past the limit does no harm until it takes in another prime.
	for n := l.maxPrime + 1; n <= maxPrime; n++ {
		if integer.IsPrime(n) {
			return &TooFewError{Need: countPrimes(maxPrime), Have: countPrimes(l.maxPrime), MaxPrime: maxPrime}
		}
	}
	return nil
}

// countPrimes is exact while a sieve is quick. Beyond that it gives Dusart's
// upper bound, so that a refusal never takes long.
func countPrimes(x uint64) int {
	if x <= 1<<26 {
		return integer.PrimeCount(x)
	}
	logX := math.Log(float64(x))
	return int(float64(x) / logX * (1 + 1/logX + 2.51/(logX*logX)))
}

// Truncate returns a view of l that hides the primes after maxPrime. The two
// share what they remember.
func (l *LFunction) Truncate(maxPrime uint64) *LFunction {
	view := *l
	view.maxPrime = min(l.maxPrime, maxPrime)
	return &view
}

// Description returns the functional equation of [LFunction.Base].
func (l *LFunction) Description() Description { return l.description }

// WithConductorBasis returns a view of l that says how its conductor was found.
func (l *LFunction) WithConductorBasis(basis Basis) *LFunction {
	view := *l
	view.description.ConductorBasis = basis
	return &view
}

// Degree returns the degree, counting the character of a product.
func (l *LFunction) Degree() int {
	if l.product != nil {
		return l.description.Degree() + 1
	}
	return l.description.Degree()
}

// Conductor returns the conductor, or nil if it is unknown. That of a product is
// the product of the two.
func (l *LFunction) Conductor() *big.Int {
	if l.product != nil {
		return l.product.conductor
	}
	return l.description.Conductor
}

// Cost says what the a_p cost.
func (l *LFunction) Cost() Cost { return l.source.Cost() }

// LogConductor returns log N for a conductor of any size, or NaN if it is unknown.
func (l *LFunction) LogConductor() float64 {
	if l.Conductor() == nil {
		return math.NaN()
	}
	return integer.Log(l.Conductor())
}

// MaxPrime returns the bound up to which every a_p is available. It need not be
// prime: for a list of a_p it is one less than the first prime that is missing.
func (l *LFunction) MaxPrime() uint64 { return l.maxPrime }

// Traces returns a_p of [LFunction.Base] for p = 2, 3, 5, ... up to maxPrime.
func (l *LFunction) Traces(ctx context.Context, maxPrime uint64) ([]int32, error) {
	_, traces, err := l.PrimesAndTraces(ctx, maxPrime)
	return traces, err
}

// PrimesAndTraces is [LFunction.Traces] with the primes beside them.
func (l *LFunction) PrimesAndTraces(ctx context.Context, maxPrime uint64) ([]uint64, []int32, error) {
	if err := l.Require(maxPrime); err != nil {
		return nil, nil, err
	}
	if l.integral == nil {
		return nil, nil, ErrNotIntegral
	}
	return l.integral.upTo(ctx, min(maxPrime, l.maxPrime))
}

// TracesAt returns a_p of [LFunction.Base] at consecutive primes. Unless they start at 2,
// it neither computes the earlier ones nor remembers these.
func (l *LFunction) TracesAt(ctx context.Context, primes []uint64) ([]int32, error) {
	if l.integral == nil {
		return nil, ErrNotIntegral
	}
	if err := l.requireEach(primes); err != nil {
		return nil, err
	}
	return l.integral.at(ctx, primes)
}

// Normalised is [LFunction.TracesAt] for any L-function: it returns the whole coefficients,
// with the centre at s = 1/2, and NaN for any that is not known.
func (l *LFunction) Normalised(ctx context.Context, primes []uint64) ([]float64, error) {
	if err := l.requireEach(primes); err != nil {
		return nil, err
	}
	return l.source.Normalised(ctx, primes)
}

// requireEach lets a window go past MaxPrefix, which bounds only what is remembered.
func (l *LFunction) requireEach(primes []uint64) error {
	if len(primes) == 0 || l.maxPrime == MaxPrefix {
		return nil
	}
	return l.Require(primes[len(primes)-1])
}

// Coefficients returns the coefficients at the primes up to maxPrime as
// [FromCoefficients] takes them: a_p, or chi(p) + a_p/sqrt(p) in degree 3.
func (l *LFunction) Coefficients(ctx context.Context, maxPrime uint64) ([]float64, error) {
	primes, traces, err := l.PrimesAndTraces(ctx, maxPrime)
	if err != nil {
		return nil, err
	}
	if l.product != nil {
		return ProductCoefficients(l.product.chi, primes, traces), nil
	}
	values := make([]float64, len(traces))
	for i, trace := range traces {
		values[i] = float64(trace)
	}
	return values, nil
}

// IsBad reports whether the prime p divides the conductor of [LFunction.Base].
// It needs no conductor for an elliptic curve. For a genus 2 curve of unknown
// conductor, it reports whether the curve has bad reduction at p, as it may where
// its Jacobian does not.
func (l *LFunction) IsBad(p uint64) bool {
	if n := l.description.Conductor; n != nil {
		return integer.Residue(n, p) == 0
	}
	return l.source.IsBad(p)
}

// IsGeneric reports whether the Sato-Tate group of [LFunction.Base] is the largest that a
// curve of its genus can have. From a list of a_p that is only how they look.
func (l *LFunction) IsGeneric() bool { return l.integral != nil && l.integral.generic() }

// counterOf returns the counter of l if it has that type.
func counterOf[C counter](l *LFunction) (c C, ok bool) {
	if l.integral != nil {
		own := l.integral.counter
		if twist, twisted := own.(*twistedCounter); twisted {
			own = twist.own
		}
		c, ok = own.(C)
	}
	return c, ok
}
