package serving

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/engine/store"
)

// Scope holds an L-function up against the ranges that models were trained on.
type Scope struct {
	l *arith.LFunction
	// generic is found at first need, as few ranges get as far as asking.
	generic func() bool
}

// NewScope returns the Scope of l, truncated as the models will see it.
func NewScope(l *arith.LFunction) *Scope { return &Scope{l, sync.OnceValue(l.IsGeneric)} }

// Breach is a way of being outside a range.
type Breach int

// The breaches.
const (
	None Breach = iota
	WrongDegree
	// NoFinalist keeps the model that orders a search from answering for a curve by itself.
	NoFinalist
	NoConductor
	SmallConductor
	LargeConductor
	FewPrimes
	OtherCharacter
	LargeTorsion
	NotGeneric
	ShortProduct
)

// Breach returns the first way in which the L-function is outside r, or None.
func (s *Scope) Breach(ctx context.Context, r *store.Range) (Breach, error) {
	n, chi := s.l.Conductor(), s.l.Character().Discriminant()
	switch {
	case !r.Covers(s.l):
		return WrongDegree, nil
	case r.MaxFamilyRank > 0:
		return NoFinalist, nil
	case n == nil:
		return NoConductor, nil
	case r.MinConductor != nil && n.Cmp(r.MinConductor.Big()) < 0:
		return SmallConductor, nil
	case r.Ceiling(s.l) != nil && n.Cmp(r.Ceiling(s.l)) > 0:
		return LargeConductor, nil
	case r.MinPrimes > 0 && s.l.MaxPrime() < integer.NthPrime(r.MinPrimes):
		return FewPrimes, nil
	case r.MaxPower > 0 && s.l.Base().LogConductor() > r.MaxPower*math.Log(float64(s.l.MaxPrime())):
		return ShortProduct, nil
	case chi != 0 && len(r.Characters) > 0 && !slices.Contains(r.Characters, chi):
		return OtherCharacter, nil
	}
	if r.MaxTorsion > 0 && s.l.Description().Genus() == 1 {
		if torsion, err := s.l.TorsionBound(ctx); err != nil {
			return None, err
		} else if torsion > int64(r.MaxTorsion) {
			return LargeTorsion, nil
		}
	}
	if r.Generic && !s.generic() {
		return NotGeneric, nil
	}
	return None, nil
}

// Describe says in words how b breaches r.
func (s *Scope) Describe(b Breach, r *store.Range) string {
	switch b {
	case WrongDegree:
		return fmt.Sprintf("it was trained in degree %v", r.Degrees)
	case NoFinalist:
		return "it was trained only on the best fibres of searches, which it puts in order"
	case NoConductor:
		return "the conductor is unknown"
	case SmallConductor:
		return fmt.Sprintf("it was trained on conductors from %v", r.MinConductor.Big())
	case LargeConductor:
		return fmt.Sprintf("it was trained on conductors up to %v", r.Ceiling(s.l))
	case FewPrimes:
		return fmt.Sprintf("it was trained on %d or more a_p", r.MinPrimes)
	case ShortProduct:
		return fmt.Sprintf("it was trained on the a_p up to N^(1/%v) or further", r.MaxPower)
	case OtherCharacter:
		return fmt.Sprintf("it was trained with the characters %v", r.Characters)
	case LargeTorsion:
		return fmt.Sprintf("it was trained on curves with at most %d torsion points", r.MaxTorsion)
	case NotGeneric:
		return "it was trained without CM, and in genus 2 on Sato-Tate group USp(4)"
	}
	return ""
}
