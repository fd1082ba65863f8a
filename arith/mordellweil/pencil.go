package mordellweil

import (
	"math/big"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/internal/exact"
	"github.com/rootnum/rootnum/arith/quartic"
)

// A pencil is the lines through a point P = (X/d^2, Y/d^3). Each meets the curve in
// two more points, Q and -P-Q, which are rational when a quartic in the slope is a
// square. That quartic is the 2-covering for the class of P, and the logarithmic
// height of the slope on its reduced form is about a quarter of that of P + 2Q, less
// a constant.
type pencil struct {
	curve   *elliptic.Curve
	x, y, d *big.Int
	form    quartic.Form
	// slope takes a point of the form to (m, k), where the slope is m / dk.
	slope quartic.Matrix
	// scale takes its z to the difference of the two x, times (dk)^2.
	scale *big.Int
}

func newPencil(c *elliptic.Curve, p elliptic.Point) pencil {
	x, y, d := p.Weighted()
	a, d2, d3 := c.AInvariants(), p.X.Denom(), p.Y.Denom()
	// On the line of slope t, (x(Q) - x(P+Q))^2 is a monic quartic in t. This is d^4
	// times that, at t = m/d.
	a1d, a2d2 := exact.Mul(a[0], d), exact.Mul(a[1], d2)
	shift := exact.Add(a2d2, x)
	monic := quartic.Form{
		big.NewInt(1),
		exact.Times(2, a1d),
		exact.Add(exact.Mul(a1d, a1d), exact.Times(-2, a2d2), exact.Times(-6, x)),
		exact.Add(exact.Times(8, y), exact.Times(4, a[2], d3), exact.Times(-2, a1d, shift)),
		exact.Add(exact.Mul(shift, exact.Sub(shift, exact.Times(4, x))), exact.Times(-4, a[3], d2, d2), exact.Times(4, a1d, y)),
	}
	// Lines to points that are integral at d have m = Y/X modulo d^2. Keeping to those
	// takes d out of the invariants, which are then c4 and 2 c6, without factoring it.
	r := new(big.Int)
	if !isOne(d) {
		r.ModInverse(r.Mod(x, d2), d2).Mul(r, y).Mod(r, d2)
	}
	integral := quartic.Matrix{d2, r, new(big.Int), big.NewInt(1)}
	form, d6 := monic.Transform(integral), exact.Mul(d3, d3)
	for i := range form {
		form[i] = exact.Quo(form[i], d6)
	}
	form, reducing := form.Reduce()
	return pencil{c, x, y, d, form, integral.Mul(reducing), d3}
}

// point returns one of the two points on the line that a point of the form gives.
func (p pencil) point(on quartic.Point) elliptic.Point {
	m, k := p.slope.Apply(on.X, on.Y)
	if k.Sign() == 0 {
		return elliptic.Point{} // the vertical line
	}
	// With w = dk, the two x add to (m^2 + a1 m w - a2 w^2 - X k^2) / w^2.
	a, w := p.curve.AInvariants(), exact.Mul(p.d, k)
	w2, xk2 := exact.Mul(w, w), exact.Mul(p.x, k, k)
	x := exact.Sub(exact.Add(exact.Mul(m, m), exact.Mul(a[0], m, w), exact.Mul(p.scale, on.Z)), exact.Add(exact.Mul(a[1], w2), xk2))
	x.Rsh(x, 1)
	y := exact.Add(exact.Mul(m, exact.Sub(x, xk2)), exact.Mul(p.y, k, k, k))
	return elliptic.Point{X: new(big.Rat).SetFrac(x, w2), Y: new(big.Rat).SetFrac(y, exact.Mul(w2, w))}
}
