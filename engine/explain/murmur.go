package explain

import (
	"context"

	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/arith/rank"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/engine/stream"
)

// Murmur is one L-function's share of a murmuration plot.
type Murmur struct {
	*predict.Subject
	Values []float32
}

// Murmurs returns the Job that gives the means of so many bins or, if maxPrime is
// set, the coefficient at each prime up to it.
func Murmurs(e *predict.Engine, bins int, maxPrime uint64) stream.Job[Murmur] {
	return func(ctx context.Context, request input.Request) (plan stream.Plan[Murmur], err error) {
		if maxPrime == 0 {
			return predict.PlanBins(ctx, e, request, feature.Spec{Kind: feature.Bins, Bins: bins}, func(s *predict.Subject, values []float32) Murmur {
				return Murmur{s, values}
			})
		}
		s, err := e.Resolve(ctx, request)
		if err != nil {
			return plan, err
		}
		return predict.PlanFor(e, s.L, maxPrime, func(ctx context.Context) (Murmur, error) {
			coefficients, err := s.L.Coefficients(ctx, maxPrime)
			values := make([]float32, len(coefficients))
			for i, c := range coefficients {
				values[i] = float32(c)
			}
			return Murmur{s, values}, err
		})
	}
}

// Class returns the root number or rank of s from its equation, else from what its
// file says, else from its L-series. No model has a say, since a model's guess would
// draw the very pattern that it was made from.
func Class(ctx context.Context, e *predict.Engine, s *predict.Subject, task store.Task, stated input.Known) (int, error) {
	w, hasRank := s.RootNumber, stated.Rank != nil && !stated.RankAtLeast
	switch {
	case task == store.Rank && hasRank:
		return *stated.Rank, nil
	case task == store.Rank:
		result, err := analytic.Rank(ctx, s.L, w, e.Analytic)
		return result.Rank, err
	case w != 0:
		return w, nil
	case stated.RootNumber != 0:
		return stated.RootNumber, nil
	case hasRank:
		return rank.RootNumberOf(*stated.Rank), nil
	}
	equation, err := analytic.RootNumber(ctx, s.L, e.Analytic)
	return equation.RootNumber, err
}
