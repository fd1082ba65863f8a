package quartic

import (
	"math/big"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/internal/exact"
)

// A Point satisfies Z^2 = g(X, Y), with X and Y not both 0.
type Point struct{ X, Y, Z *big.Int }

// Jacobian returns the curve Y^2 = X^3 - 27 I X - 27 J, or [elliptic.ErrSingular].
func (g Form) Jacobian() (*elliptic.Curve, error) {
	zero := new(big.Int)
	return elliptic.FromBig([5]*big.Int{zero, zero, zero, exact.Times(-27, g.I()), exact.Times(-27, g.J())})
}

// Cover returns the image of p on e under the covering map, of degree 4. It reports
// false unless p lies on z^2 = g and e is a model of the Jacobian, which is when
// I = u^4 c4 and J = 2 u^6 c6 for some rational u. A root of g goes to infinity.
func (g Form) Cover(p Point, e *elliptic.Curve) (elliptic.Point, bool) {
	jacobian, err := g.Jacobian()
	if err != nil || p.X.Sign() == 0 && p.Y.Sign() == 0 || g.Eval(p.X, p.Y).Cmp(exact.Mul(p.Z, p.Z)) != 0 {
		return elliptic.Point{}, false
	}
	toCurve, ok := jacobian.IsomorphismTo(e)
	if !ok || p.Z.Sign() == 0 {
		return elliptic.Point{}, ok
	}
	// With h the Hessian and t = (g_x h_y - g_y h_x) / 12, the classical syzygy is
	// 27 t^2 = h^3 - 48 I g^2 h - 64 J g^3. So X = 3h / (2z)^2 and Y = 27t / (2z)^3.
	h, w := g.Hessian(), exact.Times(2, p.Z)
	gx, gy := g.gradient(p.X, p.Y)
	hx, hy := h.gradient(p.X, p.Y)
	return toCurve.Apply(elliptic.Point{
		X: new(big.Rat).SetFrac(exact.Times(3, h.Eval(p.X, p.Y)), exact.Mul(w, w)),
		Y: new(big.Rat).SetFrac(exact.Times(9, exact.Sub(exact.Mul(gx, hy), exact.Mul(gy, hx))), exact.Times(4, w, w, w)),
	}), true
}
