package rank

import (
	"context"
	"math"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/explicit"
)

const (
	// explicitPrimes is how far an elliptic curve's a_p are read, which takes some 20 ms, and
	// certifiedExplicitPrimes where a proof is asked for.
	explicitPrimes, certifiedExplicitPrimes = 1 << 20, 1 << 24
	// The bound is tried at firstExplicitPrimes, and then at each explicitGrowth times as many.
	firstExplicitPrimes, explicitGrowth = 1 << 14, 4
	// explicitStep leaves out at most the last 6% of the primes, and keeps the system small.
	explicitStep = 1.0 / 16
)

// explicitFormula bounds the order of vanishing. It gives up once more primes could not
// improve on a bound that is known.
func (s *search) explicitFormula(ctx context.Context) error {
	// A conductor that is only the caller's word, or a guess, would be one more assumption.
	basis := s.L.Description().ConductorBasis
	if s.withParity().Settled() || s.Scale == 0 || s.L.MayHavePole() || s.L.Conductor() != nil && basis != arith.Exact && basis != arith.Numerical {
		return nil
	}
	logN, err := s.LogConductorBound(ctx)
	if err != nil || math.IsInf(logN, 1) {
		return err
	}
	primes := float64(explicitPrimes)
	if s.Certify {
		primes = certifiedExplicitPrimes
	}
	last := min(s.L.Cost().Reach(uint64(max(s.Scale*primes, firstExplicitPrimes))), s.L.MaxPrime())
	sums := explicit.Sums{Step: explicitStep}
	for x := min(last, firstExplicitPrimes); sums.UpTo < last; x = min(last, x*explicitGrowth) {
		if err := s.Gate.PassForPrimes(s.L, x); err != nil {
			return err
		}
		if err := sums.Extend(ctx, s.L, x); err != nil {
			return err
		}
		sum, err := sums.Bound(s.L.Description().Shifts(), logN)
		if err != nil {
			return err
		}
		s.Lower(Bound{explicit.MaxOrder(sum), ByExplicitFormula, GRH | s.ofCurve(BSD), basis == arith.Numerical})
		// The zeros off the centre add about log N / (2 log X), and seldom fall faster than that.
		hope := sum - logN/2*(1/math.Log(float64(x))-1/math.Log(float64(last)))*hopeMargin
		if known := s.withParity(); known.Settled() || hope >= float64(known.AtMost.Rank) {
			break
		}
	}
	return nil
}

// hopeMargin allows for a curve whose low zeros lie further out than most.
const hopeMargin = 1.25
