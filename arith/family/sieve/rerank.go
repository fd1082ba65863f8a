package sieve

import (
	"context"
	"math"
)

// A Quota says that of the next Survivors among the pending, which are those of one unit,
// the best Finalists go to Rerank. Since no unit looks at another, the shards of a search
// have between them just the finalists that the whole has.
type Quota struct{ Survivors, Finalists int32 }

// quota gives a unit a share of the finalists in proportion to its pairs.
func (r *run) quota(survivors int, pairs float64) Quota {
	// Scoring so many takes about a twentieth of the time of a full unit.
	const least = 8
	share := math.Ceil(float64(r.Finalists) * pairs / r.Region.Pairs())
	return Quota{int32(survivors), int32(min(max(share, least), float64(survivors)))}
}

// reranked returns the finalists among the pending, with their merits for scores.
func (r *run) reranked(ctx context.Context) ([]Candidate, error) {
	var chosen []Candidate
	rest := r.state.Pending
	for _, q := range r.state.Quotas {
		leaders, err := r.corrected(ctx, cut(rest[:q.Survivors], 4*int(q.Finalists)))
		if err != nil {
			return nil, err
		}
		chosen, rest = append(chosen, leaders[:min(len(leaders), int(q.Finalists))]...), rest[q.Survivors:]
	}
	finalists, err := r.appendScored(ctx, nil, chosen)
	chosen = chosen[:0]
	for _, f := range finalists {
		chosen = append(chosen, Candidate{f.T.Num().Int64(), int32(f.T.Denom().Int64()), scoreOf(f.Merit)})
	}
	return chosen, err
}

// scoreOf keeps the order of merits, to the precision of a float32.
func scoreOf(merit float64) int32 {
	magnitude := int32(math.Float32bits(float32(math.Abs(merit))))
	if merit < 0 {
		return -magnitude
	}
	return magnitude
}
