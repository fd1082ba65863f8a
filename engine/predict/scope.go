package predict

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/engine/store"
)

// Scope holds an L-function up against the ranges that models were trained on.
type Scope struct {
	l *arith.LFunction
	// generic is found at first need, as few ranges get as far as asking.
	generic *bool
}

// NewScope returns the Scope of l, truncated as the models will see it.
func NewScope(l *arith.LFunction) *Scope { return &Scope{l: l} }

// Breach is a way of being outside a range.
type Breach int

// The breaches.
const (
	None Breach = iota
	WrongDegree
	NoConductor
	SmallConductor
	LargeConductor
	FewPrimes
	OtherCharacter
	LargeTorsion
	NotGeneric
)

// Breach returns the first way in which the L-function is outside r, or None.
func (s *Scope) Breach(ctx context.Context, r *store.Range) (Breach, error) {
	n := s.l.Conductor()
	switch {
	case !slices.Contains(r.Degrees, s.l.Degree()):
		return WrongDegree, nil
	case n == nil:
		return NoConductor, nil
	case r.MinConductor != nil && n.Cmp(r.MinConductor.Big()) < 0:
		return SmallConductor, nil
	case r.Ceiling(s.l.Degree()) != nil && n.Cmp(r.Ceiling(s.l.Degree())) > 0:
		return LargeConductor, nil
	case r.MinPrimes > 0 && s.l.MaxPrime() < integer.NthPrime(r.MinPrimes):
		return FewPrimes, nil
	case s.l.Degree() == 3 && len(r.Characters) > 0 && !slices.Contains(r.Characters, s.l.Character().Discriminant()):
		return OtherCharacter, nil
	}
	if r.MaxTorsion > 0 && s.l.Degree() != 4 {
		if torsion, err := torsionBound(ctx, s.l.Base()); err != nil {
			return None, err
		} else if torsion > int64(r.MaxTorsion) {
			return LargeTorsion, nil
		}
	}
	if !r.Generic {
		return None, nil
	}
	if s.generic == nil {
		generic, err := isGeneric(ctx, s.l.Base())
		if err != nil {
			return None, err
		}
		s.generic = &generic
	}
	if !*s.generic {
		return NotGeneric, nil
	}
	return None, nil
}

// Describe says in words how b breaches r.
func (s *Scope) Describe(b Breach, r *store.Range) string {
	switch b {
	case WrongDegree:
		return fmt.Sprintf("it was trained in degree %v", r.Degrees)
	case NoConductor:
		return "the conductor is unknown"
	case SmallConductor:
		return fmt.Sprintf("it was trained on conductors from %v", r.MinConductor.Big())
	case LargeConductor:
		return fmt.Sprintf("it was trained on conductors up to %v", r.Ceiling(s.l.Degree()))
	case FewPrimes:
		return fmt.Sprintf("it was trained on %d or more a_p", r.MinPrimes)
	case OtherCharacter:
		return fmt.Sprintf("it was trained with the characters %v", r.Characters)
	case LargeTorsion:
		return fmt.Sprintf("it was trained on curves with at most %d torsion points", r.MaxTorsion)
	case NotGeneric:
		return "it was trained without CM, and in genus 2 on Sato-Tate group USp(4)"
	}
	return ""
}

// torsionBound returns the gcd of the numbers of points modulo small good odd primes.
// Over all of them, that is the largest order of torsion in the isogeny class (Katz).
func torsionBound(ctx context.Context, l *arith.LFunction) (gcd int64, err error) {
	primes, traces, err := l.PrimesAndTraces(ctx, min(l.MaxPrime(), 200))
	for i, p := range primes {
		if p > 2 && !l.IsBad(p) {
			for points := int64(p) + 1 - int64(traces[i]); points != 0; {
				gcd, points = points, gcd%points
			}
		}
	}
	return gcd, err
}

// isGeneric reports whether l, of degree 2 or 4, has the largest Sato-Tate group.
func isGeneric(ctx context.Context, l *arith.LFunction) (bool, error) {
	switch {
	case l.Elliptic() != nil:
		return l.Elliptic().CM() == 0, nil
	case l.Genus2() != nil:
		return l.Genus2().IsTypical(), nil
	}
	primes, traces, err := l.PrimesAndTraces(ctx, min(l.MaxPrime(), 1<<15))
	if err != nil {
		return false, err
	}
	if l.Degree() == 2 {
		return !looksCM(l.Conductor(), primes, traces), nil
	}
	return looksUSp4(primes, traces), nil
}

// looksCM reports whether, for some field of class number one, the ramified prime
// is additive and every known a_p at an inert prime is 0.
func looksCM(conductor *big.Int, primes []uint64, traces []int32) bool {
	return slices.ContainsFunc([]int64{-3, -4, -7, -8, -11, -19, -43, -67, -163}, func(d int64) bool {
		if integer.Residue(conductor, uint64(d*d)) != 0 {
			return false
		}
		for i, p := range primes {
			if traces[i] != 0 && integer.Kronecker(d, int64(p)) < 0 {
				return false
			}
		}
		return true
	})
}

// looksUSp4 tells USp(4) from the other Sato-Tate groups of genus 2 by its traces,
// which have variance 1 and are seldom 0. Each other group has variance 2 or more,
// or traces that vanish for half of the primes. Too few primes show nothing.
func looksUSp4(primes []uint64, traces []int32) bool {
	const settled = 25 // a_p at the primes below 100 are often 0 by chance
	if len(primes) < 4*settled {
		return true
	}
	var squares, zeros float64
	for i := settled; i < len(primes); i++ {
		squares += float64(traces[i]) * float64(traces[i]) / float64(primes[i])
		if traces[i] == 0 {
			zeros++
		}
	}
	count := float64(len(primes) - settled)
	return squares/count < 1.5 && zeros/count < 0.25
}
