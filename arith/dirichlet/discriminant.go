package dirichlet

import (
	"context"
	"math/big"

	"github.com/rootnum/rootnum/arith/integer"
)

// IsFundamental reports whether d is the discriminant of a quadratic field, or 1.
func IsFundamental(d int64) bool {
	if d&15 == 8 || d&15 == 12 {
		d /= 4
	} else if d&3 != 1 {
		return false
	}
	return squarefreePart(d) == d
}

// Discriminant returns that of the field Q(sqrt n), which is 1 for a square. It needs
// 0 < |n| < 2^61.
func Discriminant(n int64) int64 {
	if n = squarefreePart(n); n&3 != 1 {
		return 4 * n
	}
	return n
}

// Primes returns the primes that divide the conductor, ascending.
func (chi Quadratic) Primes() (primes []uint64) {
	for _, factor := range factorsOf(chi.discriminant) {
		primes = append(primes, factor.Prime.Uint64())
	}
	return primes
}

func squarefreePart(n int64) int64 {
	for _, factor := range factorsOf(n) {
		for range factor.Exponent / 2 {
			n /= factor.Prime.Int64() * factor.Prime.Int64()
		}
	}
	return n
}

func factorsOf(n int64) []integer.PrimePower {
	// A single word always factors completely. Only 0 fails, and is given no factors.
	factorization, _ := integer.Factor(context.Background(), big.NewInt(n), nil, integer.DefaultBudget)
	return factorization.Factors
}
