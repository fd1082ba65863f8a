package finalists

import (
	"context"
	"log/slog"
	"math"
	"math/big"
	"slices"

	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/arith/rank"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/trainer/cache"
	"github.com/rootnum/rootnum/trainer/dataset"
)

// Labelled holds the rows of some searches.
type Labelled struct {
	dataset.Table
	// LogConductors has each row's bound by [feature.SizeOf].
	LogConductors []float64
	// Open counts the rows that are labelled by their upper bound, and Lost the fibres that have none.
	Open, Lost int
}

// Tabulate returns a row for each of the top fibres of each search.
func Tabulate(ctx context.Context, searches []Search, top int, spec feature.Spec, cacheDir string) (*Labelled, error) {
	all := &Labelled{Table: dataset.Table{Width: spec.Size()}}
	for i, s := range searches {
		rows, err := cache.Get(ctx, cacheDir, "finalist-rows", []any{s, top, spec, spec.Kind.Version(), labelsVersion}, func() (*Labelled, error) {
			slog.Info("labelling", "search", i+1, "of", len(searches), "family", s.Family)
			return s.tabulate(ctx, top, spec, cacheDir)
		})
		if err != nil {
			return nil, err
		}
		all.Extend(&rows.Table)
		all.LogConductors, all.Open, all.Lost = append(all.LogConductors, rows.LogConductors...), all.Open+rows.Open, all.Lost+rows.Lost
	}
	return all, nil
}

func (s Search) tabulate(ctx context.Context, top int, spec feature.Spec, cacheDir string) (*Labelled, error) {
	family, err := notation.ParseFamily(s.Family)
	if err != nil {
		return nil, err
	}
	fibres, err := s.best(ctx, family, top, cacheDir)
	if err != nil {
		return nil, err
	}
	var (
		rows     Labelled
		ts       []*big.Rat
		examples []dataset.Example
	)
	for _, f := range fibres {
		if f.AtMost == rank.Infinite {
			rows.Lost++
			continue
		} else if f.AtLeast < f.AtMost {
			rows.Open++
		}
		ts, examples = append(ts, f.T), append(examples, dataset.Example{Label: dataset.Label{Rank: f.AtMost}})
	}
	ls, err := LFunctions(family, ts)
	if err != nil {
		return nil, err
	}
	for i, l := range ls {
		examples[i].L, rows.LogConductors = l, append(rows.LogConductors, feature.SizeOf(l.Elliptic(), spec.Bound).LogConductor)
	}
	table, err := dataset.Tabulate(ctx, spec, examples)
	if err != nil {
		return nil, err
	}
	rows.Table = *table
	return &rows, nil
}

// Range ends at a power of ten that a fiftieth of the rows pass, so that the model has seen
// curves on both sides of its limit.
func (l *Labelled) Range() store.Range {
	covered := store.Range{Degrees: []int{2}, MaxFamilyRank: maxFamilyRank}
	if sizes := slices.Sorted(slices.Values(l.LogConductors)); len(sizes) > 0 {
		covered.MaxConductor = (*store.Integer)(integer.Power(big.NewInt(10), int(sizes[len(sizes)*49/50]/math.Ln10)))
	}
	return covered
}
