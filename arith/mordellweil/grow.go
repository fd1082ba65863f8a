package mordellweil

import (
	"context"
	"math"
	"math/big"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/internal/exact"
	"github.com/rootnum/rootnum/arith/quartic"
)

// These shares were chosen on curves of ranks 3 to 28, where the outcome hardly depends on them.
const (
	// holeWork is the mean work given to a class, a few times the cost of its quartic.
	holeWork = 500_000
	// modelWork is given to each model of one quartic, if that pays for minModels.
	modelWork, minModels = 100_000, 4
	// One part in samplingShare of a round goes to finding the holes.
	samplingShare = 4
)

// maxRetry bounds how much larger the second try of a sieve is than the first.
const maxRetry = 16

// searchHoles grows the known points, and stops when the rank has grown.
//
// On the quartic of the lines through a known point P, a point Q has a quarter of the
// height of P + 2Q. A point outside the known lattice tends to lie over one of its
// holes, being far from every known point. So P is taken from the classes modulo 2
// whose shortest vector is longest. The points of a quartic grow only as a power of
// the logarithm of the height, so many quartics are searched a little, and the i-th
// deepest is given 1/i of the work of the first.
func (s *Subgroup) searchHoles(ctx context.Context, work int64) error {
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
		if err := s.searchPencil(ctx, s.pointOf(holes[i]), float64(sieving)/float64(i+1)/shares); err != nil {
			return err
		}
	}
	return nil
}

// searchPencil sieves the lines through p for about the given work, and stops when
// the rank has grown. Work enough for several quartics is shared among the minimal
// models of this one.
func (s *Subgroup) searchPencil(ctx context.Context, p elliptic.Point, work float64) error {
	lines, before := newPencil(s.curve, p), s.Rank()
	s.work += quarticWork + 4*pointWork(p)
	limit := int(min(work/modelWork, maxPerRound))
	if limit < minModels || len(s.nodes) == 0 {
		return s.sievePencil(ctx, lines, work)
	}
	var primes []*big.Int
	for _, n := range s.nodes {
		primes = append(primes, n.prime)
		s.work += int64(n.levels+1) * levelWork
	}
	models := lines.form.Models(primes)
	work /= float64(models.Count(limit))
	for form, m := range models.Sample(limit) {
		s.work += quarticWork
		model := lines
		model.form, model.slope, model.scale = form, lines.slope.Mul(m), exact.Mul(lines.scale, m.Determinant())
		if err := s.sievePencil(ctx, model, work); err != nil || s.Rank() > before || s.work >= s.end {
			return err
		}
	}
	return nil
}

func (s *Subgroup) sievePencil(ctx context.Context, lines pencil, work float64) error {
	search := quartic.NewSearch(lines.form)
	var found []quartic.Point
	// Most of a box may be skipped, so the first try tells how far the work goes.
	for try, area := 0, work*sitesPerWork/2; try < 2 && float64(search.Work()) < work/2; try++ {
		before := search.Work()
		maxX, maxY := lines.form.Box(int64(math.Sqrt(area)))
		more, err := search.ExtendBox(ctx, maxX, maxY)
		if s.work += search.Work() - before; err != nil {
			return err
		}
		found, area = append(found, more...), area*min(work/float64(search.Work()), maxRetry)
	}
	points := make([]elliptic.Point, len(found))
	for i, on := range found {
		points[i] = lines.point(on)
		s.work += pointWork(points[i])
	}
	return s.adopt(ctx, points)
}
