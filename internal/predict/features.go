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
	s, err := e.Resolve(ctx, request)
	if err != nil {
		return plan, err
	}
	conductor := s.L.Conductor()
	if conductor == nil {
		return plan, Problemf(ConductorUnknown, "bins need the conductor, but %s", s.RootNumber.Reason)
	}
	if err := e.checkBins(s.L); err != nil {
		return plan, fmt.Errorf("bins: %w", err)
	}
	return Plan[*Features]{s.L, conductor.Uint64(), func(ctx context.Context) (*Features, error) {
		if err := e.computeTraces(ctx, s.L, conductor.Uint64()); err != nil {
			return nil, err
		}
		defer e.timed("features")()
		full, err := spec.Compute(ctx, s.L, feature.Given{})
		if err != nil {
			return nil, err
		}
		return &Features{s.Identity, (*store.Integer)(conductor), spec.Bins, full, full[min(partialSkip, len(full)):]}, nil
	}}, nil
}
