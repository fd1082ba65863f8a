package arith

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"

	"github.com/rootnum/rootnum/arith/dirichlet"
)

// Times returns L(E, s + 1/2) L(chi, s), of degree 3, where l is L(E, s). It is no twist.
func (l *LFunction) Times(chi dirichlet.Quadratic) (*LFunction, error) {
	if l.description.Genus() != 1 || l.product != nil {
		return nil, fmt.Errorf("a character multiplies an elliptic curve's L-function, and this one has degree %d and weight %d", l.Degree(), l.description.Weight)
	}
	if l.integral == nil {
		return nil, fmt.Errorf("a character multiplies an elliptic curve's L-function, but %w", ErrNotIntegral)
	}
	if chi.Discriminant() == 0 {
		return nil, errors.New("no character given")
	}
	source := &productSource{Source: l.source, chi: chi}
	if n := l.Conductor(); n != nil {
		source.conductor = new(big.Int).Mul(new(big.Int).SetUint64(chi.Conductor()), n)
	}
	product := *l
	product.source, product.product = source, source
	return &product, nil
}

// Base returns the factor that has the root number and the rank: the elliptic one of a
// product, and otherwise l itself. The character's factor has root number 1, and is taken
// not to vanish at the centre.
func (l *LFunction) Base() *LFunction {
	if l.product == nil {
		return l
	}
	base := *l
	base.source, base.product = l.product.Source, nil
	return &base
}

// Character returns the character of a product, and otherwise the zero value.
func (l *LFunction) Character() dirichlet.Quadratic {
	if l.product == nil {
		return dirichlet.Quadratic{}
	}
	return l.product.chi
}

// ProductCoefficients returns chi(p) + a_p/sqrt(p) at any primes, given their a_p.
func ProductCoefficients(chi dirichlet.Quadratic, primes []uint64, traces []int32) []float64 {
	values := make([]float64, len(primes))
	for i, chiAtP := range chi.AtEach(primes) {
		values[i] = float64(chiAtP) + float64(traces[i])/math.Sqrt(float64(primes[i]))
	}
	return values
}

type productSource struct {
	Source
	chi       dirichlet.Quadratic
	conductor *big.Int
}

func (s productSource) Normalised(ctx context.Context, primes []uint64) ([]float64, error) {
	values, err := s.Source.Normalised(ctx, primes)
	for i, chiAtP := range s.chi.AtEach(primes[:len(values)]) {
		values[i] += float64(chiAtP)
	}
	return values, err
}

// LocalFactors multiplies each by 1 - chi(p) T.
func (s productSource) LocalFactors(ctx context.Context, primes []uint64) ([]LocalFactor, error) {
	factors, err := s.Source.LocalFactors(ctx, primes)
	for i := range factors {
		c, chiAtP, previous := &factors[i].C, float64(s.chi.At(primes[i])), 1.0
		for k := range c {
			c[k], previous = c[k]-chiAtP*previous, c[k]
		}
	}
	return factors, err
}
