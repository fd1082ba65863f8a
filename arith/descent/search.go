package descent

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/rootnum/rootnum/arith/elliptic"
)

const (
	// firstRoundWork is what the sieve is given in the first round. Each round doubles it.
	firstRoundWork = 1 << 16
	// lastRound takes days. It is reached sooner only if no covering is open, which can happen
	// when the pairings on two isogenous curves together rule out more than either does.
	lastRound = 32
	// quarticWork is about what it costs to make a quartic and to set up its sieve.
	quarticWork = 200_000
	// keptSieves bounds the sieves that live from round to round, and so their memory.
	keptSieves = 32
)

// A search is the state of [Descent.Search].
type search struct {
	origins []*curve // where each point was found
	round   int
	sieved  Budget
	targets map[*curve]*targets
}

// Include takes points of the minimal model that the caller knows, so that no step looks
// for them again. It keeps those that are independent modulo 2 and torsion.
func (d *Descent) Include(ctx context.Context, points []elliptic.Point, budget Budget) error {
	d.meter.allow(budget)
	c := d.curves[0]
	if err := d.findGroup(ctx, c); err != nil {
		return err
	}
	known, err := c.group.knownPoints(ctx)
	if err != nil {
		return err
	}
	toModel, _ := d.global.Minimal.IsomorphismTo(c.model)
	for _, p := range points {
		if !d.global.Minimal.Contains(p) {
			return fmt.Errorf("the point %v is not on the curve %v", p, d.global.Minimal)
		}
		if p = toModel.Apply(p); !p.IsZero() && !known.classOf(p).in(&known.span) {
			if err := d.record(c, p); err != nil {
				return err
			}
		}
	}
	return nil
}

// record takes a point whose class is new on a curve that has all the earlier points.
func (d *Descent) record(c *curve, p elliptic.Point) error {
	if err := c.group.points.add(p); err != nil {
		return err
	}
	d.search.origins = append(d.search.origins, c)
	return nil
}

// Search looks for points on the coverings until it has as many as wanted or as the bound
// allows, or the budget is spent, which is no error. It returns all the points so far,
// which lie on the minimal model and are independent. It may lower the bound, since it
// computes the pairing on the way. Another call goes on where this one stopped.
func (d *Descent) Search(ctx context.Context, want int, budget Budget) ([]elliptic.Point, error) {
	d.meter.allow(budget)
	done := func() bool { return len(d.search.origins) >= min(want, d.bound.Rank) }
	var err error
	for err == nil && !done() && d.search.round <= lastRound {
		err = d.searchRound(ctx, done)
	}
	if err != nil && !errors.Is(err, ErrBudget) {
		return nil, err
	}
	return d.points(ctx)
}

func (d *Descent) points(ctx context.Context) ([]elliptic.Point, error) {
	if len(d.search.origins) == 0 {
		return nil, nil
	}
	// A point once found is not given up for the little that it costs to bring it home.
	d.meter.allow(unlimited)
	c := d.curves[0]
	if err := d.findGroup(ctx, c); err != nil {
		return nil, err
	}
	known, err := c.group.knownPoints(ctx)
	if err != nil {
		return nil, err
	}
	toMinimal, _ := c.model.IsomorphismTo(d.global.Minimal)
	points := slices.Clone(known.free())
	for i, p := range points {
		points[i] = toMinimal.Apply(p)
	}
	return points, nil
}

// searchRound shares twice the work of the last round among the quartics. It stops early,
// to be taken again, when a point changes which of them are worth it.
//
// More quartics help more than a greater height does, once the sieving of each outweighs
// making it. So their number grows as the work to the power 3/4, while there are any. Powers
// from 0.6 to 0.9 found about as many points.
func (d *Descent) searchRound(ctx context.Context, done func() bool) error {
	work := math.Ldexp(firstRoundWork, d.search.round)
	quota := int(math.Ceil(math.Pow(work/quarticWork, 0.75)))
	var coverings []*covering
	for _, c := range d.curves {
		open, err := d.openCoverings(ctx, c, quota, work)
		if err != nil || done() {
			return err
		}
		coverings = append(coverings, open...)
	}
	var quartics []*model
	for _, c := range coverings {
		models, err := c.firstModels(ctx, max(1, quota/len(coverings)))
		if err != nil {
			return err
		}
		quartics = append(quartics, models...)
	}
	// The work on each goes up by powers of 2, so that none is taken up for a thin strip.
	height := heightFor(math.Exp2(math.Floor(math.Log2(work / float64(max(1, len(quartics)))))))
	for _, m := range quartics {
		if found, err := d.searchModel(ctx, m, height, len(quartics) <= keptSieves); found || err != nil {
			return err
		}
	}
	d.search.round++
	return nil
}
