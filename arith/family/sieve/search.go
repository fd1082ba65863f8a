package sieve

import (
	"context"
	"math"
	"math/big"
	"slices"
	"sync"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/family"
	"github.com/rootnum/rootnum/internal/badinput"
	"github.com/rootnum/rootnum/internal/parallel"
)

// MaxTop bounds the number of fibres that a search returns.
const MaxTop = 100_000

// So many survivors take 8 MB, and about as long to look up as the larger tables to build.
const maxPending = 1 << 19

// A Search asks for the Top fibres of a region by a sum over the primes up to MaxPrime.
// The fields after Top are optional.
type Search struct {
	Family   *family.Family
	Region   Region
	Sum      analytic.Sum
	MaxPrime uint64
	Top      int

	// Effort multiplies the share of fibres that survive each cut. It is 1 if left 0.
	Effort float64
	// With Shards above 1, only the part numbered Shard, from 0, is searched. Its fibres
	// meet the same cuts as in the whole search.
	Shard, Shards int

	// Rerank gives the merits of some finalists, in place of their sums. Larger is better,
	// and each must depend on its own fibre alone. Their a_p up to MaxPrime are at hand.
	Rerank func(ctx context.Context, finalists []*arith.LFunction) ([]float64, error)
	// Finalists is about how many fibres Rerank sees: from each part of the region, its
	// share of them, by their sums.
	Finalists int
	// Admit may turn fibres away. It is asked about the best first, and only as needed.
	Admit func(ctx context.Context, curve *elliptic.Curve) (bool, error)

	// Progress hears how far the search has come. Calls do not overlap.
	Progress func(Progress)
	// Save is offered the state after each step, and must not keep it.
	Save func(*State) error
	// Resume is a state that the same search saved.
	Resume *State
}

// A Result is one of the best fibres.
type Result struct {
	T *big.Rat
	// Sum is exactly what [analytic.MestreNagao] gives for the fibre.
	Sum float64
	// Merit orders the results. Without Rerank it is Sum times the sum's direction.
	Merit float64
}

// Progress says what share is Done of the region, or of the stage that follows it.
type Progress struct {
	Stage Stage
	Done  float64
}

// A Stage is a part of a search. A long search goes from the second back to the first.
type Stage string

// The stages, in order.
const (
	Sieving      Stage = "sieving"
	LargerPrimes Stage = "larger primes"
	ExactSums    Stage = "exact sums"
)

// StateVersion changes whenever a saved [State] would mean something else: with any change
// to the plan, the units or the tables' scales.
const StateVersion = 2

// State is all that a search has learned.
type State struct {
	// The units before Next are done, and stand for so many Pairs of the region.
	Next  int
	Pairs float64
	// Pending have yet to read the larger primes, and the Pool are the best that have.
	Pending, Pool []Candidate
	// Quotas divide the Pending in a search with Rerank, whose Pool is scored by merit.
	Quotas []Quota
}

// Check reports a search that cannot run.
func (s *Search) Check() error {
	switch {
	case s.Family.Genus() != 1:
		return badinput.Malformedf("only a family of elliptic curves can be searched")
	case !slices.Contains(analytic.Sums(), s.Sum):
		return badinput.Malformedf("no Mestre-Nagao sum is called %s", badinput.Excerpt(string(s.Sum)))
	case s.MaxPrime < 2 || s.Top < 1 || !(s.Effort >= 0):
		return badinput.Malformedf("a search needs primes up to 2 or more, at least one fibre to keep, and a positive effort")
	case s.MaxPrime > arith.MaxPrefix:
		return badinput.Limitf("a sum takes the primes up to at most %d", uint64(arith.MaxPrefix))
	case s.Top > MaxTop:
		return badinput.Limitf("a search keeps at most %d fibres", MaxTop)
	case s.Shard < 0 || s.Shard >= max(s.Shards, 1):
		return badinput.Malformedf("there is no shard %d of %d", s.Shard, s.Shards)
	}
	return s.Region.Check()
}

// Run returns the best fibres, best first, using every core. Singular fibres are left out.
func (s *Search) Run(ctx context.Context) ([]Result, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	r := &run{Search: s, plan: newPlan(s), bar: math.MinInt32, boards: sync.Pool{New: func() any { return new(board) }}}
	r.tables = newTables(s, r.plan)
	if s.Resume != nil {
		r.state = State{s.Resume.Next, s.Resume.Pairs, slices.Clone(s.Resume.Pending), slices.Clone(s.Resume.Pool), slices.Clone(s.Resume.Quotas)}
	}
	if r.plan.early < r.plan.tabled {
		// All the room is taken at once, so that a longer search needs no more.
		r.state.Pending = slices.Grow(r.state.Pending, max(0, maxPending+maxPending/8-len(r.state.Pending)))
	}
	if err := r.tables.build(ctx, r.tables.between(0, min(r.plan.early, residentBound))); err != nil {
		return nil, err
	}
	if err := parallel.Ordered(ctx, r.units(r.state.Next), r.sieve, func(u sieved) error { return r.collect(ctx, u) }); err != nil {
		return nil, err
	}
	if err := r.promote(ctx); err != nil {
		return nil, err
	}
	if err := r.save(); err != nil {
		return nil, err
	}
	return r.finish(ctx)
}

// A run is a search under way.
type run struct {
	*Search
	plan   *plan
	tables *tables
	boards sync.Pool
	state  State
	// No candidate below bar can stay in the pool.
	bar int32
}

// units yields those of this shard from the given index.
func (r *run) units(from int) func(func(unit) bool) {
	return func(yield func(unit) bool) {
		pairs := 0.0
		for u := range r.plan.units() {
			pairs += u.pairs
			if u.pairsSoFar = pairs; u.index >= from && u.index%max(r.Shards, 1) == r.Shard && !yield(u) {
				return
			}
		}
	}
}

type sieved struct {
	index             int
	pairs, pairsSoFar float64
	survivors         []Candidate
}

// sieve takes one unit through the primes up to the plan's early bound.
func (r *run) sieve(ctx context.Context, u unit) (sieved, error) {
	b := r.boards.Get().(*board)
	defer r.boards.Put(b)
	survivors, err := b.survivors(ctx, u, r.plan, r.tables)
	for bound := r.plan.dense; err == nil && bound < r.plan.early; {
		next := min(2*bound, r.plan.early)
		err = r.tables.visit(ctx, bound, next, func(band []table) error { return lookUp(ctx, survivors, band) })
		if bound = next; bound < r.plan.tabled {
			survivors = cut(survivors, r.plan.kept(u.sites, bound))
		}
	}
	return sieved{u.index, u.pairs, u.pairsSoFar, survivors}, err
}

func (r *run) collect(ctx context.Context, u sieved) error {
	s := &r.state
	s.Next, s.Pairs, s.Pending = u.index+1, u.pairsSoFar, append(s.Pending, u.survivors...)
	if r.plan.reranked {
		s.Quotas = append(s.Quotas, r.quota(len(u.survivors), u.pairs))
	}
	r.report(Sieving, s.Pairs/r.Region.Pairs())
	if r.plan.early == r.plan.tabled || len(s.Pending) >= maxPending {
		if err := r.promote(ctx); err != nil {
			return err
		}
	}
	return r.save()
}

// promote gives the pending candidates the rest of their terms, and the pool the best of them.
func (r *run) promote(ctx context.Context) (err error) {
	s, p := &r.state, r.plan
	if len(s.Pending) > 0 && p.early < p.tabled {
		err := r.tables.visit(ctx, p.early, p.tabled, func(band []table) error {
			if len(band) > 0 {
				share := float64(band[0].p) / float64(p.tabled)
				r.report(LargerPrimes, share*share)
			}
			return lookUp(ctx, s.Pending, band)
		})
		if err != nil {
			return err
		}
	}
	promoted := s.Pending
	if p.reranked {
		if promoted, err = r.reranked(ctx); err != nil {
			return err
		}
	}
	for _, c := range promoted {
		if c.Score < r.bar {
			continue
		}
		if s.Pool = append(s.Pool, c); len(s.Pool) >= 2*p.pool {
			r.trimPool()
			r.bar = s.Pool[len(s.Pool)-1].Score
		}
	}
	s.Pending, s.Quotas = s.Pending[:0], s.Quotas[:0]
	return nil
}

func (r *run) trimPool() {
	slices.SortFunc(r.state.Pool, byScore)
	r.state.Pool = r.state.Pool[:min(len(r.state.Pool), r.plan.pool)]
}

func (r *run) report(stage Stage, done float64) {
	if r.Progress != nil {
		r.Progress(Progress{stage, done})
	}
}

func (r *run) save() error {
	if r.Save == nil {
		return nil
	}
	return r.Save(&r.state)
}
