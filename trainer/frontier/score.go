package frontier

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/engine/serving"
	"github.com/rootnum/rootnum/internal/cputime"
	"github.com/rootnum/rootnum/trainer/dataset"
	"github.com/rootnum/rootnum/trainer/evaluate"
	"github.com/rootnum/rootnum/trainer/report"
)

// chunk is how many curves have their a_p in memory at once.
const chunk = 250

// A score is how a model did on some curves.
type score struct {
	*evaluate.Evaluation
	// took is the mean processor time on one core, from the list of a_p to the answer.
	took time.Duration
	// strict is the confusion matrix with a last column for unknown.
	strict [][]int
}

func (s score) wrong() int {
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
func (s Survey) run(ctx context.Context, title string, examples []dataset.Example, trials ...trial) ([]score, error) {
	if len(trials) == 0 {
		return nil, nil
	}
	slog.Info("measuring", "row", title, "curves", len(examples))
	models, scores := make([]*serving.Model, len(trials)), make([]score, len(trials))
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
			scores[i].took += took / time.Duration(len(examples))
		}
	}
	for _, result := range scores {
		result.Finish()
	}
	return scores, nil
}

func (s score) add(ctx context.Context, model *serving.Model, t trial, ls []*arith.LFunction, examples []dataset.Example) error {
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
		p, err := model.Infer(ctx, list, feature.Given{RootNumber: examples[i].RootNumber, Effort: t.effort}, nil)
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

var scoreHeading = []string{"Curves", "Accuracy", "Wrong", "Unknown", "Calibration error", "Mean ms"}

func (s score) cells(first ...string) []string {
	return append(first, fmt.Sprint(s.Rows), decimals(s.StrictAccuracy), fmt.Sprint(s.wrong()), fmt.Sprint(s.Abstained),
		decimals(s.CalibrationError), milliseconds(s.took))
}

var rankHeading = append(append([]string{"Conductors", "Primes", "Model"}, scoreHeading...), "Matthews")

func (s score) rankCells(conductors, primes string) []string {
	return append(s.cells(conductors, primes, s.Model), decimals(report.Matthews(s.strict)))
}

func decimals(x float64) string { return fmt.Sprintf("%.4f", x) }

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.3g", d.Seconds()*1000) }
