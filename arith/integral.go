package arith

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"github.com/rootnum/rootnum/arith/integer"
)

// A counter gives the local data of an L-function of weight 1 and degree at most 4, whose
// a_p are small integers. The primes that it is asked for are consecutive.
type counter interface {
	// traces returns a_p, and 0 where that is not known.
	traces(ctx context.Context, primes []uint64) ([]int32, error)
	// undetermined returns the primes whose trace reads 0 only because it is not known.
	undetermined(primes []uint64, traces []int32) []uint64
	// factors returns the Euler factors at the first primes, given their traces.
	factors(ctx context.Context, primes []uint64, traces []int32) ([]EulerFactor, error)
	// generic reports whether the Sato-Tate group is the largest possible.
	generic() bool
	IsBad(p uint64) bool
	Cost() Cost
}

// An integral is the Source made of a counter, and the fast path: it remembers the a_p,
// as integers, for all the views of one L-function.
type integral struct {
	counter
	// known only grows. No lock is held while a_p are computed, so one caller's
	// long request never delays or cancels another's.
	known atomic.Pointer[prefix]
	// terms are the a_n, which are listed only for twists to share.
	terms sharedTerms
}

// A prefix is a_p for every p <= bound. It is immutable.
type prefix struct {
	bound  uint64
	primes []uint64
	traces []int32
}

var emptyPrefix prefix

func (s *integral) prefix() *prefix {
	if known := s.known.Load(); known != nil {
		return known
	}
	return &emptyPrefix
}

func (s *integral) remember(longer *prefix) {
	for {
		known := s.known.Load()
		if known != nil && known.bound >= longer.bound || s.known.CompareAndSwap(known, longer) {
			return
		}
	}
}

func (s *integral) upTo(ctx context.Context, bound uint64) ([]uint64, []int32, error) {
	known := s.prefix()
	if bound > known.bound {
		primes := integer.Primes(2, bound)
		traces, err := s.traces(ctx, primes[len(known.primes):])
		if err != nil {
			return nil, nil, err
		}
		if len(known.traces) > 0 {
			traces = slices.Concat(known.traces, traces)
		}
		known = &prefix{bound, primes, traces}
		s.remember(known)
	}
	n := countUpTo(known.primes, bound)
	return known.primes[:n:n], known.traces[:n:n], nil
}

// at returns a_p at consecutive primes. It remembers them only if they start at 2, so
// that a walk through windows of primes takes constant memory.
func (s *integral) at(ctx context.Context, primes []uint64) ([]int32, error) {
	if len(primes) == 0 {
		return nil, nil
	}
	last := primes[len(primes)-1]
	if last > s.prefix().bound && (primes[0] > 2 || last > MaxPrefix) {
		return s.traces(ctx, primes)
	}
	_, traces, err := s.upTo(ctx, last)
	return traces[max(0, len(traces)-len(primes)):], err
}

func (s *integral) Normalised(ctx context.Context, primes []uint64) ([]float64, error) {
	traces, err := s.at(ctx, primes)
	if err != nil {
		return nil, err
	}
	values := make([]float64, len(primes))
	for i, p := range primes {
		values[i] = float64(traces[i]) / math.Sqrt(float64(p))
	}
	for _, p := range s.undetermined(primes, traces) {
		values[countUpTo(primes, p)-1] = math.NaN()
	}
	return values, nil
}

func (s *integral) eulerFactors(ctx context.Context, primes []uint64) ([]EulerFactor, error) {
	traces, err := s.at(ctx, primes)
	if err != nil {
		return nil, err
	}
	return s.factors(ctx, primes, traces)
}

func (s *integral) LocalFactors(ctx context.Context, primes []uint64) ([]LocalFactor, error) {
	factors, err := s.eulerFactors(ctx, primes)
	local := make([]LocalFactor, len(factors))
	for i, factor := range factors {
		local[i] = factor.Normalised()
	}
	return local, err
}

// countUpTo returns how many of the sorted primes are at most bound.
func countUpTo(primes []uint64, bound uint64) int {
	n, found := slices.BinarySearch(primes, bound)
	if found {
		n++
	}
	return n
}
