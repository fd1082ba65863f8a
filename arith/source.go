package arith

import (
	"context"
	"math"

	"github.com/rootnum/rootnum/arith/genus2"
)

// MaxDegree is the largest degree of an L-function.
const MaxDegree = 8

// A Source gives the local data of an L-function, normalised so that its centre is
// s = 1/2. The primes that it is asked for are consecutive, and the slices that it returns
// are the caller's to change.
type Source interface {
	// Normalised returns a_p / p^(weight/2) at each prime, or NaN where that is not known.
	Normalised(ctx context.Context, primes []uint64) ([]float64, error)
	// LocalFactors returns the Euler factors at the first primes.
	LocalFactors(ctx context.Context, primes []uint64) ([]LocalFactor, error)
	// IsBad reports whether p may divide the conductor, when that is unknown.
	IsBad(p uint64) bool
	Cost() Cost
}

// A Cost says how the work of one a_p grows with p.
type Cost uint8

// The costs.
const (
	Listed    Cost = iota // none, but the list ends
	Sublinear             // about p^(1/4), as for an elliptic curve
	Linear                // about p, or p^(3/4) when large, as in genus 2
)

// Reach returns how far the a_p go for a budget that takes an elliptic curve's up to bound.
// In genus 2 that is a few times the work, by about the same factor at every size.
func (c Cost) Reach(bound uint64) uint64 {
	if c != Linear {
		return min(bound, MaxPrefix)
	}
	// The two totals grow as X^2 and X until genus 2 turns to a search, near X = 2^18, and
	// then as X^(7/4) and X^(5/4).
	reach := max(64*math.Sqrt(float64(bound)), 0x1p18*math.Pow(float64(bound)/0x1p24, 5.0/7))
	return min(bound, uint64(reach), genus2.MaxPrime)
}

// A LocalFactor is the polynomial 1 + C[0] T + C[1] T^2 + ... whose value at T = p^-s is
// the reciprocal of the normalised Euler factor. At a good prime its roots have size 1.
type LocalFactor struct {
	Prime uint64
	C     [MaxDegree]float64
	// Partial means that only C[0] is known.
	Partial bool
}

// PowerSums sets sums[k-1] to the sum of the k-th powers of the inverse roots of f, by
// Newton's identities. It returns the part of sums that is known.
func (f LocalFactor) PowerSums(sums []float64) []float64 {
	if f.Partial {
		sums = sums[:min(len(sums), 1)]
	}
	for k := range sums {
		sum := 0.0
		if k < len(f.C) {
			sum = -float64(k+1) * f.C[k]
		}
		for i := range min(k, len(f.C)) {
			sum -= f.C[i] * sums[k-1-i]
		}
		sums[k] = sum
	}
	return sums
}
