package analytic

import (
	"context"
	"math"

	"github.com/rootnum/rootnum/arith"
)

const (
	// tailMargin is how many times its typical size the omitted tail is allowed to be.
	tailMargin = 8
	// roundingLevel is the error of the kernels and of float64, relative to the
	// typical size of a whole sum.
	roundingLevel = 1e-13
	// mostTerms stands for any count of terms that is too large to hold.
	mostTerms = 1 << 62
	// runsPerCheck spaces out the looks at the context.
	runsPerCheck = 1 << 12
)

// A shape is the gamma factor and conductor of a functional equation.
type shape struct {
	genus int
	// scale is A = sqrt(N) / (2 pi)^genus, the n past which terms start to fade.
	scale float64
}

func newShape(genus int, conductor float64) shape {
	scale := math.Sqrt(conductor)
	for range genus {
		scale /= 2 * math.Pi
	}
	return shape{genus, scale}
}

// termsFor returns how many terms of sum a_n k(n/A) / A leave an error of at most
// target, when a_n / sqrt(n) has the given root mean square.
func (s shape) termsFor(k *kernel, spread, target float64) uint64 {
	return uint64(min(k.reach(target/(tailMargin*spread))*s.scale+1, mostTerms))
}

// An estimate is a sum of the first terms of a series.
type estimate struct {
	value float64
	// truncation and rounding estimate the two errors in value.
	truncation, rounding float64
	// spread is the root mean square of a_n / sqrt(n), or 1 if that is larger.
	spread float64
}

func (e estimate) error() float64 { return e.truncation + e.rounding }

// sum estimates the sum of a_n k(n t / A) / A over all n from the terms of product.
func (s shape) sum(ctx context.Context, product arith.EulerProduct, k *kernel, t float64) (estimate, error) {
	var total, lost, squares float64
	step, runs := t/s.scale, 0
	for run := range product.Runs() {
		if runs++; runs%runsPerCheck == 0 && ctx.Err() != nil {
			return estimate{}, ctx.Err()
		}
		sum, sumOfSquares := k.overPrimes(run.Primes, run.Traces, float64(int64(run.M))*step)
		squares += run.Coefficient * run.Coefficient * sumOfSquares
		// Kahan's summation: there can be millions of runs, most of them tiny.
		term := run.Coefficient*sum - lost
		next := total + term
		total, lost = next, (next-total)-term
	}
	result := s.uncertainty(k, t, product.Limit, max(1, math.Sqrt(2*squares)/float64(product.Limit)))
	result.value = total / s.scale
	return result, nil
}

// uncertainty is sum without the value.
func (s shape) uncertainty(k *kernel, t float64, terms uint64, spread float64) estimate {
	step := t / s.scale
	return estimate{
		truncation: tailMargin * spread / t * k.tail(float64(terms)*step),
		rounding:   roundingLevel * spread / t * k.tail(step/2),
		spread:     spread,
	}
}

// overPrimes returns the sums of a_p k(p step) and of a_p^2.
func (k *kernel) overPrimes(primes []uint64, traces []int32, step float64) (sum, squares float64) {
	pieces, traces := k.pieces, traces[:len(primes)]
	// Backwards, so that millions of small terms are not each rounded against the large ones.
	for j := len(primes) - 1; j >= 0; j-- {
		p, trace := primes[j], float64(traces[j])
		squares += trace * trace
		if i, h := locate(float64(int64(p)) * step); i < uint64(len(pieces)) {
			sum += trace * pieces[i].at(h)
		}
	}
	return sum, squares
}
