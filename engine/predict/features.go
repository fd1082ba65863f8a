package predict

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/engine/stream"
)

const (
	// DefaultBins is the paper's B.
	DefaultBins = 64
	// partialSkip is how many bins the paper's partial vector drops.
	partialSkip = 4
)

// Features is the reply to a request for the paper's bins, or for what one model reads.
type Features struct {
	Identity
	Conductor *store.Integer `json:"conductor"`
	Bins      int            `json:"bins,omitempty"`
	Full      []float32      `json:"-"`

	Model   string    `json:"model,omitempty"`
	Version string    `json:"version,omitempty"`
	Inputs  []float32 `json:"features,omitempty"`
}

// MarshalJSON adds "full" and its end, "partial". Each number is formatted only once,
// because that takes about as long as finding its a_p.
func (f *Features) MarshalJSON() ([]byte, error) {
	type fields Features
	head, err := json.Marshal((*fields)(f))
	if err != nil || f.Model != "" {
		return head, err
	}
	text := append(slices.Grow(head[:len(head)-len("}")], 24*len(f.Full)), `,"full":[`...)
	var partial int // where it starts in text
	for i, mean := range f.Full {
		if i > 0 {
			text = append(text, ',')
		}
		if text = strconv.AppendFloat(text, float64(mean), 'f', -1, 32); i < partialSkip {
			partial = len(text)
		}
	}
	tail := bytes.TrimPrefix(text[partial:], []byte(","))
	return append(append(append(text, `],"partial":[`...), tail...), "]}"...), nil
}

// Features is the Job that averages a_p in bins, as the paper's small models read them. If
// the request names a model, it gives what that one's graph reads.
func (e *Engine) Features(ctx context.Context, request input.Request) (plan stream.Plan[*Features], err error) {
	if NamesAModel(request) {
		return e.modelFeatures(ctx, request)
	}
	spec := feature.Spec{Kind: feature.Bins, Bins: cmp.Or(request.Bins, DefaultBins)}
	if err := spec.Validate(); err != nil {
		return plan, problem.New(problem.InvalidRequest, "%v", err)
	}
	return PlanBins(ctx, e, request, spec, func(s *Subject, full []float32) *Features {
		return &Features{Identity: s.Identity, Conductor: (*store.Integer)(s.L.Conductor()), Bins: spec.Bins, Full: full}
	})
}

// PlanBins plans a reply that is made from a request's bins.
func PlanBins[Reply any](ctx context.Context, e *Engine, request input.Request, spec feature.Spec, reply func(*Subject, []float32) Reply) (plan stream.Plan[Reply], err error) {
	s, err := e.Resolve(ctx, request)
	if err != nil {
		return plan, err
	}
	if s.L.Conductor() == nil {
		return plan, problem.New(problem.ConductorUnknown, "bins need the conductor, but %s", whyOpen(s.Open))
	}
	if err := e.checkBins(s.L); err != nil {
		return plan, fmt.Errorf("bins: %w", err)
	}
	return PlanFor(e, s.L, s.L.Conductor().Uint64(), func(ctx context.Context) (none Reply, err error) {
		defer e.Timed("features")()
		bins, err := spec.Compute(ctx, s.L, feature.Given{})
		if err != nil {
			return none, err
		}
		return reply(s, bins), nil
	})
}
