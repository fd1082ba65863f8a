package field

import (
	"math/big"

	"github.com/rootnum/rootnum/arith/internal/exact"
)

// An Element of the maximal order has coordinates on 1, omega and theta.
type Element [3]*big.Int

// One is the unit element.
var One = Element{one, zero, zero}

// A table holds omega^2, omega theta and theta^2.
type table [3]Element

func newTable(f Form) table {
	a, b, c, d := f[0], f[1], f[2], f[3]
	return table{
		{exact.Times(-1, a, c), exact.Times(-1, b), a},
		{exact.Times(-1, a, d), zero, zero},
		{exact.Times(-1, b, d), exact.Times(-1, d), c},
	}
}

// Products returns omega^2, omega theta and theta^2.
func (k *Field) Products() [3]Element { return k.table }

// Mul returns x y.
func (k *Field) Mul(x, y Element) Element {
	var z [3]big.Int
	var s, t big.Int
	z[0].Mul(x[0], y[0])
	z[1].Add(s.Mul(x[0], y[1]), t.Mul(x[1], y[0]))
	z[2].Add(s.Mul(x[0], y[2]), t.Mul(x[2], y[0]))
	for i, product := range k.table {
		if s.Mul(x[1+i/2], y[1+(i+1)/2]); i == 1 {
			s.Add(&s, t.Mul(x[2], y[1]))
		}
		for j, c := range product {
			z[j].Add(&z[j], t.Mul(&s, c))
		}
	}
	return Element{&z[0], &z[1], &z[2]}
}

// Product returns the product of a list, by halves so that the factors stay of one size.
func (k *Field) Product(factors []Element) Element {
	switch n := len(factors); n {
	case 0:
		return One
	case 1:
		return factors[0]
	default:
		return k.Mul(k.Product(factors[:n/2]), k.Product(factors[n/2:]))
	}
}

// Adjugate returns the norm of x, and that norm over x.
func (k *Field) Adjugate(x Element) (adjugate Element, norm *big.Int) {
	// These are the cofactors of the first column in the matrix of multiplication by x.
	u, v := k.Mul(x, Element{zero, one, zero}), k.Mul(x, Element{zero, zero, one})
	minor := func(p, q Element) *big.Int { return Point{p[1], p[2]}.Cross(Point{q[1], q[2]}) }
	adjugate = Element{minor(u, v), minor(v, x), minor(x, u)}
	return adjugate, exact.Add(exact.Mul(x[0], adjugate[0]), exact.Mul(u[0], adjugate[1]), exact.Mul(v[0], adjugate[2]))
}

// Norm returns the norm of x.
func (k *Field) Norm(x Element) *big.Int {
	_, norm := k.Adjugate(x)
	return norm
}

// Combine returns m x + n y.
func Combine(m *big.Int, x Element, n *big.Int, y Element) Element {
	var z [3]big.Int
	var t big.Int
	for i := range z {
		z[i].Add(z[i].Mul(m, x[i]), t.Mul(n, y[i]))
	}
	return Element{&z[0], &z[1], &z[2]}
}

// Primitive returns x over the gcd of its coordinates.
func (x Element) Primitive() Element { return x.over(exact.Content(x[:]...)) }

func (x Element) over(n *big.Int) Element {
	return Element{exact.Quo(x[0], n), exact.Quo(x[1], n), exact.Quo(x[2], n)}
}

// ElementOf returns a (X - Y rho).
func (k *Field) ElementOf(p Point) Element {
	return Element{exact.Mul(k.Form[0], p.X), new(big.Int).Neg(p.Y), zero}
}

// PointOf inverts [Field.ElementOf] up to the factor a, and ignores the coordinate on theta.
func (k *Field) PointOf(x Element) Point { return Point{x[0], exact.Times(-1, k.Form[0], x[1])} }

// Ratio writes an irrational x, up to a rational factor, as the element of one point over
// that of another. That can always be done, since the plane of 1 and rho meets its multiple by x.
func (k *Field) Ratio(x Element) (numerator, denominator Point) {
	denominator, _ = Point{x[1], x[2]}.Primitive()
	numerator, _ = k.PointOf(k.Mul(x, k.ElementOf(denominator))).Primitive()
	return numerator, denominator
}

// Clearing returns j and -j rho, for a j that generates J at the primes above p. So
// X u + Y v is a multiple of X - Y rho that generates the ideal of (X : Y) at those primes.
func (k *Field) Clearing(p *big.Int) (u, v Element) {
	a, b, c, d := k.Form[0], k.Form[1], k.Form[2], k.Form[3]
	if !exact.Divides(p, a) {
		return Element{a, zero, zero}, Element{zero, big.NewInt(-1), zero}
	}
	// j must avoid three planes modulo p, which cannot cover a cube of side 4.
	for n := int64(1); ; n++ {
		r, s, t := n>>4, n>>2&3, n&3
		u = Element{exact.Add(exact.Times(r, a), exact.Times(s, b)), big.NewInt(s), big.NewInt(t)}
		if !exact.Divides(p, exact.Quo(k.Norm(u), a)) {
			return u, Element{exact.Add(exact.Times(s, c), exact.Times(t, d)), big.NewInt(-r), big.NewInt(-s)}
		}
	}
}
