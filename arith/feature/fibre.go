package feature

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/integer"
)

// fibreKind is what the last stage of a sieve can afford to know of an elliptic curve: its
// sums at several scales, its size, and its reduction at the primes up to Bound. A sum means
// less the larger the conductor is, and the Tamagawa numbers and the torsion go with larger
// Selmer groups. No value depends on the model, or reads a root number.
type fibreKind struct{}

const (
	// Each sum is taken at Bound, a quarter of that, and so on.
	fibreScales = 6
	// minFibreBound leaves two primes at the smallest scale.
	minFibreBound = 1 << (2 * fibreScales)
	// fibreInvariants follow the sums.
	fibreInvariants = 11
)

// fibreSums are a sharp sum, a smooth one with the bad primes and powers, and Mestre's product.
var fibreSums = []analytic.Sum{analytic.S0, analytic.S2, analytic.LogSum}

// ErrNotElliptic reports a feature that needs the equation of an elliptic curve.
var ErrNotElliptic = errors.New("the feature needs the equation of an elliptic curve")

func (fibreKind) validate(s Spec) error {
	if s.Bound < minFibreBound || s.Bound > arith.MaxPrefix {
		return fmt.Errorf("bound must be from %d to %d, not %d", minFibreBound, uint64(arith.MaxPrefix), s.Bound)
	}
	return nil
}

func (fibreKind) size(Spec) int { return len(fibreSums)*fibreScales + fibreInvariants }

func (fibreKind) maxPrime(s Spec, _ *arith.LFunction) uint64 { return s.Bound }

func (fibreKind) stages(ctx context.Context, s Spec, l *arith.LFunction, _ Given) iter.Seq2[[]float32, error] {
	return once(fibreFeatures(ctx, l, s.Bound))
}

func fibreFeatures(ctx context.Context, l *arith.LFunction, bound uint64) (features []float32, err error) {
	if l.Elliptic() == nil || l.Degree() != 2 {
		return nil, ErrNotElliptic
	}
	bounds := make([]uint64, fibreScales)
	for i := range bounds {
		bounds[i] = bound >> (2 * (fibreScales - 1 - i))
	}
	var values []float64
	for _, sum := range fibreSums {
		running, err := analytic.RunningSum(ctx, l, sum, bounds)
		if err != nil {
			return nil, err
		}
		values = append(values, running...)
	}
	torsion, err := l.TorsionBound(ctx)
	if err != nil {
		return nil, err
	}
	torsion = max(torsion, 1) // it is 0 if every prime that it tries is bad
	size := SizeOf(l.Elliptic(), bound)
	values = append(values, size.LogConductor, size.logRough, size.logDiscriminant, size.logPeriod, size.logTamagawa, size.badSum,
		size.count[elliptic.SplitMultiplicative], size.count[elliptic.NonsplitMultiplicative], size.count[elliptic.Additive],
		math.Log(float64(torsion)), float64(torsion%2))
	for _, value := range values {
		features = append(features, float32(value))
	}
	return features, nil
}

// A Size is what trial division tells of an elliptic curve.
type Size struct {
	// LogConductor is an upper bound on log N, which is sharp unless a large prime is repeated.
	LogConductor float64
	// logRough is the part of it that is due to the primes that were not tried.
	logRough float64
	// These are of the minimal model, as far as it is found.
	logDiscriminant, logPeriod float64
	// The rest are over the bad primes that were tried. badSum is that of a_p log p / p.
	logTamagawa, badSum float64
	count               [elliptic.Additive + 1]float64
}

// SizeOf divides the discriminant by the primes up to bound, and factors it no further.
func SizeOf(curve *elliptic.Curve, bound uint64) (s Size) {
	rough := new(big.Int).Abs(curve.Discriminant())
	logModel := integer.Log(rough)
	for _, prime := range integer.Primes(2, bound) {
		if integer.Residue(rough, prime) != 0 {
			continue
		}
		p, logP := new(big.Int).SetUint64(prime), math.Log(float64(prime))
		_, rough = integer.Valuation(rough, p)
		local := curve.Local(p)
		s.LogConductor += float64(local.ConductorExponent) * logP
		s.logDiscriminant += float64(local.DiscriminantExponent) * logP
		s.logTamagawa += math.Log(float64(local.Tamagawa))
		if s.count[local.Reduction]++; local.Reduction != elliptic.Good {
			s.badSum += float64(local.Reduction.Trace()) * logP / float64(prime)
		}
	}
	// What divides c4 too is additive, or as a twelfth power is only a change of scale. The
	// rest is the denominator of j.
	shared := new(big.Int).GCD(nil, nil, rough, integer.Power(curve.C4(), 3))
	s.logDiscriminant += integer.Log(rough)
	s.logRough, _ = logRoot(new(big.Int).Quo(rough, shared))
	if log, exponent := logRoot(shared); exponent%12 == 0 {
		s.logDiscriminant -= integer.Log(shared)
	} else {
		s.logRough += 2 * log
	}
	s.LogConductor += s.logRough
	s.logPeriod = curve.LogRealPeriod() + (logModel-s.logDiscriminant)/12
	return s
}

// logRoot returns the logarithm of the least number that n is a power of.
func logRoot(n *big.Int) (log float64, exponent int) {
	root, exponent := integer.PerfectPower(n)
	return integer.Log(root), exponent
}
