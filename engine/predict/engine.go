package predict

import (
	"context"
	"math"
	"time"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/serving"
	"github.com/rootnum/rootnum/engine/stream"
)

// Engine answers requests. It is safe for concurrent use.
type Engine struct {
	// Catalog is needed only to predict.
	Catalog   *serving.Catalog
	Factoring integer.Budget
	Analytic  analytic.Budget
	// RankScale multiplies the budgets of descent, points and the explicit formula.
	RankScale float64
	// MaxPrime bounds the primes of a sum or feature, and MaxTraces the a_p in a reply.
	MaxPrime  uint64
	MaxTraces int
	// Gate is passed before long work. A server sets it on a copy of its engine.
	Gate arith.Gate
	// Observe, if set, is told how long each stage of an answer took.
	Observe func(stage string, took time.Duration)
}

// NewEngine returns an engine whose only limits are those of the arithmetic.
func NewEngine(catalog *serving.Catalog, budget configs.Budget) *Engine {
	return &Engine{
		Catalog:   catalog,
		Factoring: integer.Budget(budget.Factoring * float64(integer.DefaultBudget)),
		Analytic:  analytic.Budget(budget.Analytic * float64(analytic.DefaultBudget)),
		RankScale: budget.Analytic,
		MaxPrime:  math.MaxInt64,
		MaxTraces: 1 << 28,
	}
}

// Timed starts a stage, and returns the call that ends it.
func (e *Engine) Timed(stage string) func() {
	if e.Observe == nil {
		return func() {}
	}
	start := time.Now()
	return func() { e.Observe(stage, time.Since(start)) }
}

// PrimeLimit is the largest bound on p that a request about l may reach.
func (e *Engine) PrimeLimit(l *arith.LFunction) uint64 { return l.Cost().Reach(e.MaxPrime) }

// PlanFor plans a reply that reads the a_p of l up to maxPrime, and gets them at once.
func PlanFor[Reply any](e *Engine, l *arith.LFunction, maxPrime uint64, finish func(context.Context) (Reply, error)) (stream.Plan[Reply], error) {
	return stream.Plan[Reply]{L: l, MaxPrime: maxPrime, Finish: func(ctx context.Context) (none Reply, err error) {
		done := e.Timed("traces")
		err = l.Prefetch(ctx, maxPrime)
		if done(); err != nil {
			return none, err
		}
		return finish(ctx)
	}}, e.Gate.PassForPrimes(l, maxPrime)
}

// checkBins says why the a_p of l cannot be had up to its conductor.
func (e *Engine) checkBins(l *arith.LFunction) error {
	n, limit := l.Conductor(), e.PrimeLimit(l)
	if !n.IsUint64() || n.Uint64() > limit {
		return problem.New(problem.LimitExceeded, "a_p are needed up to the conductor, %v, and the limit is %d", n, limit)
	}
	return l.Require(n.Uint64())
}

// checkMaxPrime refuses a bound on p that is past the limit for l.
func (e *Engine) checkMaxPrime(l *arith.LFunction, maxPrime uint64) error {
	if limit := e.PrimeLimit(l); maxPrime > limit {
		return problem.New(problem.LimitExceeded, "max_prime is %d, and the limit in degree %d is %d", maxPrime, l.Degree(), limit)
	}
	return nil
}
