package trainer

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/trainer/dataset"
	"github.com/rootnum/rootnum/trainer/dataset/gaps"
	"github.com/rootnum/rootnum/trainer/nn"
)

// intervalArchitecture is a small dense network that chooses between the bounds on a rank.
// Package gaps says how its rows avoid the bias of which curves can be settled.
type intervalArchitecture struct{}

func (intervalArchitecture) design(recipe configs.Recipe) (design, error) {
	if recipe.Feature.Kind != feature.Interval || store.Task(recipe.Task) != store.Rank {
		return design{}, errors.New("feature.kind must be interval, and the task rank")
	}
	return denseDesign("interval", recipe.Interval, store.Card{Classes: []int{0, 2, 4}, OpenEnded: true,
		Summary: "How far an elliptic curve's rank is above its lower bound, from descent, the search, the BSD formula and a short Euler product"})
}

func (intervalArchitecture) data(ctx context.Context, recipe configs.Recipe, card *store.Card, source Source) (Data, error) {
	data, sources := builtinIntervalData(), gaps.Builtin(recipe.Interval.Curves)
	if source.Examples != nil {
		data, sources = ownData(source.Examples), []gaps.Source{gaps.Own(source.Examples, source.Digest)}
	}
	data.Range.Degrees, data.Range.MaxPower = []int{2, 3}, gaps.MaxPower
	data.Others = map[string]nn.Rows{}
	score := func(name string, rows nn.Rows) {
		if rows.Len() > 0 {
			data.Others[name] = rows
		}
	}
	seen := gaps.NewRows(recipe.Feature)
	for _, s := range sources {
		rows, err := s.Tabulate(ctx, recipe.Feature, source.Cache)
		if err != nil {
			return Data{}, fmt.Errorf("%s curves: %w", s.Name, err)
		}
		if s.Unseen {
			all, _ := rows.All.Rows(card)
			score(s.Name, all)
		} else {
			seen.Extend(rows)
		}
	}
	data.Parts = dataset.Split(seen.All.Rows(card))
	score("test-deepest", dataset.Split(seen.Deepest.Rows(card))[dataset.Test])
	return data, nil
}

func builtinIntervalData() Data {
	return Data{
		Range: store.Range{MaxConductor: (*store.Integer)(integer.Power(big.NewInt(10), gaps.MaxDigits))},
		Source: "elliptic curves drawn with N from 10^9 to 10^14 (general, twists, CM, torsion, quotients, sieved, with large Sha, and forced " +
			"through points), each seen after descents and searches of several depths, through the primes up to a random root of N; and " +
			"curves of high rank up to 10^30, where the inputs all but rule out the lower end. No input grows with N, which carries the rest over",
		Labels: "rootnum's own: descent and points where the bounds meet, and up to N = 10^14 the L-series for all other curves",
	}
}
