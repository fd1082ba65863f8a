package descent

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/rootnum/rootnum/arith/descent/internal/local"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/f2"
	"github.com/rootnum/rootnum/arith/quartic"
)

// targets are the coverings of one curve that have been taken up.
type targets struct {
	// For each edge, the classes whose points come along it, modulo torsion. Such a point
	// has half the height on the other curve, and is looked for there.
	inherited []*f2.Span
	coverings map[Class]*covering
}

// A covering is a class that is being searched.
type covering struct {
	group  *Group
	class  Class
	all    *local.Models // nil until one model is not enough
	models []*model
}

// A model is one quartic of a covering.
type model struct {
	covering *covering
	form     quartic.Form
	height   int64           // searched so far
	search   *quartic.Search // nil unless it is kept
}

// openCoverings returns up to n coverings of a curve that could give a new point.
func (d *Descent) openCoverings(ctx context.Context, c *curve, n int) ([]*covering, error) {
	if err := d.findGroup(ctx, c); err != nil {
		return nil, err
	}
	g := c.group
	known, err := g.knownPoints(ctx)
	if err != nil {
		return nil, err
	}
	t := d.targetsOf(c)
	// No span is worth looking outside of if it holds every class.
	closed := append([]*f2.Span{&known.span}, t.inherited...)
	exhausted := func() bool {
		return slices.ContainsFunc(closed, func(s *f2.Span) bool {
			return !slices.ContainsFunc(g.free, func(class Class) bool { return !class.in(s) })
		})
	}
	if exhausted() {
		return nil, nil
	}
	// The first round is cheaper than the pairing, and each point makes that cheaper still.
	if d.search.round > 0 {
		if err := g.findKernel(ctx); err != nil {
			return nil, err
		}
	}
	var open []*covering
	size := uint64(1) << len(g.free)
	for i := uint64(1); i < size && i <= classesTried*uint64(n) && len(open) < n; i++ {
		class := sum(g.free, i*scatter%size)
		if slices.ContainsFunc(closed, class.in) {
			continue
		}
		if t.coverings[class] == nil {
			t.coverings[class] = &covering{group: g, class: class}
		}
		open = append(open, t.coverings[class])
	}
	return open, nil
}

const (
	// scatter is odd, so multiplying by it permutes the classes. It is 2^64 over the golden
	// ratio, which spreads the first few over the whole group.
	scatter = 0x9e3779b97f4a7c15
	// classesTried is how many classes are looked at for each one wanted. Each of the four
	// closed spans holds half of them at most.
	classesTried = 16
)

func (d *Descent) targetsOf(c *curve) *targets {
	if t, ok := d.search.targets[c]; ok {
		return t
	}
	t := &targets{coverings: map[Class]*covering{}}
	for _, e := range c.edges {
		// A point comes along the edge when x - root is a square.
		var values []f2.Vector
		for _, element := range c.group.elements {
			values = append(values, squareClass(element.At(e.root), d.primes))
		}
		span := spanOf(c.group.points.torsion())
		for _, class := range f2.Kernel(values) {
			span.Add(class)
		}
		t.inherited = append(t.inherited, span)
	}
	if d.search.targets == nil {
		d.search.targets = map[*curve]*targets{}
	}
	d.search.targets[c] = t
	return t
}

// firstModels returns up to n quartics of the covering.
func (c *covering) firstModels(ctx context.Context, n int) ([]*model, error) {
	d := c.group.descent
	form, err := c.group.covering(ctx, c.class)
	if err != nil {
		return nil, err
	}
	if c.all == nil {
		if len(c.models) == 0 {
			c.models = []*model{{covering: c, form: form}}
		}
		if n == 1 {
			return c.models, nil
		}
		if err := d.meter.charge(ctx, d.costs.models); err != nil {
			return nil, err
		}
		c.all, c.models = local.NewModels(form, d.primes), nil
	}
	n = min(n, c.all.Len())
	for len(c.models) < n {
		if err := d.meter.charge(ctx, d.costs.model); err != nil {
			return nil, err
		}
		c.models = append(c.models, &model{covering: c, form: c.all.At(len(c.models))})
	}
	return c.models[:n], nil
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
	expected := max(0, sieveWork(height)-Budget(before))
	if err := d.meter.charge(ctx, expected); err != nil {
		return false, err
	}
	maxX, maxY := m.form.Box(height)
	points, err := s.ExtendBox(ctx, maxX, maxY)
	d.meter.spent += Budget(s.Work()-before) - expected
	if err != nil {
		return false, err
	}
	if m.height, m.search = height, nil; keep {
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

// squareClass returns the sign of n and the parity of its valuation at each prime.
func squareClass(n *big.Int, primes []*big.Int) (class f2.Vector) {
	class.AddBits(0, uint64(1-n.Sign())/2)
	for i, p := range primes {
		v, _ := integer.Valuation(n, p)
		class.AddBits(i+1, uint64(v&1))
	}
	return class
}
