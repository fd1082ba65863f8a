package predict

import (
	"cmp"
	"math"

	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/rank"
	"github.com/rootnum/rootnum/arith/reduction"
	"github.com/rootnum/rootnum/engine/input"
)

// ScaleOf returns what a request's effort multiplies budgets by: four for each step.
func ScaleOf(request *input.Request) float64 {
	return math.Ldexp(1, 2*(min(cmp.Or(request.Effort, feature.DefaultEffort), feature.MaxEffort)-feature.DefaultEffort))
}

// raised scales a budget upwards only. Factoring and the L-series stop as soon as they can, and
// all else builds on them, so a low effort would lose much and save little.
func raised[Budget integer.Budget | analytic.Budget](budget Budget, request *input.Request) Budget {
	return Budget(min(float64(budget)*max(1, ScaleOf(request)), math.MaxInt64/4))
}

func (e *Engine) reductionOptions(request *input.Request) reduction.Options {
	return reduction.Options{
		Conductor: request.Conductor, Hints: request.BadPrimes,
		Factoring: raised(e.Factoring, request), Series: raised(e.Analytic, request), Gate: e.Gate,
	}
}

func (e *Engine) rankOptions(request *input.Request) rank.Options {
	return rank.Options{Certify: request.Certify, Series: raised(e.Analytic, request), Scale: e.RankScale * ScaleOf(request), Gate: e.Gate}
}
