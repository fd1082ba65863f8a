package analytic

import (
	"context"
	"fmt"
	"math"

	"github.com/rootnum/rootnum/arith"
)

// A BoberBound bounds the analytic rank from above. It is conditional on the
// Generalised Riemann Hypothesis for the L-function.
type BoberBound struct {
	// Sum is that of (sin(pi Y t) / (pi Y t))^2 over the zeros 1 + it.
	Sum float64
	// MaxRank is the largest rank that Sum and the root number allow, under GRH.
	MaxRank int
	// Y is the sharpness of the test function, and MaxPrime = exp(2 pi Y) its cost.
	Y        float64
	MaxPrime uint64
}

// BoberY returns the largest Y for which [Bober] reads no prime past maxPrime.
func BoberY(maxPrime uint64) float64 { return math.Log(float64(maxPrime)+0.5) / (2 * math.Pi) }

// Bober evaluates the explicit formula with a Fejer kernel. The rootNumber is 1
// or -1, which sharpens the bound by parity, or 0. In degree 3 it bounds the rank
// of the elliptic factor.
//
// From a list of a_p in degree 4, each unknown term at a prime power counts at its
// worst, so Sum is then an upper bound on the sum over the zeros.
func Bober(ctx context.Context, l *arith.LFunction, y float64, rootNumber int) (BoberBound, error) {
	if err := checkRootNumber(rootNumber); err != nil {
		return BoberBound{}, err
	}
	support := 2 * math.Pi * y
	if !(support >= math.Ln2 && y <= BoberY(arith.MaxPrefix)) {
		return BoberBound{}, fmt.Errorf("the explicit formula needs exp(2 pi Y) from 2 to %d, but Y is %v", uint64(arith.MaxPrefix), y)
	}
	l = l.Base()
	if l.Conductor() == nil {
		return BoberBound{}, ErrNoConductor
	}
	maxPrime := uint64(math.Exp(support))
	primeSum, err := fejerSum(ctx, l, maxPrime, support)
	if err != nil {
		return BoberBound{}, err
	}
	const eulerGamma = 0.57721566490153286
	gammaTerm := -math.Log(2*math.Pi) - eulerGamma + (math.Pi*math.Pi/6-dilogarithm(math.Exp(-support)))/support
	sum := (l.LogConductor()/2 + float64(l.Description().Genus())*gammaTerm - primeSum) / (math.Pi * y)

	const rounding = 1e-9
	maxRank := int(math.Floor(sum + rounding))
	if rootNumber != 0 && (maxRank&1 == 1) != (rootNumber == -1) {
		maxRank--
	}
	if maxRank < 0 {
		return BoberBound{}, fmt.Errorf("%w: the sum over the zeros is %.4g, which allows no rank", ErrEquationFails, sum)
	}
	return BoberBound{sum, maxRank, y, maxPrime}, nil
}

// fejerSum returns the explicit formula's sum over prime powers, or a lower bound on it.
func fejerSum(ctx context.Context, l *arith.LFunction, maxPrime uint64, support float64) (float64, error) {
	powers, complete, err := l.PowerSums(ctx, maxPrime, maxPrime)
	if err != nil {
		return 0, err
	}
	if !complete && l.Cost() != arith.Listed {
		return 0, fmt.Errorf("the explicit formula reads the bad primes, but %w", arith.ErrPartialFactor)
	}
	sum := 0.0
	for _, power := range powers {
		logP := math.Log(float64(power.Prime))
		weight := func(k int) float64 {
			logN := float64(k) * logP
			return logP * math.Exp(-logN/2) * (1 - logN/support)
		}
		sum += power.Value * weight(power.K)
		for k := 2; !complete && float64(k)*logP < support; k++ {
			sum -= float64(l.Degree()) * weight(k)
		}
	}
	return sum, nil
}

// dilogarithm returns Li_2(x) for 0 <= x <= 1/2.
func dilogarithm(x float64) (sum float64) {
	for k, power := 1.0, x; power > 1e-17; k, power = k+1, power*x {
		sum += power / (k * k)
	}
	return sum
}
