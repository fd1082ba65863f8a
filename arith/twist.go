package arith

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/rootnum/rootnum/arith/dirichlet"
)

// Twist returns the L-function with coefficients chi(n) a_n, which shares the a_p of l.
// The conductors of the two must be coprime, as otherwise the a_p do not determine it.
func (l *LFunction) Twist(chi dirichlet.Quadratic) (*LFunction, error) {
	d, modulus := l.description, new(big.Int).SetUint64(chi.Conductor())
	switch {
	case chi.Discriminant() == 0:
		return nil, errors.New("no character given")
	case l.product != nil:
		return nil, errors.New("a product is twisted factor by factor")
	case d.Conductor == nil || new(big.Int).GCD(nil, nil, d.Conductor, modulus).BitLen() > 1:
		return nil, fmt.Errorf("the twist by %d needs a known conductor that is prime to it", chi.Discriminant())
	}
	d.Conductor = modulus.Exp(modulus, big.NewInt(int64(d.Degree())), nil).Mul(modulus, d.Conductor)
	if l.integral != nil {
		return fromCounter(d, twistedCounter{l.integral, chi}, l.maxPrime), nil
	}
	if chi.Discriminant() < 0 {
		gamma, err := d.Split()
		if err != nil {
			return nil, err
		}
		d.Gamma = gamma.OddTwist().Gamma(d.Weight)
	}
	twist := New(d, twistedSource{l.source, chi}, l.maxPrime)
	twist.precision = l.precision
	return twist, nil
}

type twistedSource struct {
	Source
	chi dirichlet.Quadratic
}

func (s twistedSource) Normalised(ctx context.Context, primes []uint64) ([]float64, error) {
	values, err := s.Source.Normalised(ctx, primes)
	return twistValues(s.chi, primes, values), err
}

func (s twistedSource) LocalFactors(ctx context.Context, primes []uint64) ([]LocalFactor, error) {
	factors, err := s.Source.LocalFactors(ctx, primes)
	for i := range factors {
		f := &factors[i]
		f.Partial = twistFactor(s.chi.At(f.Prime), f.C[:]) && f.Partial
	}
	return factors, err
}

type twistedCounter struct {
	*integral
	chi dirichlet.Quadratic
}

func (c twistedCounter) traces(ctx context.Context, primes []uint64) ([]int32, error) {
	traces, err := c.at(ctx, primes)
	return twistValues(c.chi, primes, traces), err
}

func (c twistedCounter) factors(ctx context.Context, primes []uint64, _ []int32) ([]EulerFactor, error) {
	factors, err := c.eulerFactors(ctx, primes)
	factors = slices.Clone(factors)
	for i := range factors {
		f := &factors[i]
		f.Partial = twistFactor(c.chi.At(f.Prime), f.C[:]) && f.Partial
	}
	return factors, err
}

func twistValues[T int32 | float64](chi dirichlet.Quadratic, primes []uint64, values []T) []T {
	twisted := make([]T, len(values))
	for i, chiAtP := range chi.AtEach(primes[:len(values)]) {
		twisted[i] = T(chiAtP) * values[i]
	}
	return twisted
}

// twistFactor replaces T by chi(p) T, and reports whether anything is left of the factor.
func twistFactor[T int64 | float64](chiAtP int, c []T) bool {
	for k, power := 0, T(chiAtP); k < len(c); k, power = k+1, power*T(chiAtP) {
		c[k] *= power
	}
	return chiAtP != 0
}
