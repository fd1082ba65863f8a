package analytic

import (
	"context"
	"math"

	"github.com/rootnum/rootnum/arith/internal/condense"
)

// condensedLevel is the error of a sum over condensed terms, relative to the typical size of
// those terms together. A test holds it to several times the largest error that it meets.
const condensedLevel = 2e-8

// firstSum estimates the sum of a_n k(n/A) / A from its first terms.
func (s series) firstSum(ctx context.Context, k *kernel, terms uint64) (estimate, error) {
	if sum, ok, err := s.condensedSum(ctx, k, terms); ok || err != nil {
		return sum, err
	}
	sum, err := s.sumOf(ctx, terms)
	if err != nil {
		return estimate{}, err
	}
	return sum(k, 1)
}

// condensedSum is the quick way for a twist. It declines once so many terms are asked for that
// its own error would be the larger part, so that error counts as one that more terms cure.
func (s series) condensedSum(ctx context.Context, k *kernel, terms uint64) (sum estimate, ok bool, err error) {
	condensing := condensedLevel * k.tail(condense.Head/s.scale)
	if s.uncertainty(k, 1, terms, 1).truncation < condensing/4 {
		return sum, false, nil
	}
	condensed, ok, err := s.l.Condense(ctx, terms)
	if !ok {
		return sum, false, err
	}
	sum = s.uncertainty(k, 1, condensed.Limit, max(1, math.Sqrt(2*condensed.Squares)/float64(condensed.Limit)))
	sum.truncation += sum.spread * condensing
	for _, m := range condensed.Multiples {
		total, step := 0.0, float64(m.M)/s.scale
		for _, point := range condensed.Points {
			total += point.Weight * k.at(point.At*step)
		}
		sum.value += m.Coefficient * total / s.scale
	}
	return sum, true, nil
}
