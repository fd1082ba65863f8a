package predict

import (
	"context"
	"slices"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/arith/rank"
	"github.com/rootnum/rootnum/arith/reduction"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/serving"
)

func readsGap(m *serving.Model) bool { return m.Card.Feature.Kind == feature.Interval }

// noteGap keeps what the evidence leaves open, if a model may read it.
func (in *Inquiry) noteGap(ctx context.Context, e *rank.Evidence) (err error) {
	if in.models != nil && !e.Settled() || slices.ContainsFunc(in.listed, readsGap) {
		in.given.Gap, err = e.Gap(ctx)
	}
	return err
}

// noChoice says why a model that chooses between the bounds is out of range, or is "".
func noChoice(gap *rank.Gap) string {
	switch {
	case gap.IsOpen():
		return ""
	case gap.AtLeast == gap.AtMost:
		return "it chooses between the bounds on the rank, and they meet"
	}
	return "it was trained on what a descent leaves open, and none has run"
}

// Gap returns what all the evidence but the L-series leaves open at an effort, so that a model
// can be scored on curves of any size. It is nil if l has no elliptic curve that can be studied.
func (e *Engine) Gap(ctx context.Context, l *arith.LFunction, effort int) (*rank.Gap, error) {
	if l.Elliptic() == nil {
		return nil, nil
	}
	request := &input.Request{Effort: effort}
	subject, err := reduction.Study(ctx, l, e.reductionOptions(request))
	if err != nil {
		return nil, err
	}
	options := e.rankOptions(request)
	options.Series = 0
	evidence, err := rank.Narrow(ctx, subject, options)
	if err != nil {
		return nil, err
	}
	return evidence.Gap(ctx)
}
