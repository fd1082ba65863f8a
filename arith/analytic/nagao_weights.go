package analytic

import (
	"math"
	"sync/atomic"
)

// weights hold log p, 1 / p and log p / p at some primes. They never change.
type weights struct{ log, inverse, logOverP []float64 }

// sharedWeights are those of the first window of primes, as far as it has been read.
var sharedWeights atomic.Pointer[weights]

// weightsAt returns weights that cover primes, which start at 2.
func weightsAt(primes []uint64) *weights {
	shared := sharedWeights.Load()
	if shared != nil && len(shared.log) >= len(primes) {
		return shared
	}
	w := newWeights(primes, shared)
	sharedWeights.CompareAndSwap(shared, w)
	return w
}

// newWeights copies what it can from first, the weights at the first of the primes.
func newWeights(primes []uint64, first *weights) *weights {
	w := &weights{make([]float64, len(primes)), make([]float64, len(primes)), make([]float64, len(primes))}
	known := 0
	if first != nil {
		known = copy(w.log, first.log)
		copy(w.inverse, first.inverse)
		copy(w.logOverP, first.logOverP)
	}
	for i := known; i < len(primes); i++ {
		p := float64(primes[i])
		w.log[i], w.inverse[i] = math.Log(p), 1/p
		w.logOverP[i] = w.log[i] / p
	}
	return w
}
