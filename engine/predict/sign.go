package predict

import (
	"context"
	"errors"

	"github.com/rootnum/rootnum/arith/rank"
	"github.com/rootnum/rootnum/arith/reduction"
	"github.com/rootnum/rootnum/arith/resonance"
	"github.com/rootnum/rootnum/engine/store"
)

// predictRootNumber fills in a root number that the evidence left open. Where a curve lacks
// only that, resonance decides alone: it reads further than the models, and guesses less.
func (in *Inquiry) predictRootNumber(ctx context.Context, a *Answer) error {
	v := &a.RootNumber
	if v.Value != nil || in.models == nil || !in.SignIsOpen() {
		return in.predictIfOpen(ctx, store.RootNumber, v, rootNumberFrom)
	}
	defer in.engine.Timed("fit")()
	sign, probability, err := in.PredictSign(ctx, in.Visible.MaxPrime(), resonance.WorkAt(in.request.Effort), in.engine.Gate)
	if err == nil && a.Rank.Value != nil && rank.RootNumberOf(*a.Rank.Value) != sign {
		err = reduction.ErrUnsure // the bounds are the better evidence
	}
	if errors.Is(err, reduction.ErrUnsure) {
		v.Reason += "; and " + err.Error()
		return nil
	} else if err != nil {
		return err
	}
	*v = predicted(sign, probability)
	// The sign may leave one rank between the bounds.
	least := a.Rank.AtLeast
	if rank.RootNumberOf(least) != sign {
		least++
	}
	if most := a.Rank.AtMost; a.Rank.Value == nil && most != nil && least <= *most && *most < least+2 {
		a.Rank.Verdict = predicted(least, probability)
	}
	return nil
}
