package population

import (
	"context"
	"errors"

	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/internal/parallel"
	"github.com/rootnum/rootnum/trainer/cache"
	"github.com/rootnum/rootnum/trainer/dataset"
)

// LabelRanks gives elliptic curves of known root number their numerical analytic ranks,
// which cost about sqrt(N) each and are kept in the cache directory, if there is one.
// A rank stays unknown if the L-series cannot decide it.
func LabelRanks(ctx context.Context, examples []dataset.Example, cacheDir string) error {
	ranks, err := cache.Get(ctx, cacheDir, "ranks", models(examples), func() ([]int, error) {
		ranks := make([]int, len(examples))
		return ranks, parallel.For(ctx, len(examples), func(i int) error {
			result, err := analytic.Rank(ctx, dataset.Disposable(examples[i].L), examples[i].RootNumber, analytic.DefaultBudget)
			if ranks[i] = result.Rank; errors.Is(err, analytic.ErrUndecided) {
				ranks[i], err = dataset.UnknownRank, nil
			}
			return err
		})
	})
	if err != nil {
		return err
	}
	for i, rank := range ranks {
		examples[i].Rank = rank
	}
	return nil
}

func models(examples []dataset.Example) []string {
	models := make([]string, len(examples))
	for i, example := range examples {
		models[i] = example.L.Elliptic().String()
	}
	return models
}

// Examples drops the curves' kinds.
func Examples(curves []Curve) []dataset.Example {
	examples := make([]dataset.Example, len(curves))
	for i, c := range curves {
		examples[i] = c.Example
	}
	return examples
}
