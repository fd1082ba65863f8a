package explain

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/rank"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/murmuration"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/engine/stream"
)

// Murmur is one L-function's share of a murmuration plot.
type Murmur struct {
	*predict.Subject
	Values []float32
}

// BinnedMurmurs returns the Job that gives the mean coefficient in each bin of a range of p/N,
// or NaN for a bin with no prime.
func BinnedMurmurs(e *predict.Engine, bins murmuration.Range) stream.Job[Murmur] {
	return func(ctx context.Context, request input.Request) (plan stream.Plan[Murmur], err error) {
		s, err := e.Resolve(ctx, request)
		if err != nil {
			return plan, err
		}
		if s.L.Conductor() == nil {
			return plan, problem.New(problem.ConductorUnknown, "p/N needs the conductor, but %v", s.Open)
		}
		bounds := bins.At(s.L.Conductor())
		after, upTo := bounds.Ends()
		if err := checkWindow(s.L, after, upTo); err != nil {
			return plan, err
		}
		// Starting at 2 costs little more, and lets many curves share tables.
		if after <= upTo/8 && upTo <= arith.WindowSpan {
			plan.L, plan.MaxPrime = s.L, upTo
		}
		plan.Finish = func(ctx context.Context) (Murmur, error) {
			means, err := bounds.Means(ctx, s.L)
			return Murmur{s, means}, err
		}
		return plan, nil
	}
}

// The widest windows of p, each some tens of seconds of work. An elliptic curve's narrows
// past 10^8 as an a_p costs more, like p^(1/4), and in genus 2 the width is divided by p.
const ellipticWindow, genus2Window = 1 << 29, 1 << 37

// checkWindow refuses the primes after one bound and up to another if they are out of reach.
func checkWindow(l *arith.LFunction, after, upTo uint64) error {
	widest, last := ellipticWindow/max(1, math.Pow(float64(upTo)/1e8, 0.25)), uint64(elliptic.MaxPrime-1)
	switch l.Cost() {
	case arith.Listed:
		return l.Require(upTo)
	case arith.Linear:
		widest, last = genus2Window/float64(upTo+1), l.MaxPrime()
	}
	if upTo > last || float64(upTo-after) > widest {
		return problem.New(problem.LimitExceeded, "at a conductor near 10^%.1f, that range of p/N has too many primes, or too large", l.LogConductor()/math.Ln10)
	}
	return nil
}

// PrimeMurmurs returns the Job that gives the coefficient at each prime up to maxPrime.
func PrimeMurmurs(e *predict.Engine, maxPrime uint64) stream.Job[Murmur] {
	return func(ctx context.Context, request input.Request) (plan stream.Plan[Murmur], err error) {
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
// file says, else from its L-series or bounds that meet. No model has a say, since its guess
// would draw the very pattern that it was made from.
func Class(ctx context.Context, e *predict.Engine, s *predict.Subject, task store.Task, stated input.Known) (int, error) {
	w, hasRank := s.RootNumber, stated.Rank != nil && !stated.RankAtLeast
	switch {
	case task == store.Rank && hasRank:
		return *stated.Rank, nil
	case task == store.Rank:
		return settledRank(ctx, e, s)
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

func settledRank(ctx context.Context, e *predict.Engine, s *predict.Subject) (int, error) {
	evidence, err := rank.Narrow(ctx, s.Result, rank.Options{Series: e.Analytic, Scale: e.RankScale})
	if err == nil && !evidence.Settled() {
		err = cmp.Or(evidence.SeriesError, evidence.Open, errors.New("its bounds do not meet"))
	}
	return evidence.AtLeast.Rank, err
}
