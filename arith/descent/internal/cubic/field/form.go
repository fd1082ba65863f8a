package field

import (
	"math/big"

	"github.com/rootnum/rootnum/arith/internal/exact"
)

var zero, one = new(big.Int), big.NewInt(1)

// A Form [a, b, c, d] is a x^3 + b x^2 y + c x y^2 + d y^3.
type Form [4]*big.Int

// A Point (X : Y) of the projective line stands for X - Y rho, where rho is the root of
// the field's form.
type Point struct{ X, Y *big.Int }

// Infinity is the point (1 : 0).
var Infinity = Point{one, zero}

// Cross returns the determinant of p and q, which is 0 when they are the same point.
func (p Point) Cross(q Point) *big.Int {
	z := exact.Mul(p.X, q.Y)
	return z.Sub(z, exact.Mul(p.Y, q.X))
}

// Primitive returns p with coprime coordinates, and the positive factor that was removed.
func (p Point) Primitive() (Point, *big.Int) {
	g := new(big.Int).GCD(nil, nil, p.X, p.Y)
	return Point{exact.Quo(p.X, g), exact.Quo(p.Y, g)}, g
}

// A substitution is a linear map, given by the images of (1, 0) and (0, 1).
type substitution [2]Point

func (s substitution) apply(p Point) Point {
	return Point{
		exact.Add(exact.Mul(p.X, s[0].X), exact.Mul(p.Y, s[1].X)),
		exact.Add(exact.Mul(p.X, s[0].Y), exact.Mul(p.Y, s[1].Y)),
	}
}

// after returns the map that applies t and then s.
func (s substitution) after(t substitution) substitution {
	return substitution{s.apply(t[0]), s.apply(t[1])}
}

// At returns the value of the form.
func (f Form) At(p Point) *big.Int { return f.Evaluate(new(big.Int), p, new([3]big.Int)) }

// Evaluate sets z to the value of the form, and returns it.
func (f Form) Evaluate(z *big.Int, p Point, scratch *[3]big.Int) *big.Int {
	s, t, u := &scratch[0], &scratch[1], &scratch[2]
	// (ax + by) x^2 + (cx + dy) y^2
	s.Add(s.Mul(f[0], p.X), t.Mul(f[1], p.Y))
	z.Mul(s, t.Mul(p.X, p.X))
	s.Add(s.Mul(f[2], p.X), t.Mul(f[3], p.Y))
	return z.Add(z, u.Mul(s, t.Mul(p.Y, p.Y)))
}

// Slope returns the derivative of the form at p in a direction.
func (f Form) Slope(p, direction Point) *big.Int {
	xx, xy, yy := exact.Mul(p.X, p.X), exact.Times(2, p.X, p.Y), exact.Mul(p.Y, p.Y)
	byX := exact.Add(exact.Times(3, f[0], xx), exact.Mul(f[1], xy), exact.Mul(f[2], yy))
	byY := exact.Add(exact.Mul(f[1], xx), exact.Mul(f[2], xy), exact.Times(3, f[3], yy))
	return exact.Add(exact.Mul(byX, direction.X), exact.Mul(byY, direction.Y))
}

func (f Form) transform(s substitution) Form {
	return Form{f.At(s[0]), f.Slope(s[0], s[1]), f.Slope(s[1], s[0]), f.At(s[1])}
}

// hessian returns the coefficients of the quadratic covariant, whose discriminant is -3
// times the form's.
func (f Form) hessian() (p, q, r *big.Int) {
	a, b, c, d := f[0], f[1], f[2], f[3]
	return exact.Sub(exact.Mul(b, b), exact.Times(3, a, c)),
		exact.Sub(exact.Mul(b, c), exact.Times(9, a, d)),
		exact.Sub(exact.Mul(c, c), exact.Times(3, b, d))
}

func (f Form) discriminant() *big.Int {
	p, q, r := f.hessian()
	return exact.Quo(exact.Sub(exact.Times(4, p, r), exact.Mul(q, q)), big.NewInt(3))
}

// divided returns f / n, if that is integral.
func (f Form) divided(n *big.Int) (Form, bool) {
	for i, c := range f {
		if !exact.Divides(n, c) {
			return Form{}, false
		}
		f[i] = exact.Quo(c, n)
	}
	return f, true
}
