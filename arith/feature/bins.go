package feature

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/rootnum/rootnum/arith"
)

// MaxBins is the most bins that a spec may ask for.
const MaxBins = 1 << 16

// binsKind is the paper's (3.1) and (4.2): the mean coefficient over the primes in
// each of B equal parts of (0, N], or 0 where there are none. As in the paper, a
// prime that divides N counts as 0 in degree 4.
type binsKind struct{}

func (binsKind) validate(s Spec) error {
	if s.Bins < 1 || s.Bins > MaxBins {
		return fmt.Errorf("bins must be from 1 to %d, not %d", MaxBins, s.Bins)
	}
	if s.Skip < 0 || s.Skip >= s.Bins {
		return fmt.Errorf("cannot skip %d of %d bins", s.Skip, s.Bins)
	}
	return nil
}

func (binsKind) size(s Spec) int { return s.Bins - s.Skip }

func (binsKind) maxPrime(_ Spec, l *arith.LFunction) uint64 {
	n, _ := binnedConductor(l)
	return n
}

func binnedConductor(l *arith.LFunction) (uint64, error) {
	n := l.Conductor()
	if n == nil {
		return 0, ErrNoConductor
	}
	if !n.IsUint64() || n.Uint64() > arith.MaxPrefix {
		return 0, fmt.Errorf("%w: bins read a_p up to the conductor, which is past %d", ErrTooLarge, uint64(arith.MaxPrefix))
	}
	return n.Uint64(), nil
}

func (binsKind) stages(ctx context.Context, s Spec, l *arith.LFunction, _ Given) iter.Seq2[[]float32, error] {
	return once(bins(ctx, s, l))
}

func bins(ctx context.Context, s Spec, l *arith.LFunction) ([]float32, error) {
	n, err := binnedConductor(l)
	if err != nil {
		return nil, err
	}
	primes, traces, err := l.PrimesAndTraces(ctx, n)
	if err != nil {
		return nil, err
	}
	switch {
	case l.Character().Discriminant() != 0:
		values, err := l.Coefficients(ctx, n)
		if err != nil {
			return nil, err
		}
		return binMeans[float64](s, n, primes, values), nil
	case l.Description().Genus() == 2:
		traces = slices.Clone(traces)
		for i, p := range primes {
			if n%p == 0 {
				traces[i] = 0
			}
		}
	}
	return binMeans[int64](s, n, primes, traces), nil
}

func binMeans[Sum int64 | float64, Value int32 | float64](s Spec, n uint64, primes []uint64, values []Value) []float32 {
	means, values, next := make([]float32, s.Bins), values[:len(primes)], 0
	for i := range means {
		first, edge := next, uint64(i+1)*n/uint64(s.Bins)
		var sum Sum
		for ; next < len(primes) && primes[next] <= edge; next++ {
			sum += Sum(values[next])
		}
		if next > first {
			means[i] = float32(float64(sum) / float64(next-first))
		}
	}
	return means[s.Skip:]
}
