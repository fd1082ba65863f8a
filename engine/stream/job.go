// Package stream runs a job on one request, or over a file, in order, on all cores and in
// constant memory.
package stream

import (
	"context"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/engine/input"
)

// A Job answers a request. It stops before any a_p are computed, so that a stream can
// get those of many curves at once.
type Job[Reply any] func(ctx context.Context, request input.Request) (Plan[Reply], error)

// Plan is the rest of a Job.
type Plan[Reply any] struct {
	// L, if set, will be asked for its a_p up to MaxPrime.
	L        *arith.LFunction
	MaxPrime uint64
	Finish   func(ctx context.Context) (Reply, error)
}

// Do runs a job on one request.
func Do[Reply any](ctx context.Context, job Job[Reply], request input.Request) (reply Reply, err error) {
	plan, err := job(ctx, request)
	if err != nil {
		return reply, err
	}
	return plan.Finish(ctx)
}

// WithDefaults returns job with the options of defaults for requests that lack them.
func WithDefaults[Reply any](job Job[Reply], defaults input.Request) Job[Reply] {
	return func(ctx context.Context, r input.Request) (Plan[Reply], error) {
		r.Inherit(&defaults)
		return job(ctx, r)
	}
}
