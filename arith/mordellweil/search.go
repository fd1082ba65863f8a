package mordellweil

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/integer"
)

const (
	// firstRound is about what it costs to set up one sieve and use it a little.
	firstRound = 50_000
	// maxPerRound bounds the quartics or progressions of a round, and so its memory.
	maxPerRound = 100_000
)

// searchState is what one call of Search leaves for the next.
type searchState struct {
	round    int64   // the work of the next round
	whole    *direct // the direct search of every x
	nodes    []node
	factored integer.Budget // with which they were looked for
}

// Search looks for independent points until the rank reaches target or about budget
// more [Subgroup.Work] is spent. It needs no descent, and is deterministic.
//
// It works in rounds of growing size, each of which sieves in two ways: directly on
// the curve, and on the quartics that the known points give. The first point is the
// hard one. A later call goes on from the size of round that this one reached.
func (s *Subgroup) Search(ctx context.Context, target int, budget int64) error {
	end := s.work + min(budget, math.MaxInt64-s.work)
	for s.Rank() < target && s.work < end {
		s.round = max(s.round, firstRound)
		before, work := s.Rank(), s.round
		last := (end-s.work)/2 < work
		if last {
			work = end - s.work
		}
		if err := s.searchRound(ctx, target, work); err != nil {
			return err
		}
		switch {
		case s.Rank() > before: // a new point opens new quartics, whose small points come cheap
			s.round /= 4
		case last:
			return nil
		default:
			s.round *= 3
		}
	}
	return nil
}

// searchRound ends early once the rank has grown.
func (s *Subgroup) searchRound(ctx context.Context, target int, work int64) error {
	if budget := integer.Budget(work / 16); work >= progressionWork && budget/4 > s.factored {
		if err := s.findNodes(ctx, budget); err != nil {
			return err
		}
	}
	// The more classes modulo 2 there are, the better their quartics do.
	share, before := work, s.Rank()
	if len(s.generatorsModulo(2, s.basis)) > 0 {
		share = work / 2 >> min(s.Rank(), 3)
	}
	points, err := s.searchCurve(ctx, share)
	if err == nil {
		err = s.adopt(ctx, points, target)
	}
	if err != nil || share == work || s.Rank() > before {
		return err
	}
	return s.searchHoles(ctx, target, work-share)
}

// searchCurve gives a quarter of the work to every x, and the rest to progressions,
// if there are any.
func (s *Subgroup) searchCurve(ctx context.Context, work int64) ([]elliptic.Point, error) {
	progressions := s.progressions(work)
	var points []elliptic.Point
	if len(progressions) > 0 {
		work /= 4
	}
	for _, p := range progressions {
		found, err := s.searchDirectly(ctx, s.newDirect(p), 3*work/int64(len(progressions)))
		if err != nil {
			return nil, err
		}
		points = append(points, found...)
	}
	if s.whole == nil {
		s.whole = s.newDirect(progression{new(big.Int), big.NewInt(1)})
	}
	found, err := s.searchDirectly(ctx, s.whole, work)
	if err != nil {
		s.whole = nil
	}
	return append(points, found...), err
}

// adopt adds the points that are independent, smallest first, up to the target. Most
// are combinations of the basis, so only the first is tested in full. One that is
// missed is twice a smaller point plus a known one.
func (s *Subgroup) adopt(ctx context.Context, points []elliptic.Point, target int) error {
	points = slices.DeleteFunc(points, s.torsion.Contains)
	bits := func(p elliptic.Point) int { return max(p.X.Num().BitLen(), p.X.Denom().BitLen()) }
	slices.SortStableFunc(points, func(p, q elliptic.Point) int { return bits(p) - bits(q) })
	for _, p := range points {
		add := s.addIfPlainlyNew
		if s.Rank() >= target {
			break
		} else if s.Rank() == 0 {
			add = s.Add
		}
		if _, err := add(ctx, p); err != nil {
			return err
		}
	}
	return nil
}
