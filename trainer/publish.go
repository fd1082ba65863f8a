package trainer

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/onnx/ort"
	"github.com/rootnum/rootnum/trainer/dataset"
	"github.com/rootnum/rootnum/trainer/nn"
	"github.com/rootnum/rootnum/trainer/report"
)

const (
	// maxGap is how far a served probability may be from the trainer's.
	maxGap = 1e-5
	// maxRecurrentGap takes its place for a single row of a recurrent network, where
	// many float32 steps amplify rounding. The mean is still held to maxGap.
	maxRecurrentGap = 2e-4
)

// Parity is the gap between ONNX Runtime's probabilities and the trainer's, taking
// the largest gap in each holdout row.
type Parity struct {
	Worst      float64 `json:"worst"`
	WorstLimit float64 `json:"worst_limit"`
	Mean       float64 `json:"mean"`
	MeanLimit  float64 `json:"mean_limit"`
}

func (c *Candidate) parity(served, trained []float32) *Parity {
	parity, classes := &Parity{WorstLimit: maxGap, MeanLimit: maxGap}, len(c.Card.Classes)
	if c.recurrent {
		parity.WorstLimit = maxRecurrentGap
	}
	for first := 0; first < len(served); first += classes {
		gap := 0.0
		for i := first; i < first+classes; i++ {
			gap = max(gap, math.Abs(float64(served[i]-trained[i])))
		}
		parity.Worst = max(parity.Worst, gap)
		parity.Mean += gap / float64(len(served)/classes)
	}
	return parity
}

// publish stores the candidate, and promotes it if it passes both gates.
func (t Trainer) publish(ctx context.Context, c *Candidate, result *Result) error {
	holdout := c.Data.Parts[dataset.Holdout]
	served, contender, err := serve(ctx, c.Model, holdout)
	if err != nil {
		return err
	}
	trained, err := c.network.Probabilities(ctx, holdout)
	if err != nil {
		return err
	}
	parity := c.parity(served, trained)
	result.Parity, result.Candidate, result.Metrics = parity, contender, c.Card.Metrics
	if err := t.Store.Publish(c.Model); err != nil {
		return err
	}
	if !(parity.Worst <= parity.WorstLimit && parity.Mean <= parity.MeanLimit) {
		result.Outcome = Rejected
		result.Reason = fmt.Sprintf("ONNX Runtime differs from the trainer by %.2g at worst, and %.2g on average", parity.Worst, parity.Mean)
		return nil
	}
	for {
		// Another job may promote while we compare; its version is then the one to beat.
		if err := t.promoteIfNoWorse(ctx, c, result); !errors.Is(err, store.ErrSuperseded) {
			return err
		}
	}
}

// promoteIfNoWorse compares the candidate with the model that serves, if there is one.
func (t Trainer) promoteIfNoWorse(ctx context.Context, c *Candidate, result *Result) error {
	name, version := c.Card.Name, c.Card.Version
	result.Outcome = Promoted
	if t.Force {
		return t.Store.Promote(name, version)
	}
	incumbent, latest, err := t.Store.Serving(name)
	if err != nil {
		return err
	}
	if incumbent == nil {
		return t.Store.Replace(name, latest, version)
	}
	holdout, err := c.holdoutFor(ctx, &incumbent.Card)
	if err == nil {
		_, result.Incumbent, err = serve(ctx, incumbent, holdout)
	}
	if err != nil {
		return fmt.Errorf("scoring the version in service (--force replaces it unseen): %w", err)
	}
	ours, theirs := result.Candidate, result.Incumbent
	if why := whyNotPromote(ours, theirs, c.Data.LFunctions(dataset.Holdout)); why != "" && theirs.Version != version {
		result.Outcome = Rejected
		result.Reason = fmt.Sprintf("%s: accuracy %.4f on %d holdout rows, against %.4f for version %s",
			why, ours.Holdout.Accuracy, ours.Holdout.Rows, theirs.Holdout.Accuracy, theirs.Version)
		return nil
	}
	return t.Store.Replace(name, latest, version)
}

// holdoutFor returns the candidate's holdout as another version of the model reads it.
func (c *Candidate) holdoutFor(ctx context.Context, other *store.Card) (nn.Rows, error) {
	if other.Task != c.Card.Task || !slices.Equal(other.Classes, c.Card.Classes) {
		return nil, errors.New("it answers another question")
	}
	if reflect.DeepEqual(other.Feature, c.Card.Feature) {
		return c.Data.Parts[dataset.Holdout], nil
	}
	recipe := c.recipe
	recipe.Feature = other.Feature
	data, err := architectureNamed[recipe.Architecture].data(ctx, recipe, other, c.source)
	return data.Parts[dataset.Holdout], err
}

// serve runs a model's graph in ONNX Runtime, and returns its probabilities and score.
func serve(ctx context.Context, model *store.Model, rows nn.Rows) ([]float32, *Contender, error) {
	classes := len(model.Card.Classes)
	session, err := ort.NewSession(model.ONNX, rows.Width(), classes)
	if err != nil {
		return nil, nil, err
	}
	var all []float32
	var right []bool
	tally := report.NewTally(classes)
	for chunk := range nn.Chunks(rows) {
		probabilities, err := session.Run(chunk.Features)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return nil, nil, err
		}
		if slices.ContainsFunc(probabilities, func(p float32) bool { return !(p >= 0 && p <= 1) }) {
			return nil, nil, errors.New("the model gives values that are not probabilities")
		}
		tally.Add(probabilities, chunk.Classes...)
		all = append(all, probabilities...)
		for i, truth := range chunk.Classes {
			row := probabilities[i*classes:][:classes]
			right = append(right, slices.Index(row, slices.Max(row)) == truth)
		}
	}
	return all, &Contender{model.Card.Version, tally.Metrics(), right}, nil
}
