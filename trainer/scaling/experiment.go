package scaling

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/serving"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/trainer"
	"github.com/rootnum/rootnum/trainer/cache"
	"github.com/rootnum/rootnum/trainer/dataset"
)

// Experiment runs cells.
type Experiment struct {
	// Dir keeps journals and finished cells, so that a run can be resumed. Cache is
	// the trainer's, or "".
	Dir, Cache string
	// Resonance, if not nil, is run on the test curves at the given Effort.
	Resonance *serving.Model
	Effort    int
}

// Run returns the result of a cell, doing only the work that Dir does not hold.
func (e Experiment) Run(ctx context.Context, cell configs.Recipe) (Result, error) {
	result, err := cache.Get(ctx, e.Dir, cell.Name, cell, func() (Result, error) { return e.train(ctx, cell) })
	if err == nil && e.Resonance != nil && !result.isWindow() {
		inputs := []any{cell.Large.Set, cell.Large.Curves, cell.Feature, e.Resonance.Card.Version, e.Effort}
		result.Resonance, err = cache.Get(ctx, e.Dir, cell.Name+"-resonance", inputs, func() (Score, error) {
			return e.scoreResonance(ctx, cell)
		})
	}
	if err != nil {
		return result, fmt.Errorf("%s: %w", cell.Name, err)
	}
	return result, nil
}

func (e Experiment) train(ctx context.Context, cell configs.Recipe) (Result, error) {
	source := trainer.Source{Cache: e.Cache}
	tuned, err := trainer.Tune(ctx, cell, source, filepath.Join(e.Dir, cell.Name))
	if err != nil {
		return Result{}, err
	}
	candidate, err := trainer.Build(ctx, tuned.Recipe, source)
	if err != nil {
		return Result{}, err
	}
	card := &candidate.Card
	result := Result{
		Recipe: tuned.Recipe, Trials: len(tuned.Trials), Parameters: card.Parameters,
		Validation: scoreOf(card.Metrics[store.Validation]), Network: scoreOf(card.Metrics[store.Test]),
	}
	sums := candidate.Data.Parts
	if !result.isWindow() {
		if sums, err = e.nagaoSums(ctx, cell, *card); err != nil {
			return Result{}, err
		}
	}
	result.Baseline = fitInterval(totals(sums[dataset.Train])).score(totals(sums[dataset.Test]))
	candidate.DropCheckpoint()
	slog.Info("cell finished", "cell", cell.Name, "network", float32(result.Network.Accuracy()), "baseline", float32(result.Baseline.Accuracy()))
	return result, nil
}
