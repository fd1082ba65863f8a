package search

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"
)

// Schedule says how many trials there are and how they are run.
type Schedule struct {
	// Trials is the number of trials, of which the first Random are drawn at random.
	Trials int `json:"trials"`
	Random int `json:"random"`
	// Parallel is how many trials may be running at once.
	Parallel int `json:"parallel"`
	// Grace is how many steps a trial gets before it can be stopped; 0 stops none.
	Grace int `json:"grace"`
}

// maxTrials keeps the cubic cost of the Gaussian process in bounds.
const maxTrials = 2000

func (s Schedule) validate() error {
	if s.Trials < 1 || s.Trials > maxTrials || s.Random < 0 || s.Parallel < 1 || s.Grace < 0 {
		return fmt.Errorf("a search needs 1 to %d trials, parallel of 1 or more, and no negative count: have %+v", maxTrials, s)
	}
	return nil
}

// Search is a search's settings. A journal belongs to one value of them.
type Search struct {
	Schedule
	Seed  uint64 `json:"seed"`
	Space Space  `json:"space"`
	// Subject identifies the objective, so that a journal is not resumed with another.
	Subject any `json:"subject,omitempty"`
	// Feasible, if set, says which points of the space may be tried.
	Feasible func(Point) bool `json:"-"`
	// Finished, if set, is told of each trial that this worker has recorded.
	Finished func(Trial) `json:"-"`
}

// Objective runs one trial. It calls report with a finite score after each step,
// at least once, and ends when report returns false. An error ends the worker and
// leaves the trial to be run again.
type Objective func(ctx context.Context, trial Trial, report func(score float64) bool) error

// pollInterval is how often a worker looks again while others hold every ready trial.
const pollInterval = 50 * time.Millisecond

// Run works on the search in the journal at dir until every trial has finished,
// by its hand or another worker's, and returns them all.
func (s *Search) Run(ctx context.Context, dir string, objective Objective) ([]Trial, error) {
	if err := s.validate(); err != nil {
		return nil, err
	}
	if err := s.Space.validate(); err != nil {
		return nil, err
	}
	j, err := openJournal(dir, s)
	if err != nil {
		return nil, err
	}
	w := worker{Search: s, journal: j, objective: objective}
	for ctx.Err() == nil {
		if w.trials, err = j.refresh(w.trials); err != nil {
			return nil, err
		}
		first := slices.IndexFunc(w.trials, func(t Trial) bool { return !t.Finished() })
		if first < 0 {
			first = len(w.trials)
		}
		if first >= s.Trials {
			return w.trials[:s.Trials], nil
		}
		worked := false
		for i, end := first, min(s.Trials, first+s.Parallel, len(w.trials)+1); i < end && !worked; i++ {
			if worked, err = w.attempt(ctx, i); err != nil {
				return nil, err
			}
		}
		if !worked {
			select {
			case <-ctx.Done():
			case <-time.After(pollInterval):
			}
		}
	}
	return nil, ctx.Err()
}

// settled returns the trials whose results the one after earlier may read.
func (s *Search) settled(earlier []Trial) []Trial {
	return earlier[:max(0, len(earlier)+1-s.Parallel)]
}

type worker struct {
	*Search
	journal   journal
	objective Objective
	trials    []Trial
}

// attempt runs trial i unless it has finished or another worker has it.
func (w *worker) attempt(ctx context.Context, i int) (worked bool, err error) {
	lock, err := w.journal.claim(i)
	if lock == nil {
		return false, err
	}
	defer lock.Close()
	// Whoever held the lock before may have begun or finished the trial.
	if w.trials, err = w.journal.refresh(w.trials); err != nil || len(w.trials) < i {
		return false, err
	}
	trial := Trial{Index: i}
	if i < len(w.trials) {
		if trial = w.trials[i]; trial.Finished() {
			return false, nil
		}
	} else {
		if trial.Point, err = w.propose(w.trials); err != nil {
			return false, err
		}
		if err := w.journal.record(trial); err != nil {
			return false, err
		}
	}
	if trial, err = w.evaluate(ctx, trial); err != nil {
		return false, fmt.Errorf("trial %d: %w", i, err)
	}
	if err := w.journal.record(trial); err != nil {
		return false, err
	}
	if w.Finished != nil {
		w.Finished(trial)
	}
	return true, nil
}

func (w *worker) evaluate(ctx context.Context, trial Trial) (Trial, error) {
	peers := w.settled(w.trials[:trial.Index])
	err := w.objective(ctx, trial, func(score float64) bool {
		trial.Scores = append(trial.Scores, score)
		trial.Stopped = w.Grace > 0 && len(trial.Scores) >= w.Grace && isHopeless(trial.Scores, peers)
		return !trial.Stopped
	})
	switch {
	case err != nil:
		return trial, err
	case ctx.Err() != nil:
		return trial, ctx.Err()
	case !trial.Finished() || slices.ContainsFunc(trial.Scores, func(s float64) bool { return math.IsNaN(s) || math.IsInf(s, 0) }):
		return trial, fmt.Errorf("the objective reported %v, and not one or more finite scores", trial.Scores)
	}
	return trial, nil
}
