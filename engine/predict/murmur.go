package predict

import (
	"context"

	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/store"
)

// Murmur is one L-function's share of a murmuration plot.
type Murmur struct {
	*Subject
	Values []float32
}

// Murmurs returns the Job that gives the means of so many bins or, if maxPrime is
// set, the coefficient at each prime up to it.
func (e *Engine) Murmurs(bins int, maxPrime uint64) Job[Murmur] {
	return func(ctx context.Context, request input.Request) (plan Plan[Murmur], err error) {
		if maxPrime == 0 {
			return planBins(ctx, e, request, feature.Spec{Kind: feature.Bins, Bins: bins}, func(s *Subject, values []float32) Murmur {
				return Murmur{s, values}
			})
		}
		s, err := e.Resolve(ctx, request)
		if err != nil {
			return plan, err
		}
		return Plan[Murmur]{s.L, maxPrime, func(ctx context.Context) (Murmur, error) {
			coefficients, err := s.L.Coefficients(ctx, maxPrime)
			values := make([]float32, len(coefficients))
			for i, c := range coefficients {
				values[i] = float32(c)
			}
			return Murmur{s, values}, err
		}}, nil
	}
}

// Class returns the root number or rank of s from its equation, else from what its
// file says, else from its L-series. No model has a say, since a model's guess would
// draw the very pattern that it was made from.
func (e *Engine) Class(ctx context.Context, s *Subject, task store.Task, stated input.Known) (int, error) {
	w, hasRank := s.RootNumber.sign(), stated.Rank != nil && !stated.RankAtLeast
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
		return signOfRank(*stated.Rank), nil
	}
	equation, err := analytic.RootNumber(ctx, s.L, e.Analytic)
	return equation.RootNumber, err
}
