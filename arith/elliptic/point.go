package elliptic

import (
	"math/big"

	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/exact"
)

// A Point is a rational point (X, Y) of some Weierstrass model. The zero value is
// the point at infinity. Its coordinates are shared, and must not be modified.
type Point struct{ X, Y *big.Rat }

// IsZero reports whether p is the point at infinity.
func (p Point) IsZero() bool { return p.X == nil }

// Equal reports whether p and q are the same point.
func (p Point) Equal(q Point) bool {
	if p.IsZero() || q.IsZero() {
		return p.IsZero() == q.IsZero()
	}
	return sameRat(p.X, q.X) && sameRat(p.Y, q.Y)
}

// sameRat spares the two products of [big.Rat.Cmp].
func sameRat(a, b *big.Rat) bool { return a.Num().Cmp(b.Num()) == 0 && a.Denom().Cmp(b.Denom()) == 0 }

// String returns "[x,y]", or "[0]" for the point at infinity, as PARI writes them.
func (p Point) String() string {
	if p.IsZero() {
		return "[0]"
	}
	return "[" + p.X.RatString() + "," + p.Y.RatString() + "]"
}

// Weighted returns the integers with X = x/d^2, Y = y/d^3 and d > 0 least. The point
// must be finite and lie on a [Curve]. x and y are its own, and must not be modified.
func (p Point) Weighted() (x, y, d *big.Int) {
	return p.X.Num(), p.Y.Num(), new(big.Int).Quo(p.Y.Denom(), p.X.Denom())
}

// Contains reports whether p lies on this model.
func (c *Curve) Contains(p Point) bool {
	if p.IsZero() {
		return true
	}
	x, y, d := p.Weighted()
	d2, d3 := p.X.Denom(), p.Y.Denom()
	if exact.Mul(d, d).Cmp(d2) != 0 || exact.Mul(d, d2).Cmp(d3) != 0 {
		return false
	}
	return exact.Mul(y, exact.Add(y, exact.Mul(&c.a[0], x, d), exact.Mul(&c.a[2], d3))).Cmp(c.rightSide(x, d2)) == 0
}

// rightSide returns x^3 + a2 x^2 + a4 x + a6 at x/w, times w^3.
func (c *Curve) rightSide(x, w *big.Int) *big.Int {
	return exact.Add(exact.Mul(x, x, exact.Add(x, exact.Mul(&c.a[1], w))), exact.Mul(w, w, exact.Add(exact.Mul(&c.a[3], x), exact.Mul(&c.a[4], w))))
}

// Lift returns the point with the given x and the greater y, if there is one.
func (c *Curve) Lift(x *big.Rat) (Point, bool) {
	d, ok := integer.SquareRoot(x.Denom())
	if !ok {
		return Point{}, false
	}
	d3 := exact.Mul(d, x.Denom())
	linear, right := exact.Add(exact.Mul(&c.a[0], x.Num(), d), exact.Mul(&c.a[2], d3)), c.rightSide(x.Num(), x.Denom())
	y, ok := integer.SquareRoot(exact.Add(exact.Mul(linear, linear), right.Lsh(right, 2)))
	if !ok {
		return Point{}, false
	}
	return Point{new(big.Rat).Set(x), new(big.Rat).SetFrac(y.Sub(y, linear).Rsh(y, 1), d3)}, true
}

// Neg returns -p. Here and in Add, Sub and Mul, the points must lie on the curve.
func (c *Curve) Neg(p Point) Point {
	if p.IsZero() {
		return p
	}
	x, y, d := p.Weighted()
	n := exact.Add(y, exact.Mul(&c.a[0], x, d), exact.Mul(&c.a[2], p.Y.Denom()))
	return Point{p.X, new(big.Rat).SetFrac(n.Neg(n), p.Y.Denom())}
}

// Add returns p + q. The chord is worked in integers, so that only the result is
// brought to lowest terms.
func (c *Curve) Add(p, q Point) Point {
	if p.IsZero() {
		return q
	}
	if q.IsZero() {
		return p
	}
	a1, a2, a3, a4 := &c.a[0], &c.a[1], &c.a[2], &c.a[3]
	x1, y1, d1 := p.Weighted()
	// The slope is n/m, and m = d1 e1 = d2 e2.
	var n, e1, e2 *big.Int
	if w := p.X.Denom(); sameRat(p.X, q.X) {
		e1 = exact.Add(y1, q.Y.Num(), exact.Mul(a1, x1, d1), exact.Mul(a3, p.Y.Denom()))
		if e2 = e1; e1.Sign() == 0 {
			return Point{}
		}
		n = exact.Add(exact.Times(3, x1, x1), exact.Times(2, a2, x1, w), exact.Mul(a4, w, w))
		n.Sub(n, exact.Mul(a1, y1, d1))
	} else {
		x2, y2, d2 := q.Weighted()
		run := exact.Sub(exact.Mul(x2, w), exact.Mul(x1, q.X.Denom()))
		n, e1, e2 = exact.Sub(exact.Mul(y2, p.Y.Denom()), exact.Mul(y1, q.Y.Denom())), exact.Mul(d2, run), exact.Mul(d1, run)
	}
	m := exact.Mul(d1, e1)
	m2, x1m2 := exact.Mul(m, m), exact.Mul(x1, e1, e1)
	m3 := exact.Mul(m2, m)
	x := exact.Sub(exact.Mul(n, exact.Add(n, exact.Mul(a1, m))), exact.Add(exact.Mul(a2, m2), x1m2, exact.Mul(q.X.Num(), e2, e2)))
	y := exact.Sub(exact.Mul(n, exact.Sub(x1m2, x)), exact.Add(exact.Mul(y1, e1, e1, e1), exact.Mul(a1, x, m), exact.Mul(a3, m3)))
	return Point{new(big.Rat).SetFrac(x, m2), new(big.Rat).SetFrac(y, m3)}
}

// Sub returns p - q.
func (c *Curve) Sub(p, q Point) Point { return c.Add(p, c.Neg(q)) }

// Mul returns n p. Its digits grow as n^2, unless p has finite order.
func (c *Curve) Mul(p Point, n int64) Point {
	k := uint64(n)
	if n < 0 {
		p, k = c.Neg(p), -k
	}
	var total Point
	for ; k > 0; k >>= 1 {
		if k&1 == 1 {
			total = c.Add(total, p)
		}
		if k > 1 {
			p = c.Add(p, p)
		}
	}
	return total
}
