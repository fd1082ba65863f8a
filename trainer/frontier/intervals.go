package frontier

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/arith/rank"
	"github.com/rootnum/rootnum/engine/serving"
	"github.com/rootnum/rootnum/internal/parallel"
	"github.com/rootnum/rootnum/trainer/dataset"
	"github.com/rootnum/rootnum/trainer/dataset/population"
	"github.com/rootnum/rootnum/trainer/report"
)

const intervalModel = "interval-rank"

// An audit holds a model's choices between the bounds against what is found later.
type audit struct {
	curves, open, answered int
	// stated is the number of errors that the probabilities of the answers add up to.
	stated float64
	// wrong answers are known to be so. Of the unchecked ones, the model expects so many to be
	// wrong once it has the later evidence.
	wrong, unchecked int
	expected         float64
}

func (a *audit) add(b audit) {
	*a = audit{a.curves + b.curves, a.open + b.open, a.answered + b.answered, a.stated + b.stated,
		a.wrong + b.wrong, a.unchecked + b.unchecked, a.expected + b.expected}
}

func (a audit) cells(name string) []string {
	return []string{name, fmt.Sprint(a.curves), fmt.Sprint(a.open), fmt.Sprint(a.answered), fmt.Sprintf("%.1f", a.stated),
		fmt.Sprint(a.wrong), fmt.Sprint(a.unchecked), fmt.Sprintf("%.1f", a.expected)}
}

// intervals audits the model on curves larger than those whose gaps it has learnt from. Just
// past them, the L-series can still check every answer. Further on only descent can, so there
// the model is asked early, and the pairing and a longer search check most of what it said.
func (s Survey) intervals(ctx context.Context) (text string, err error) {
	model := s.Engine.Catalog.Models().Named(intervalModel)
	if model == nil {
		return "", errors.New("no model is named " + intervalModel)
	}
	kinds := append([]population.Kind{population.General, population.Torsion, population.LargeTorsion, population.Quotients, population.Twists,
		population.Congruent, population.CubeSums, population.HigherTwists, population.Sieved, population.LargeSha}, population.UnseenByRank()...)
	for _, table := range []struct {
		title                string
		minDigits, maxDigits float64
		steps                []rank.Step
	}{
		{"Choices after the pairing at 10^14 < N <= 10^15, against the L-series", 14, 15, []rank.Step{{Pair: true, Search: 2e6}, {Search: 2e7}}},
		{"Choices before the pairing at 10^18 < N <= 10^30, against descent", 18, 30, []rank.Step{{}, {Pair: true, Search: 2e7}}},
	} {
		var cells [][]string
		var all audit
		for i, kind := range kinds {
			mix := population.Mix{Kinds: []population.Kind{kind}, MinDigits: table.minDigits, MaxDigits: table.maxDigits, Seed: s.Seed<<8 + uint64(i)}
			total, err := auditMix(ctx, model, mix, s.CostlyCurves, table.steps)
			if err != nil {
				return "", fmt.Errorf("%s curves: %w", kind, err)
			}
			cells = append(cells, total.cells(string(kind)))
			all.add(total)
		}
		text += report.Markdown(table.title, []string{"Kind", "Curves", "Open", "Answered", "Errors stated", "Wrong", "Unchecked", "Errors expected there"},
			append(cells, all.cells("all")))
	}
	return text, nil
}

func auditMix(ctx context.Context, model *serving.Model, mix population.Mix, count int, steps []rank.Step) (total audit, err error) {
	curves, err := mix.Draw(ctx, count)
	if err != nil {
		return total, err
	}
	// A sparse kind gives a curve many times.
	met := map[string]bool{}
	curves = slices.DeleteFunc(curves, func(c population.Curve) (again bool) {
		name := c.L.Elliptic().String()
		again, met[name] = met[name], true
		return again
	})
	audits := make([]audit, len(curves))
	err = parallel.For(ctx, len(curves), func(i int) (err error) {
		audits[i], err = auditCurve(ctx, model, curves[i].Example, steps)
		return err
	})
	for _, a := range audits {
		total.add(a)
	}
	return total, err
}

// auditCurve asks the model after the first step, and checks it after the last.
func auditCurve(ctx context.Context, model *serving.Model, example dataset.Example, steps []rank.Step) (a audit, err error) {
	subject, err := population.Study(ctx, example)
	if a.curves = 1; err != nil {
		return a, err
	}
	ask := func(e *rank.Evidence) (serving.Prediction, error) {
		gap, err := e.Gap(ctx)
		if err != nil {
			return serving.Prediction{}, err
		}
		return model.Infer(ctx, e.L, feature.Given{Gap: gap}, nil)
	}
	var (
		last rank.Evidence
		said serving.Prediction
	)
	for last, err = range rank.Unfold(ctx, subject, steps) {
		if err == nil && a.open == 0 && !last.Settled() {
			a.open = 1
			said, err = ask(&last)
		}
		if err != nil || said.Value == nil {
			return a, err
		}
	}
	a.answered, a.stated = 1, 1-float64(slices.Max(said.Probabilities))
	agrees := func(rank int) bool { return rank == *said.Value || said.OrMore && rank > *said.Value }
	truth, err := population.Settle(ctx, &last, population.SeriesDigits+1)
	if err != nil || truth != dataset.UnknownRank {
		if !agrees(truth) {
			a.wrong = 1
		}
		return a, err
	}
	later, err := ask(&last)
	a.unchecked = 1
	for i, probability := range later.Probabilities {
		if !agrees(later.Classes[i]) {
			a.expected += float64(probability)
		}
	}
	return a, err
}
