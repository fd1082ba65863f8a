package sieve

import (
	"context"
	"slices"

	"github.com/rootnum/rootnum/internal/parallel"
)

// So many candidates stay in the second-level cache beside the largest table.
const chunkCandidates = 8192

// lookUp adds the terms of some tables to each candidate's score. It is quickest when
// those with the same denominator are together.
func lookUp(ctx context.Context, candidates []Candidate, tables []table) error {
	chunks := slices.Collect(slices.Chunk(candidates, chunkCandidates))
	return parallel.For(ctx, len(chunks), func(i int) error {
		var (
			runs         [][]Candidate
			denominators []int32
		)
		for rest := chunks[i]; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].B == rest[0].B {
				n++
			}
			runs, denominators, rest = append(runs, rest[:n]), append(denominators, rest[0].B), rest[n:]
		}
		inverted := make([]int32, len(runs))
		for j := range tables {
			inverses(inverted, denominators, tables[j].p)
			for k, run := range runs {
				tables[j].addTo(run, int(inverted[k]))
			}
		}
		return nil
	})
}

// addTo adds the table's term to candidates whose denominator has this inverse, or none.
func (t *table) addTo(run []Candidate, inverse int) {
	p, entries, weight := t.p, t.entries, t.weight
	if inverse == 0 {
		entries = entries[p:]
	}
	r := newRatio(inverse, p)
	for i := range run {
		run[i].Score += weight * int32(entries[r.times(run[i].A, p)])
	}
}

// cut keeps the n best candidates in their order. Of equals, the earlier stay.
func cut(candidates []Candidate, n int) []Candidate {
	if len(candidates) <= n {
		return candidates
	}
	// The n-th best score is found a byte at a time, from the top.
	var bar int32
	for shift := 24; shift >= 0; shift -= 8 {
		var counts [256]int
		for _, c := range candidates {
			if (c.Score^bar)>>shift>>8 == 0 {
				counts[uint8(c.Score>>shift)]++
			}
		}
		digit := len(counts) - 1
		for ; counts[digit] < n; digit-- {
			n -= counts[digit]
		}
		bar |= int32(digit) << shift
	}
	return slices.DeleteFunc(candidates, func(c Candidate) bool {
		if c.Score == bar {
			n--
			return n < 0
		}
		return c.Score < bar
	})
}
