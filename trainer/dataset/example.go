package dataset

import (
	"context"
	"fmt"
	"slices"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/engine/store"
)

// UnknownRank is the Rank of a label that has none.
const UnknownRank = -1

// Label is what is true of an L-function.
type Label struct {
	// RootNumber is 0 when it is not known.
	RootNumber, Rank int
	// AtLeast marks a Rank that is only a lower bound.
	AtLeast bool
}

// RankLabel returns the label of an L-function of known analytic rank.
func RankLabel(rank int) Label { return Label{RootNumber: 1 - rank%2*2, Rank: rank} }

// Class returns the index of the card's class that the label falls in, or -1 if
// the label is not known or the model has no class for it.
func (l Label) Class(card *store.Card) int {
	if card.Task == store.RootNumber {
		return slices.Index(card.Classes, l.RootNumber)
	}
	if last := len(card.Classes) - 1; card.OpenEnded && l.Rank >= card.Classes[last] {
		return last
	} else if l.AtLeast {
		return -1
	}
	return slices.Index(card.Classes, l.Rank)
}

// Example is a labelled L-function.
type Example struct {
	L *arith.LFunction
	Label
}

// RangeOf returns the degrees, characters and conductors that the examples cover.
// A few curves with CM among them teach a model little, so the range is generic.
func RangeOf(examples []Example) store.Range {
	covered := store.Range{Generic: true}
	for _, example := range examples {
		l := example.L
		if !slices.Contains(covered.Degrees, l.Degree()) {
			covered.Degrees = append(covered.Degrees, l.Degree())
		}
		if d := l.Character().Discriminant(); d != 0 && !slices.Contains(covered.Characters, d) {
			covered.Characters = append(covered.Characters, d)
		}
		if n := l.Conductor(); n != nil {
			if covered.MinConductor == nil || n.Cmp(covered.MinConductor.Big()) < 0 {
				covered.MinConductor = (*store.Integer)(n)
			}
			if covered.MaxConductor == nil || n.Cmp(covered.MaxConductor.Big()) > 0 {
				covered.MaxConductor = (*store.Integer)(n)
			}
		}
	}
	slices.Sort(covered.Degrees)
	slices.Sort(covered.Characters)
	return covered
}

// Disposable returns a second handle on an elliptic curve's L-function, so that
// its a_p are not remembered for as long as the example is.
func Disposable(l *arith.LFunction) *arith.LFunction {
	if l.Elliptic() == nil {
		return l
	}
	fresh := arith.Elliptic(l.Elliptic(), l.Base().Conductor()).Truncate(l.MaxPrime())
	if product, err := fresh.Times(l.Character()); err == nil {
		return product
	}
	return fresh
}

// Prefetch returns disposable handles on the examples that hold their a_p, each up
// to its bound. Together these are computed far faster than one by one.
func Prefetch(ctx context.Context, examples []Example, bound func(*arith.LFunction) uint64) ([]*arith.LFunction, error) {
	ls, bounds := make([]*arith.LFunction, len(examples)), make([]uint64, len(examples))
	for i, example := range examples {
		ls[i], bounds[i] = Disposable(example.L), bound(example.L)
	}
	return ls, arith.Prefetch(ctx, ls, bounds)
}

// UpTo returns a bound on the primes that is the same for every L-function.
func UpTo(bound uint64) func(*arith.LFunction) uint64 {
	return func(*arith.LFunction) uint64 { return bound }
}

// OfDegree returns the examples of one degree. Where a list has none of degree 3,
// its elliptic curves are multiplied by the paper's character.
func OfDegree(examples []Example, degree int) ([]Example, error) {
	kept := slices.DeleteFunc(slices.Clone(examples), func(e Example) bool { return e.L.Degree() != degree })
	if degree == 3 && len(kept) == 0 {
		kept, _ = OfDegree(examples, 2)
		if err := timesPaperCharacter(kept); err != nil {
			return nil, err
		}
	}
	if len(kept) == 0 {
		return nil, fmt.Errorf("the data has no L-function of degree %d", degree)
	}
	return kept, nil
}
