package predict

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/genus2"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/problem"
)

// Engine answers requests. It is safe for concurrent use.
type Engine struct {
	// Catalog is needed only to predict.
	Catalog   *Catalog
	Factoring integer.Budget
	Analytic  analytic.Budget
	// MaxPrime bounds the primes of a sum or feature, and MaxTraces the a_p in a reply.
	MaxPrime  uint64
	MaxTraces int
	// Observe, if set, is told how long each stage of an answer took.
	Observe func(stage string, took time.Duration)
}

// NewEngine returns an engine whose only limits are those of the arithmetic.
func NewEngine(catalog *Catalog, budget configs.Budget) *Engine {
	return &Engine{
		Catalog:   catalog,
		Factoring: integer.Budget(budget.Factoring * float64(integer.DefaultBudget)),
		Analytic:  analytic.Budget(budget.Analytic * float64(analytic.DefaultBudget)),
		MaxPrime:  arith.MaxPrefix,
		MaxTraces: 1 << 28,
	}
}

// A Job is one of an Engine's methods Predict, Traces, Features and Score. It
// stops before any a_p are computed, so that a stream can get those of many
// curves at once.
type Job[Reply any] func(ctx context.Context, request input.Request) (Plan[Reply], error)

// Plan is the rest of a Job.
type Plan[Reply any] struct {
	// l will be asked for its a_p up to maxPrime.
	l        *arith.LFunction
	maxPrime uint64
	finish   func(ctx context.Context) (Reply, error)
}

// Do runs a job on one request.
func Do[Reply any](ctx context.Context, job Job[Reply], request input.Request) (reply Reply, err error) {
	plan, err := job(ctx, request)
	if err != nil {
		return reply, err
	}
	return plan.finish(ctx)
}

// WithDefaults returns job with the options of defaults for requests that lack them.
func WithDefaults[Reply any](job Job[Reply], defaults input.Request) Job[Reply] {
	return func(ctx context.Context, r input.Request) (Plan[Reply], error) {
		r.MinPrime, r.MaxPrime = cmp.Or(r.MinPrime, defaults.MinPrime), cmp.Or(r.MaxPrime, defaults.MaxPrime)
		r.Effort, r.Bins = cmp.Or(r.Effort, defaults.Effort), cmp.Or(r.Bins, defaults.Bins)
		r.Character, r.Conductor = cmp.Or(r.Character, defaults.Character), cmp.Or(r.Conductor, defaults.Conductor)
		r.BadPrimes = append(slices.Clip(r.BadPrimes), defaults.BadPrimes...)
		if len(r.Models) == 0 {
			r.Models = defaults.Models
		}
		if len(r.Sums) == 0 {
			r.Sums = defaults.Sums
		}
		return job(ctx, r)
	}
}

// timed starts a stage, and returns the call that ends it.
func (e *Engine) timed(stage string) func() {
	if e.Observe == nil {
		return func() {}
	}
	start := time.Now()
	return func() { e.Observe(stage, time.Since(start)) }
}

// primeLimit is the largest bound on p that a request about l may reach.
func (e *Engine) primeLimit(l *arith.LFunction) uint64 {
	if l.Genus2() == nil {
		return e.MaxPrime
	}
	// Each a_p of genus 2 costs about p steps, so equal work ends far sooner.
	return min(e.MaxPrime, uint64(64*math.Sqrt(float64(e.MaxPrime))), genus2.MaxPrime)
}

// checkBins says why the a_p of l cannot be had up to its conductor.
func (e *Engine) checkBins(l *arith.LFunction) error {
	n, limit := l.Conductor(), e.primeLimit(l)
	if !n.IsUint64() || n.Uint64() > limit {
		return problem.New(problem.LimitExceeded, "a_p are needed up to the conductor, %v, and the limit is %d", n, limit)
	}
	return l.Require(n.Uint64())
}

// checkMaxPrime refuses a bound on p that is past the limit for l.
func (e *Engine) checkMaxPrime(l *arith.LFunction, maxPrime uint64) error {
	if limit := e.primeLimit(l); maxPrime > limit {
		return problem.New(problem.LimitExceeded, "max_prime is %d, and the limit in degree %d is %d", maxPrime, l.Degree(), limit)
	}
	return nil
}
