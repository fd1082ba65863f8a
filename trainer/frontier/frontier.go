// Package frontier measures how far the resonance models reach.
//
// The models run as they are served, on curves that they were not trained on, and an
// answer of unknown counts as wrong.
package frontier

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/internal/cputime"
	"github.com/rootnum/rootnum/internal/predict"
	"github.com/rootnum/rootnum/trainer/dataset"
	"github.com/rootnum/rootnum/trainer/evaluate"
)

// The models that are measured.
const (
	rootModel   = "resonance-root"
	rankModel   = "resonance-rank"
	signedModel = "resonance-rank-signed"
)

// MaxCurves is about as many fresh curves as the narrowest window holds.
const MaxCurves = 4000

// chunk is how many curves have their a_p in memory at once.
const chunk = 250

// A Survey is one run of the measurements.
type Survey struct {
	Engine *predict.Engine
	// Curves is the size of a row, and CostlyCurves that of one whose curves often
	// take all the effort allowed.
	Curves, CostlyCurves int
	Seed                 uint64
	// Cache is a directory for analytic ranks, or "".
	Cache string
}

// A Score is how a model did on some curves.
type Score struct {
	*evaluate.Evaluation
	// Time is the mean processor time on one core, from the list of a_p to the answer.
	Time time.Duration
	// strict is the confusion matrix with a last column for unknown.
	strict [][]int
}

func (s Score) wrong() int {
	count := s.Rows - s.Abstained
	for class, row := range s.strict {
		count -= row[class]
	}
	return count
}

// A trial gives a model the conductor and the a_p up to a bound, and nothing else.
type trial struct {
	model  string
	effort int
	bound  func(l *arith.LFunction) uint64
}

// run scores each trial on the same examples, whose a_p it computes once.
func (s Survey) run(ctx context.Context, title string, examples []dataset.Example, trials ...trial) ([]Score, error) {
	if len(trials) == 0 {
		return nil, nil
	}
	slog.Info("measuring", "row", title, "curves", len(examples))
	models, scores := make([]*predict.Model, len(trials)), make([]Score, len(trials))
	for i, t := range trials {
		if models[i] = s.Engine.Catalog.Models().Named(t.model); models[i] == nil {
			return nil, fmt.Errorf("no model is named %s", t.model)
		} else if err := models[i].Check(); err != nil {
			return nil, err
		}
		scores[i].Evaluation = evaluate.NewEvaluation(models[i].Card)
		for range len(models[i].Card.Classes) + 1 {
			scores[i].strict = append(scores[i].strict, make([]int, len(models[i].Card.Classes)+1))
		}
	}
	for some := range slices.Chunk(examples, chunk) {
		ls, err := dataset.Prefetch(ctx, some, func(l *arith.LFunction) (most uint64) {
			for _, t := range trials {
				most = max(most, t.bound(l))
			}
			return most
		})
		if err != nil {
			return nil, err
		}
		for i, t := range trials {
			took, err := cputime.OnOneCore(func() error { return scores[i].add(ctx, models[i], t, ls, some) })
			if err != nil {
				return nil, err
			}
			scores[i].Time += took / time.Duration(len(examples))
		}
	}
	for _, score := range scores {
		score.Finish()
	}
	return scores, nil
}

func (s Score) add(ctx context.Context, model *predict.Model, t trial, ls []*arith.LFunction, examples []dataset.Example) error {
	for i, l := range ls {
		class := examples[i].Class(model.Card)
		if class < 0 {
			s.Skipped++
			continue
		}
		ap, err := l.Coefficients(ctx, t.bound(l))
		if err != nil {
			return err
		}
		list, err := arith.FromCoefficients(l.Degree(), l.Conductor(), ap)
		if err != nil {
			return err
		}
		// Only a model whose card lists the root number as an input reads it.
		p, err := model.Infer(ctx, list, feature.Given{RootNumber: examples[i].RootNumber, Effort: t.effort})
		if err != nil {
			return err
		}
		s.Add(p, class)
		answer := len(p.Classes)
		if p.Value != nil {
			answer = slices.Index(p.Classes, *p.Value)
		}
		s.strict[class][answer]++
	}
	return nil
}

// surplus is how many curves to draw so that count of them are in the test part.
func surplus(count int) int { return 11*count/2 + 200 }

func decimals(x float64) string { return fmt.Sprintf("%.4f", x) }

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.3g", d.Seconds()*1000) }
