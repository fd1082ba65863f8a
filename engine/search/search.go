// Package search runs the sieve of a family for the command line and the server: it
// settles a request's defaults and limits, keeps checkpoints, and turns the winners into
// rows that any job can answer.
package search

import (
	"cmp"
	"context"
	"fmt"

	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/family/sieve"
	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/serving"
)

const (
	// DefaultMaxPrime is as far as the sieve's tables go. Elkies's curve of rank 28 leads
	// its family there, and is not among the best thousand at 4096.
	DefaultMaxPrime = 1 << 16
	// DefaultTop fibres are kept. Half as many are certified, since that takes seconds each
	// at high rank.
	DefaultTop = 10
)

// A Search is a request that has been checked. Its caller may set the sieve's Progress,
// Shard and Shards.
type Search struct {
	sieve.Search
	request input.Search
	engine  *predict.Engine
	signs   signFilter
	// model is set if the learned score was asked for.
	model *serving.Model
}

// New checks a request, and does none of its work.
func New(e *predict.Engine, r input.Search) (s *Search, err error) {
	s = &Search{request: r, engine: e}
	if s.Region, err = regionOf(r); err != nil {
		return nil, err
	}
	if s.Sum, err = analytic.ParseSum(cmp.Or(r.Sum, string(analytic.S0))); err != nil {
		return nil, problem.New(problem.InvalidRequest, "the sum must be one of %v", analytic.Sums())
	}
	s.MaxPrime, s.Top = cmp.Or(r.MaxPrime, min(DefaultMaxPrime, e.MaxPrime)), cmp.Or(r.Top, DefaultTop)
	if r.Top == 0 && r.Certify {
		s.Top /= 2
	}
	switch {
	case s.MaxPrime > e.MaxPrime:
		return nil, problem.New(problem.LimitExceeded, "max_prime is %d, and the limit is %d", s.MaxPrime, e.MaxPrime)
	case r.RootNumber < -1 || r.RootNumber > 1:
		return nil, problem.New(problem.InvalidRequest, "the root number must be 1 or -1")
	case r.RootNumber != 0:
		s.signs = signFilter{engine: e, wanted: r.RootNumber, effort: r.Effort}
		s.Admit = s.signs.admit
	}
	if err := e.CheckOptions(input.Request{Effort: r.Effort}); err != nil {
		return nil, err
	}
	s.Effort = predict.ScaleOf(&input.Request{Effort: r.Effort})
	if s.Family, err = r.Family.Parse(); err != nil {
		return nil, err
	}
	if err := s.Check(); err != nil || !r.Learned {
		return s, err
	}
	return s, s.useLearnedScore()
}

func regionOf(r input.Search) (region sieve.Region, err error) {
	if (r.Height == 0) == (r.Numerators == "") || r.Height != 0 && r.Denominators != "" {
		return region, problem.New(problem.InvalidRequest, "a search takes either a height of 1 or more, or numerators and optionally denominators")
	} else if r.Height != 0 {
		return sieve.Height(r.Height), nil
	}
	if region.MinA, region.MaxA, err = notation.ParseRange(r.Numerators); err != nil {
		return region, fmt.Errorf("numerators: %w", err)
	}
	if region.MinB, region.MaxB, err = notation.ParseRange(cmp.Or(r.Denominators, "1")); err != nil {
		return region, fmt.Errorf("denominators: %w", err)
	}
	return region, nil
}

// Find runs the search.
func (s *Search) Find(ctx context.Context) (*Winners, error) {
	job, w := s.Search, &Winners{search: s, places: map[string]int{}}
	if s.model != nil {
		why, err := s.whyOutOfRange(ctx)
		if err != nil {
			return nil, err
		}
		if why != "" {
			job.Rerank, job.Finalists = nil, 0
			w.Notes = append(w.Notes, "the order is the sum's, since the learned score is out of its range: "+why)
		}
	}
	results, err := job.Run(ctx)
	if err != nil {
		return nil, err
	}
	w.Results, w.Notes = results, append(w.Notes, s.signs.notes(len(results), s.Top)...)
	for i, result := range results {
		w.places[result.T.RatString()] = i
	}
	return w, nil
}
