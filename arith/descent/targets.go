package descent

import (
	"context"
	"math/big"
	"slices"

	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/f2"
)

// targets are the coverings of one curve that have been taken up.
type targets struct {
	// For each edge, the classes whose points come along it, modulo torsion. Such a point
	// has half the height on the other curve, and is looked for there.
	inherited []*f2.Span
	coverings map[Class]*covering
}

// openCoverings returns up to n coverings of a curve that could give a new point, in a
// round of so much work.
func (d *Descent) openCoverings(ctx context.Context, c *curve, n int, work float64) ([]*covering, error) {
	if err := d.findGroup(ctx, c); err != nil || c.group.Dimension() > MaxDimension {
		return nil, err
	}
	g := c.group
	known, err := g.knownPoints(ctx)
	if err != nil {
		return nil, err
	}
	t := d.targetsOf(c)
	closed := append([]*f2.Span{&known.span}, t.inherited...)
	for _, span := range closed {
		if !slices.ContainsFunc(g.free, func(class Class) bool { return !class.in(span) }) {
			return nil, nil
		}
	}
	// The pairing waits until the search costs as much, as each point makes it cheaper. Until
	// then a group above the bound is left alone, since most of its classes have no point.
	if float64(g.kernelCost()) <= work {
		if err := g.findKernel(ctx); err != nil {
			return nil, err
		}
	} else if len(g.free) > d.bound.Rank {
		return nil, nil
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

// squareClass returns the sign of n and the parity of its valuation at each prime.
func squareClass(n *big.Int, primes []*big.Int) (class f2.Vector) {
	class.AddBits(0, uint64(1-n.Sign())/2)
	for i, p := range primes {
		v, _ := integer.Valuation(n, p)
		class.AddBits(i+1, uint64(v&1))
	}
	return class
}
