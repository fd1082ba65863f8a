package isogeny

import (
	"fmt"
	"math/big"

	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/exact"
	"github.com/rootnum/rootnum/arith/internal/qp"
)

// maxDigit bounds the multipliers u that findImages tries. Each has about an even chance
// of filling a gap in the images, so this only keeps a fault from looping for ever.
const maxDigit = 1 << 12

// An image is a group of classes of x at the points of a curve over a completion.
type image struct {
	basis   []witness
	members uint8 // bit c is set for each nonzero class c in the group
}

// A witness is a local point.
type witness struct {
	x     *big.Int
	class qp.Class
}

func (w *image) has(c qp.Class) bool { return c == 0 || w.members>>c&1 == 1 }

func (w *image) add(x *big.Int, c qp.Class) {
	before := *w
	for other := range qp.Class(8) {
		if before.has(other) {
			w.members |= 1 << (other ^ c)
		}
	}
	w.basis = append(w.basis, witness{new(big.Int).Set(x), c})
}

// A curve is y^2 = x(x^2 + ax + b), with x scaled by 4. Points whose x is not an integer
// then have a square x, even over Q_2.
type curve struct {
	a, b   *big.Int
	middle *big.Int // of the roots of x^2 + ax + b
	gap    *big.Int // the square of their distance from it

	x, sum, value big.Int
}

func newCurve(a, b *big.Int) *curve {
	c := &curve{a: exact.Times(4, a), b: exact.Times(16, b), middle: exact.Times(-2, a)}
	c.gap = exact.Sub(exact.Mul(c.middle, c.middle), c.b)
	return c
}

// findImages tries points on both curves. The two images are each other's annihilators
// under the Hilbert symbol, so they are whole as soon as their dimensions add up.
//
// The class of x and of x^2 + ax + b can change only near their roots, so the points
// tried are centre + u p^k, for small u and a centre at or between the roots.
func (v *place) findImages(curves [2]*curve) error {
	for side, c := range curves {
		if class := v.Class(c.b); class != 0 {
			v.images[side].add(new(big.Int), class) // the point (0, 0)
		}
	}
	for side, c := range curves {
		if v.whole() || v.try(side, c, c.middle) {
			return nil
		}
	}
	var starts [2][]start
	for side, c := range curves {
		starts[side] = v.starts(c)
	}
	var digit big.Int
	for u := int64(1); u < maxDigit; u = -u + max(0, min(1, -u)) { // 1, -1, 2, -2, ...
		digit.SetInt64(u)
		for side, c := range curves {
			for _, s := range starts[side] {
				if v.try(side, c, c.x.Add(c.x.Mul(&digit, s.step), s.centre)) {
					return nil
				}
			}
		}
	}
	return fmt.Errorf("no local image was found at %v", v.Prime())
}

func (v *place) whole() bool { return len(v.images[0].basis)+len(v.images[1].basis) == v.Dimension() }

// try adds the point with this x if there is one, and reports whether that was the last needed.
func (v *place) try(side int, c *curve, x *big.Int) bool {
	if x.Sign() == 0 {
		return false
	}
	class := v.Class(x)
	if v.images[side].has(class) {
		return false
	}
	c.value.Add(c.value.Mul(c.sum.Add(x, c.a), x), c.b)
	if c.value.Sign() == 0 || v.Class(&c.value) != class {
		return false
	}
	v.images[side].add(x, class)
	return v.whole()
}

// A start gives the points centre + u step.
type start struct{ centre, step *big.Int }

func (v *place) starts(c *curve) []start {
	p := v.Prime()
	if p == nil {
		return nil
	}
	var starts []start
	around := func(centre *big.Int, from, to int) {
		for step := integer.Power(p, from); from <= to; from, step = from+1, exact.Mul(step, p) {
			starts = append(starts, start{centre, step})
		}
	}
	depth, _ := integer.Valuation(c.b, p)
	around(new(big.Int), 0, depth)
	depth, _ = integer.Valuation(c.gap, p)
	around(c.middle, 0, depth/2+1)
	if v.Class(c.gap) == 0 {
		root := v.roughRoot(c.gap)
		around(exact.Add(c.middle, root), depth/2+1, depth/2+2)
		around(exact.Sub(c.middle, root), depth/2+1, depth/2+2)
	}
	return starts
}

// roughRoot returns the first digit of a p-adic square root of n, which must have one,
// or the first five when p is 2.
func (v *place) roughRoot(n *big.Int) *big.Int {
	p := v.Prime()
	valuation, unit := integer.Valuation(n, p)
	if v.IsTwo() {
		root, residue := uint64(1), integer.Residue(unit, 64)
		for root*root%64 != residue {
			root += 2
		}
		return new(big.Int).Lsh(new(big.Int).SetUint64(root), uint(valuation/2))
	}
	root, _ := integer.SquareRootMod(unit, p)
	return root.Mul(root, integer.Power(p, valuation/2))
}
