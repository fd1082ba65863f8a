package search

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
)

// A search gives up once so many fibres have failed to factor, if that is most of those
// tried: the winners would then be the few that happen to factor, and not the best.
const maxUndecided, undecidedPerDecided = 32, 3

// signFilter admits the fibres whose root number is known to be the one wanted.
type signFilter struct {
	engine             *predict.Engine
	wanted, effort     int
	decided, undecided atomic.Int64
}

func (f *signFilter) admit(ctx context.Context, curve *elliptic.Curve) (bool, error) {
	result, err := f.engine.Resolve(ctx, input.Request{Curve: curve.String(), Effort: f.effort})
	switch {
	case err != nil:
		return false, err
	case result.RootNumber != 0:
		f.decided.Add(1)
	case f.undecided.Add(1) >= max(maxUndecided, undecidedPerDecided*f.decided.Load()):
		return false, problem.New(problem.ConductorUnknown,
			"most of the best fibres have an unknown root number, since their discriminants do not factor within the budget; raise the effort, or search without a root number")
	}
	return result.RootNumber == f.wanted, nil
}

func (f *signFilter) notes(found, top int) (notes []string) {
	if f.undecided.Load() > 0 {
		notes = append(notes, fmt.Sprintf("%d fibres were left out because their discriminants did not factor, so their root numbers are unknown", f.undecided.Load()))
	}
	if f.wanted != 0 && found < top {
		notes = append(notes, fmt.Sprintf("only %d of the %d best fibres have root number %d", found, f.decided.Load()+f.undecided.Load(), f.wanted))
	}
	return notes
}
