package predict

import (
	"cmp"
	"context"
	"fmt"

	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/internal/input"
	"github.com/rootnum/rootnum/internal/store"
)

const (
	// DefaultBins is the paper's B.
	DefaultBins = 64
	// partialSkip is how many bins the paper's partial vector drops.
	partialSkip = 4
)

// Features is the Job that averages a_p in bins, as the paper's small models read them.
func (e *Engine) Features(ctx context.Context, request input.Request) (plan Plan[*Features], err error) {
	spec := feature.Spec{Kind: feature.Bins, Bins: cmp.Or(request.Bins, DefaultBins)}
	if err := spec.Validate(); err != nil {
		return plan, Problemf(InvalidRequest, "%v", err)
	}
	return planBins(ctx, e, request, spec, func(s *Subject, full []float32) *Features {
		return &Features{s.Identity, (*store.Integer)(s.L.Conductor()), spec.Bins, full}
	})
}

// planBins plans a reply that is made from a request's bins.
func planBins[Reply any](ctx context.Context, e *Engine, request input.Request, spec feature.Spec, reply func(*Subject, []float32) Reply) (plan Plan[Reply], err error) {
	s, err := e.Resolve(ctx, request)
	if err != nil {
		return plan, err
	}
	if s.L.Conductor() == nil {
		return plan, Problemf(ConductorUnknown, "bins need the conductor, but %s", s.RootNumber.Reason)
	}
	if err := e.checkBins(s.L); err != nil {
		return plan, fmt.Errorf("bins: %w", err)
	}
	conductor := s.L.Conductor().Uint64()
	return Plan[Reply]{s.L, conductor, func(ctx context.Context) (none Reply, err error) {
		if err := e.computeTraces(ctx, s.L, conductor); err != nil {
			return none, err
		}
		defer e.timed("features")()
		bins, err := spec.Compute(ctx, s.L, feature.Given{})
		if err != nil {
			return none, err
		}
		return reply(s, bins), nil
	}}, nil
}
