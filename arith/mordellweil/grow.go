package mordellweil

import (
	"context"
	"math"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/quartic"
)

const (
	// holeWork is the mean work given to a quartic, a few times the cost of making it.
	holeWork = 300_000
	// One part in samplingShare of a round goes to finding the holes.
	samplingShare = 4
)

// searchHoles grows the known points, and stops when the rank has grown.
//
// On the quartic of the lines through a known point P, a point Q has a quarter of the
// height of P + 2Q. A point outside the known lattice tends to lie over one of its
// holes, being far from every known point. So P is taken from the classes modulo 2
// whose shortest vector is longest. The points of a quartic grow only as a power of
// the logarithm of the height, so many quartics are searched a little, and the i-th
// deepest is given 1/i of the work of the first.
func (s *Subgroup) searchHoles(ctx context.Context, target int, work int64) error {
	if err := s.Reduce(ctx); err != nil {
		return err
	}
	end := s.work + work
	holes, err := s.deepHoles(ctx, int(min(max(1, work/holeWork), maxPerRound)), work/samplingShare)
	if err != nil {
		return err
	}
	var shares float64
	for i := range holes {
		shares += 1 / float64(i+1)
	}
	sieving, before := max(end-s.work-int64(len(holes))*holeWork/2, work/4), s.Rank()
	for i := 0; i < len(holes) && s.Rank() == before && s.work < end; i++ {
		points, err := s.searchPencil(ctx, s.pointOf(holes[i]), float64(sieving)/float64(i+1)/shares)
		if err == nil {
			err = s.adopt(ctx, points, target)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// searchPencil sieves the lines through p for about the given work.
func (s *Subgroup) searchPencil(ctx context.Context, p elliptic.Point, work float64) ([]elliptic.Point, error) {
	lines := newPencil(s.curve, p)
	search := quartic.NewSearch(lines.form)
	maxX, maxY := lines.form.Box(int64(math.Sqrt(work * sitesPerWork / 2)))
	found, err := search.ExtendBox(ctx, maxX, maxY)
	s.work += quarticWork + 4*pointWork(p) + search.Work()
	points := make([]elliptic.Point, len(found))
	for i, on := range found {
		points[i] = lines.point(on)
		s.work += pointWork(points[i])
	}
	return points, err
}
