package field

import (
	"math/big"
	"slices"

	"github.com/rootnum/rootnum/arith/descent/internal/cubic/lattice"
	"github.com/rootnum/rootnum/arith/internal/cubicroot"
	"github.com/rootnum/rootnum/arith/internal/exact"
)

// An embedding holds, in fixed point, the images of 1, omega and theta under each of three
// real coordinates: the real places, then the real and imaginary parts at a complex one.
type embedding struct {
	bits   uint
	images [3]Element
}

func (e embedding) of(x Element) (coordinates Element) {
	for i, image := range e.images {
		coordinates[i] = exact.Add(exact.Mul(x[0], image[0]), exact.Mul(x[1], image[1]), exact.Mul(x[2], image[2]))
	}
	return coordinates
}

// BalancedBasis returns a basis of the ideal whose elements x make weight x^2 short.
func (k *Field) BalancedBasis(ideal Ideal, weight Element) [3]Element {
	// The weight's norm is at least 1, so its largest conjugate bounds the others from below.
	largest := max(weight[0].BitLen(), weight[1].BitLen(), weight[2].BitLen()) + k.Discriminant.BitLen()/2
	e := k.embedding(uint(3*largest + guardBits))
	var sizes [3]int
	for i, coordinate := range e.of(weight) {
		sizes[i] = coordinate.BitLen()
	}
	if k.RealPlaces() == 1 {
		sizes[1] = max(sizes[1], sizes[2])
		sizes[2] = sizes[1]
	}
	// Keep only the bits that tell the lattice's short vectors apart.
	least, most := min(sizes[0], sizes[1], sizes[2]), max(sizes[0], sizes[1], sizes[2])
	spare := max(int(e.bits)-(most-least)/2-k.Discriminant.BitLen()-guardBits, 0)
	for i := range e.images {
		e.images[i] = e.images[i].shifted(uint(spare + (most-sizes[i])/2))
	}
	rows := make([][]*big.Int, 3)
	for i, x := range ideal {
		coordinates := e.of(x)
		rows[i] = append(coordinates[:], x[:]...)
	}
	lattice.Reduce(rows, standardAxes)
	return [3]Element{Element(rows[0][3:]), Element(rows[1][3:]), Element(rows[2][3:])}
}

func (x Element) shifted(n uint) Element {
	return Element{new(big.Int).Rsh(x[0], n), new(big.Int).Rsh(x[1], n), new(big.Int).Rsh(x[2], n)}
}

// embedding returns one that is right to about the given number of bits after the point.
func (k *Field) embedding(bits uint) embedding {
	if k.precise.bits < bits {
		k.precise = k.newEmbedding(k.Form.roots(bits + bits/2 + uint(k.Discriminant.BitLen())))
	}
	e := embedding{bits: bits}
	for i, image := range k.precise.images {
		e.images[i] = image.shifted(k.precise.bits - bits)
	}
	return e
}

func (k *Field) newEmbedding(roots [3]fixed) embedding {
	e := embedding{bits: roots[0].bits}
	a, b, c := k.Form[0], k.Form[1], k.Form[2]
	for i, rho := range roots[:k.UnitRank()+1] {
		unit, omega, theta := rho.polynomial(one), rho.polynomial(a, zero), rho.polynomial(a, b, c)
		e.images[i] = Element{unit.re, omega.re, theta.re}
		if rho.im.Sign() != 0 {
			e.images[i+1] = Element{zero, omega.im, theta.im}
		}
	}
	return e
}

// A fixed is the complex number (re + i im) / 2^bits.
type fixed struct {
	re, im *big.Int
	bits   uint
}

// roots returns those of f(x, 1), real ones first and in increasing order. They have at least
// the given number of bits after the point, and tell the closest two apart to as many.
func (f Form) roots(bits uint) (roots [3]fixed) {
	// t = 3a rho + b is a root of t^3 + pt + q. Two such are at least 1/t^2 apart.
	a, b := exact.Times(3, f[0]), f[1]
	h0, h1, _ := f.hessian()
	p, q := exact.Times(-3, h0), exact.Sub(exact.Times(2, b, h0), exact.Mul(a, h1))
	size := cubicroot.Bits(p, q)
	bits += uint(max(2*size-f.discriminant().BitLen()/2, 0))
	t := cubicroot.Solve(p, q, bits+uint(size))
	scaled := func(t *big.Float, minus *big.Int) *big.Int {
		n, _ := new(big.Float).SetMantExp(t, int(bits)).Int(nil)
		return n.Quo(n.Sub(n, new(big.Int).Lsh(minus, bits)), a)
	}
	for i, root := range t.Reals() {
		roots[i] = fixed{scaled(root, b), zero, bits}
	}
	if t.Real {
		slices.SortFunc(roots[:], func(u, v fixed) int { return u.re.Cmp(v.re) })
		return roots
	}
	re, im := scaled(t.Middle(), b), scaled(t.Half, zero)
	return [3]fixed{roots[0], {re, im, bits}, {re, new(big.Int).Neg(im), bits}}
}

// polynomial returns the value at z of the one with these coefficients, highest first.
func (z fixed) polynomial(coefficients ...*big.Int) fixed {
	re, im := zero, zero
	for _, c := range coefficients {
		re, im = exact.Sub(exact.Mul(re, z.re), exact.Mul(im, z.im)), exact.Add(exact.Mul(re, z.im), exact.Mul(im, z.re))
		re.Rsh(re, z.bits).Add(re, new(big.Int).Lsh(c, z.bits))
		im.Rsh(im, z.bits)
	}
	return fixed{re, im, z.bits}
}
