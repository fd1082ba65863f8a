package scaling

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"

	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/internal/predict"
	"github.com/rootnum/rootnum/internal/store"
	"github.com/rootnum/rootnum/trainer"
	"github.com/rootnum/rootnum/trainer/cache"
	"github.com/rootnum/rootnum/trainer/dataset"
	"github.com/rootnum/rootnum/trainer/report"
)

// Cells returns a recipe for each of the paper's cells on a recipe's data: p up to
// 10^4/2^i for i to 5 in Figure 4's sets, all, 1/2, 1/4 and 1/8 of the a_p in Figure
// 5's, and the whole of a window at N/25. A cell is named NAME-pCOUNT, and a recipe
// of that name in the book takes its place.
func Cells(book configs.Recipes, recipe configs.Recipe) configs.Recipes {
	if strings.HasSuffix(recipe.Name, fmt.Sprint("-p", recipe.Feature.Primes)) {
		return configs.Recipes{recipe}
	}
	var counts []int
	switch all := recipe.Feature.Primes; {
	case recipe.Feature.Kind == feature.Window:
		counts = []int{all}
	case isMedium(recipe.Large.Set):
		for i := 5; i >= 0; i-- {
			counts = append(counts, integer.PrimeCount(10_000>>i))
		}
	default:
		counts = []int{all / 8, all / 4, all / 2, all}
	}
	var cells configs.Recipes
	for _, count := range counts {
		cell := recipe
		cell.Name, cell.Feature.Primes = fmt.Sprint(recipe.Name, "-p", count), count
		if own, err := book.Get(cell.Name); err == nil {
			cell = own
		}
		cells = append(cells, cell)
	}
	return cells
}

func isMedium(set string) bool { return strings.HasPrefix(set, "medium-") }

// Score is a count of right answers.
type Score struct {
	Right int `json:"right"`
	Rows  int `json:"rows"`
}

// Accuracy is the share of the answers that are right.
func (s Score) Accuracy() float64 { return float64(s.Right) / float64(s.Rows) }

// Interval is Wilson's 95% interval for the accuracy.
func (s Score) Interval() [2]float64 { return report.Wilson(s.Right, s.Rows) }

// IsChance reports whether the interval leaves room for guessing.
func (s Score) IsChance() bool { return s.Interval()[0] <= 0.5 }

func scoreOf(m store.Metrics) Score { return Score{m.Confusion[0][0] + m.Confusion[1][1], m.Rows} }

// Result is the outcome of one cell.
type Result struct {
	// Recipe trains the cell's network, which was the best of so many Trials.
	Recipe     configs.Recipe `json:"recipe"`
	Trials     int            `json:"trials"`
	Parameters int            `json:"parameters"`
	Validation Score          `json:"validation"`
	// The rest are on the test curves. Resonance has no rows where it was not run.
	Network   Score `json:"network"`
	Baseline  Score `json:"baseline"`
	Resonance Score `json:"resonance,omitzero"`
}

func (r Result) isWindow() bool { return r.Recipe.Feature.Kind == feature.Window }

func (r Result) maxPrime() uint64 { return integer.NthPrime(r.Recipe.Feature.Primes) }

// Experiment runs cells.
type Experiment struct {
	// Dir keeps journals and finished cells, so that a run can be resumed. Cache is
	// the trainer's, or "".
	Dir, Cache string
	// Resonance, if not nil, is run on the test curves at the given Effort.
	Resonance *predict.Model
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
