package descent

import (
	"context"
	"fmt"
	"math"

	"github.com/rootnum/rootnum/arith/quartic"
)

// A covering is a class that is being searched.
type covering struct {
	group  *Group
	class  Class
	models []*model

	all  *quartic.Models // nil until one model is not enough
	made int             // of all
	seen map[[3]string]bool
}

// A model is one quartic of a covering.
type model struct {
	covering *covering
	form     quartic.Form
	height   int64           // searched so far
	work     Budget          // of a sieve from nothing to that height
	search   *quartic.Search // nil unless it is kept
}

// firstModels returns up to n quartics of the covering.
func (c *covering) firstModels(ctx context.Context, n int) ([]*model, error) {
	d := c.group.descent
	form, err := c.group.covering(ctx, c.class)
	if err != nil {
		return nil, err
	}
	if c.all == nil {
		if c.models == nil {
			c.models = []*model{{covering: c, form: form}}
		}
		if n == 1 {
			return c.models, nil
		}
		if err := d.meter.charge(ctx, d.costs.models); err != nil {
			return nil, err
		}
		all := form.Models(d.primes)
		c.all, c.seen, c.models = &all, map[[3]string]bool{}, nil
	}
	for ; len(c.models) < n && c.made < c.all.Count(math.MaxInt32); c.made++ {
		if err := d.meter.charge(ctx, d.costs.model); err != nil {
			return nil, err
		}
		// Adding a rational point of order 2 permutes the models, so each comes two or
		// four times, but for the sign of x.
		form, _ := c.all.At(c.made)
		if key := [3]string{form[0].String(), form[2].String(), form[4].String()}; !c.seen[key] {
			c.seen[key], c.models = true, append(c.models, &model{covering: c, form: form})
		}
	}
	return c.models[:min(n, len(c.models))], nil
}

// searchModel sieves a quartic up to a height, and records a point if it finds one.
func (d *Descent) searchModel(ctx context.Context, m *model, height int64, keep bool) (found bool, err error) {
	if height <= m.height {
		return false, nil
	}
	s := m.search
	if s == nil {
		s = quartic.NewSearch(m.form)
	}
	before := s.Work()
	// A form with many squares modulo small primes costs more, as its last sieve showed.
	expected := sieveWork(height)
	if m.height > 0 {
		expected = Budget(float64(expected) / float64(sieveWork(m.height)) * float64(m.work))
	}
	expected = max(0, expected-Budget(before))
	if err := d.meter.charge(ctx, expected); err != nil {
		return false, err
	}
	maxX, maxY := m.form.Box(height)
	points, err := s.ExtendBox(ctx, maxX, maxY)
	d.meter.spent += Budget(s.Work()-before) - expected
	d.search.sieved += Budget(s.Work() - before)
	if err != nil {
		return false, err
	}
	if m.height, m.work, m.search = height, Budget(s.Work()), nil; keep {
		m.search = s
	}
	if len(points) == 0 {
		return false, nil
	}
	c := m.covering.group.curve
	p, ok := m.form.Cover(points[0], c.model)
	if !ok || p.IsZero() || c.group.points.classOf(p) != m.covering.class {
		return false, fmt.Errorf("the quartic %v is not a covering of %v in its class", m.form, c.model)
	}
	return true, d.record(c, p)
}
