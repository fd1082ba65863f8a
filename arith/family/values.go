package family

import (
	"iter"
	"math"
	"math/big"
)

// Values lists some t, in runs, so that a long range takes no memory.
type Values []Run

// A Run is First, First + 1 and so on: Count numbers in all.
type Run struct {
	First *big.Rat
	Count int64
}

// Len returns how many values there are, or the largest int64 if there are more.
func (v Values) Len() (n int64) {
	for _, run := range v {
		n += min(run.Count, math.MaxInt64-n)
	}
	return n
}

// All yields the values in order.
func (v Values) All() iter.Seq[*big.Rat] {
	return func(yield func(*big.Rat) bool) {
		for _, run := range v {
			for i := range run.Count {
				t := new(big.Rat).SetInt64(i)
				if !yield(t.Add(t, run.First)) {
					return
				}
			}
		}
	}
}
