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
	switch l.Degree() {
	case 3:
		values, err := l.Coefficients(ctx, n)
		if err != nil {
			return nil, err
		}
		return binMeans[float64](s, n, primes, values), nil
	case 4:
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
	means := make([]float32, s.Bins)
	count := 0
	for i := range means {
		// A bin holds about as many primes as the one before.
		edge := uint64(i+1) * n / uint64(s.Bins)
		for count = min(count, len(primes)); count > 0 && primes[count-1] > edge; {
			count--
		}
		for count < len(primes) && primes[count] <= edge {
			count++
		}
		if count > 0 {
			means[i] = float32(float64(total[Sum](values[:count])) / float64(count))
		}
		primes, values = primes[count:], values[count:]
	}
	return means[s.Skip:]
}

// total keeps four sums, so that one addition need not wait for the last.
func total[Sum int64 | float64, Value int32 | float64](values []Value) Sum {
	var a, b, c, d Sum
	for ; len(values) >= 4; values = values[4:] {
		a, b, c, d = a+Sum(values[0]), b+Sum(values[1]), c+Sum(values[2]), d+Sum(values[3])
	}
	for _, v := range values {
		a += Sum(v)
	}
	return a + b + c + d
}
