package population

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/rank"
	"github.com/rootnum/rootnum/arith/reduction"
	"github.com/rootnum/rootnum/internal/parallel"
	"github.com/rootnum/rootnum/trainer/cache"
	"github.com/rootnum/rootnum/trainer/dataset"
)

const (
	// HighRank is the rank from which a lower bound is label enough.
	HighRank = 5
	// SeriesDigits is as far as the L-series labels what descent leaves open, at up to a second
	// for a curve. So up to there nearly every curve has a label, whatever its rank.
	SeriesDigits = 14
	// seriesBudget allows some longer looks at that size.
	seriesBudget = 8 * analytic.DefaultBudget
)

// labelSteps cost a curve that stays open some 20 ms.
var labelSteps = []rank.Step{{Search: 3e5}, {Pair: true, Search: 2e7}}

// Study gives an elliptic curve's example, with a handle of its own on the a_p, to package rank.
func Study(ctx context.Context, e dataset.Example) (reduction.Result, error) {
	return reduction.Study(ctx, dataset.Disposable(e.L).Base(), reduction.Options{Factoring: integer.DefaultBudget})
}

// Settle returns the rank that descent has found or, up to N = 10^digits, that the L-series
// finds in the gap that is left. Otherwise it is dataset.UnknownRank.
func Settle(ctx context.Context, e *rank.Evidence, digits float64) (int, error) {
	if e.Settled() {
		return e.AtLeast.Rank, nil
	} else if e.L.LogConductor() > digits*math.Ln10 {
		return dataset.UnknownRank, nil
	}
	gap, err := e.Gap(ctx)
	if err != nil {
		return 0, err
	}
	given := analytic.Given{RootNumber: e.RootNumber, AtLeast: gap.AtLeast, CentralUnit: func() float64 { return math.Exp(gap.LogUnit(0)) }}
	found, err := analytic.RankGiven(ctx, e.L, given, seriesBudget)
	if errors.Is(err, analytic.ErrUndecided) {
		return dataset.UnknownRank, nil
	} else if err == nil && !e.Holds(found.Rank) {
		err = errors.New("the L-series contradicts descent on " + e.Global.Minimal.String())
	}
	return found.Rank, err
}

// Descend returns what a descent, with a search of some milliseconds, shows of an example's rank.
func Descend(ctx context.Context, e dataset.Example) (last rank.Evidence, err error) {
	subject, err := Study(ctx, e)
	if err != nil {
		return last, err
	}
	for last, err = range rank.Unfold(ctx, subject, labelSteps) {
		if err != nil {
			break
		}
	}
	return last, err
}

// A Guess gives a rank within the bounds where neither descent nor the L-series can.
type Guess struct {
	// Version is all that Rank depends on, for the cache.
	Version string
	Rank    func(context.Context, *rank.Evidence, *rand.Rand) (int, error)
}

// LabelByDescent gives elliptic curves the ranks that [Descend] and [Settle] find, or a lower
// bound from HighRank on, and keeps them in the cache directory, if there is one.
//
// The curves left without are no random sample: they have large generators or a large Sha.
// If there is a guess, it labels those of the training part, so that a model still meets them.
func LabelByDescent(ctx context.Context, examples []dataset.Example, guess Guess, cacheDir string) error {
	labels, err := cache.Get(ctx, cacheDir, "descents", []any{models(examples), guess.Version}, func() ([]dataset.Label, error) {
		labels := make([]dataset.Label, len(examples))
		return labels, parallel.For(ctx, len(examples), func(i int) (err error) {
			labels[i], err = labelByDescent(ctx, examples[i], guess)
			return err
		})
	})
	for i, label := range labels {
		examples[i].Label = label
	}
	return err
}

func labelByDescent(ctx context.Context, example dataset.Example, guess Guess) (dataset.Label, error) {
	label := example.Label
	e, err := Descend(ctx, example)
	if err != nil {
		return label, err
	}
	if !e.Settled() && e.AtLeast.Rank >= HighRank {
		label.Rank, label.AtLeast = e.AtLeast.Rank, true
		return label, nil
	}
	if label.Rank, err = Settle(ctx, &e, SeriesDigits); err != nil || label.Rank != dataset.UnknownRank || guess.Rank == nil {
		return label, err
	}
	key, err := dataset.Key(ctx, e.L)
	if err == nil && dataset.PartOf(key) == dataset.Train {
		label.Rank, err = guess.Rank(ctx, &e, rand.New(rand.NewPCG(key, 2)))
	}
	return label, err
}
