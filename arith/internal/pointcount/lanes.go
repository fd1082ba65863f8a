package pointcount

import (
	"math"
	"slices"
	"sync"

	"github.com/rootnum/rootnum/internal/simd"
)

const (
	// Below this prime, counting is quicker than the lanes, which would often fail.
	minLanePrime = 90
	// After this many points have each left the order in doubt, a job goes to scalarTrace.
	maxAttempts = 16
	// Lanes that would be idle try up to this many points on each job at once.
	maxCopies = 4
)

// A job is one curve at one prime, with its invariants in (-p, p).
type job struct {
	p, c4, c6 int64
	out       *int32
	attempts  int64
}

// A solver gathers jobs until they fill the lanes, and keeps those that fail for the
// next round.
type solver[T float] struct {
	jobs        []job
	cmJobs      []job // those with j = 0 or 1728, which have rounds of their own
	class       int   // of the largest prime waiting
	lowest      int64 // the smallest prime waiting
	lanes       int
	rows        []T
	keys        []int32
	found       [][2]int32
	firstGiants []int64
	err         error
}

func newSolver[T float]() *solver[T] {
	lanes := lanesOf[T]()
	return &solver[T]{
		lanes: lanes, jobs: make([]job, 0, lanes), cmJobs: make([]job, 0, lanes),
		found: make([][2]int32, lanes), firstGiants: make([]int64, lanes),
	}
}

var solvers32, solvers64 sync.Pool

// withSolver lends add a solver, and then finishes the jobs that it was given.
func withSolver[T float](pool *sync.Pool, add func(*solver[T])) error {
	s, ok := pool.Get().(*solver[T])
	if !ok || s.lanes != lanesOf[T]() {
		s = newSolver[T]()
	}
	add(s)
	for len(s.jobs) > 0 {
		s.round()
	}
	for len(s.cmJobs) > 0 {
		s.roundCM()
	}
	// This lets go of the caller's memory.
	clear(s.jobs[:s.lanes])
	clear(s.cmJobs[:s.lanes])
	err := s.err
	s.err = nil
	pool.Put(s)
	return err
}

// add queues a job. It is quickest if the primes roughly ascend.
func (s *solver[T]) add(j job) {
	if j.p < minLanePrime {
		s.solveAlone(j)
		return
	}
	if j.c4 == 0 || j.c6 == 0 {
		s.addCM(j)
		return
	}
	for len(s.jobs) > 0 && (len(s.jobs) == s.lanes || !s.suits(j.p)) {
		s.round()
	}
	if len(s.jobs) == 0 {
		s.class, s.lowest = classOf(j.p), j.p
	} else if j.p > classBound(s.class) {
		s.class = classOf(j.p)
	}
	s.jobs, s.lowest = append(s.jobs, j), min(s.lowest, j.p)
}

// suits reports whether one plan can serve p and the primes waiting.
func (s *solver[T]) suits(p int64) bool {
	class := s.class
	if p > classBound(class) {
		class = classOf(p)
	}
	return min(p, s.lowest) > classBound(class-2)
}

func (s *solver[T]) solveAlone(j job) {
	var err error
	if *j.out, err = scalarTrace(j.p, j.c4, j.c6); err != nil {
		s.err = err
	}
}

func (s *solver[T]) row(v value) []T { return s.rows[int(v)*s.lanes:][:s.lanes] }

// round tries one more point, or a few, on each job.
func (s *solver[T]) round() {
	pl, waiting := planFor[T](&searchPlans, s.class, newPlan), len(s.jobs)
	s.reserve(pl.rows, len(pl.babies)+len(pl.giants))
	copies := min(s.lanes/waiting, maxCopies)
	for lane := waiting; lane < copies*waiting; lane++ {
		s.jobs = append(s.jobs, s.jobs[lane-waiting])
		s.jobs[lane].attempts++
	}
	s.load(pl)
	execute(pl.search, s.rows, s.keys)
	found := s.match(pl)
	execute(pl.confirm, s.rows, s.keys)

	jobs := s.jobs
	s.jobs, s.lowest = s.jobs[:0], math.MaxInt64
	for first, j := range jobs[:waiting] {
		solved := false
		for lane := first; lane < len(jobs) && !solved; lane += waiting {
			*j.out, solved = s.trace(pl, lane, j.p, found[lane])
		}
		if solved {
			continue
		}
		if j.attempts += int64(copies); j.attempts >= maxAttempts || singular(j.p, j.c4, j.c6) {
			s.solveAlone(j)
		} else {
			s.jobs, s.lowest = append(s.jobs, j), min(s.lowest, j.p)
		}
	}
}

func (s *solver[T]) reserve(rows, rowsOfKeys int) {
	if len(s.rows) < rows*s.lanes {
		s.rows = simd.Aligned[T](2 * rows * s.lanes)
		copy(s.row(one), slices.Repeat([]T{1}, s.lanes))
	}
	if len(s.keys) < rowsOfKeys*s.lanes {
		s.keys = simd.Aligned[int32](2 * rowsOfKeys * s.lanes)
	}
}

// loadCurves fills the rows of the primes and invariants. Idle lanes repeat the last
// job, to keep them finite.
func (s *solver[T]) loadCurves(jobs []job) {
	ps, reciprocals, c4s, c6s := s.row(prime), s.row(reciprocal), s.row(inputC4), s.row(inputC6)
	for lane := range ps {
		j := &jobs[min(lane, len(jobs)-1)]
		ps[lane], reciprocals[lane], c4s[lane], c6s[lane] = T(j.p), 1/T(j.p), T(j.c4), T(j.c6)
	}
}

// load fills the input rows of a search.
func (s *solver[T]) load(pl *plan) {
	s.loadCurves(s.jobs)
	gray := func(n int64) int64 { return n ^ n>>1 }
	halves, thirds, xs := s.row(half), s.row(third), s.row(inputX)
	legendre, lucas, ladder := s.row(legendreDigits), s.row(lucasDigits), s.row(ladderDigits)
	unit := T(math.Ldexp(1, -pl.width))
	for lane := range xs {
		j := &s.jobs[min(lane, len(s.jobs)-1)]
		p, k := j.p, int64(uint64(j.p+1)/3)
		s.firstGiants[lane] = pl.firstGiant(p)
		halves[lane], thirds[lane], xs[lane] = T(-(p >> 1)), T(k*(3*k-p)), T(j.attempts+5)
		legendre[lane], lucas[lane] = digits(p>>1-1, 2*unit), digits(gray(k), 2*unit)
		ladder[lane] = digits(gray(s.firstGiants[lane]), unit)
	}
}

// match finds each lane's baby and giant, and gives them to the confirming program.
func (s *solver[T]) match(pl *plan) [][2]int32 {
	found := s.found[:len(s.jobs)]
	if len(pl.babies) <= maxAllPairs {
		match(found, s.keys, s.lanes, len(pl.babies), len(pl.giants))
	} else {
		matchPlain(found, s.keys, s.lanes, len(pl.babies), len(pl.giants))
	}
	for lane, tallies := range found {
		if !unique(tallies) {
			continue
		}
		baby, giant := pl.babies[tallies[0]-oneHit], pl.giants[tallies[1]-oneHit]
		move := func(to, from value) { s.rows[int(to)*s.lanes+lane] = s.rows[int(from)*s.lanes+lane] }
		move(babyRise, baby.rise)
		move(babyAnchor, baby.anchor)
		move(giantRise, giant.rise)
		move(giantAnchor, giant.anchor)
	}
	return found
}

// trace returns a lane's trace, if just one number in the search can be the order.
func (s *solver[T]) trace(pl *plan, lane int, p int64, tallies [2]int32) (int32, bool) {
	nonzero := func(row value) int64 {
		if s.rows[int(row)*s.lanes+lane] == 0 {
			return 0
		}
		return 1
	}
	sign := nonzero(pl.equal) - nonzero(pl.opposite)
	baby, giant := int64(tallies[0]-oneHit), int64(tallies[1]-oneHit)
	order := s.firstGiants[lane] + nonzero(pl.even) + 4*int64(len(pl.babies))*giant + sign*(2*baby+1)
	return int32(p+1-order) * int32(s.rows[int(pl.twist)*s.lanes+lane]), unique(tallies) && sign != 0
}
