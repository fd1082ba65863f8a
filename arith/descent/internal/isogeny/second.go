package isogeny

import (
	"context"
	"fmt"
	"math/big"

	"github.com/rootnum/rootnum/arith/conic"
	"github.com/rootnum/rootnum/arith/descent/internal/etale"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/exact"
	"github.com/rootnum/rootnum/arith/internal/f2"
	"github.com/rootnum/rootnum/arith/internal/qp"
	"github.com/rootnum/rootnum/arith/quartic"
)

// A number is x + y s, where s^2 = d.
type number struct{ x, y *big.Int }

func (d *Descent) times(u, v number) number {
	return number{exact.Add(exact.Mul(u.x, v.x), exact.Mul(u.y, v.y, d.d)), exact.Add(exact.Mul(u.x, v.y), exact.Mul(u.y, v.x))}
}

// A Group is the 2-Selmer group of E.
type Group struct {
	first *Descent
	lifts []number    // one for each basis class of the first descent, with that norm
	basis []f2.Vector // each selects units, and after them lifts
}

// Selmer returns the 2-Selmer group of E.
func (d *Descent) Selmer(ctx context.Context) (*Group, error) {
	g := &Group{first: d}
	rows := d.unitObstructions(0)
	for _, class := range d.selmer[0] {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		norm := d.product(class)
		lift, err := d.withNorm(norm)
		if err != nil {
			return nil, fmt.Errorf("lifting the class %v: %w", norm, err)
		}
		g.lifts = append(g.lifts, lift)
		rows = append(rows, d.obstruction(0, func(v *place) qp.Class { return d.correction(v, lift, v.Class(norm)) }))
	}
	// d is a square in K, so one of its odd factors is redundant. A coordinate that no
	// other row has keeps it out of the kernel.
	for j, v := range d.places {
		if v.Class(d.d)&1 == 1 {
			rows[j].Flip(3 * len(d.places))
			break
		}
	}
	g.basis = f2.Kernel(rows)
	return g, nil
}

// withNorm returns a number whose norm is n times a square, and whose ideal is a square
// outside the primes.
func (d *Descent) withNorm(n *big.Int) (number, error) {
	one := big.NewInt(1)
	if s, ok := integer.SquareRoot(d.d); ok {
		return number{exact.Mul(s, exact.Add(n, one)), exact.Sub(n, one)}, nil
	}
	v, err := conic.Diagonal(big.NewInt(-1), d.d, n).Point(d.primes)
	return number{v[0], v[1]}, err
}

// correction returns the class of a rational r for which r lift comes from a local point.
// r is defined up to the image on E'.
//
// Times the numbers x - t of some local points, the lift becomes a number w whose norm
// is a square n^2. Then (w + n)^2 = w (Tr w + 2n), so r is Tr w + 2n.
func (d *Descent) correction(v *place, lift number, norm qp.Class) qp.Class {
	w, basis := lift, v.images[0].basis
	for members := range 1 << len(basis) {
		var class qp.Class
		for i, point := range basis {
			class ^= point.class * qp.Class(members>>i&1)
		}
		for i, point := range basis {
			if class == norm && members>>i&1 == 1 {
				w = d.times(w, number{exact.Add(point.x, d.a, d.a), big.NewInt(-2)})
			}
		}
	}
	trace := exact.Times(2, w.x)
	if v.Prime() == nil {
		if trace.Sign() < 0 {
			return v.Class(trace)
		}
		return 0
	}
	// Either sign of n will do, and one of them cancels no digits.
	n := v.roughRoot(exact.Sub(exact.Mul(trace, trace), exact.Times(4, w.y, w.y, d.d)))
	plus, minus := exact.Add(trace, n), exact.Sub(trace, n)
	if plus.Sign() == 0 || minus.Sign() != 0 && valuation(minus, v.Prime()) < valuation(plus, v.Prime()) {
		return v.Class(minus)
	}
	return v.Class(plus)
}

func valuation(n, p *big.Int) int {
	v, _ := integer.Valuation(n, p)
	return v
}

// Dimension returns the dimension of the group over F_2.
func (g *Group) Dimension() int { return len(g.basis) }

// number returns the product of some units and lifts, and its norm modulo squares.
func (g *Group) number(members f2.Vector) (w number, norm *big.Int) {
	d := g.first
	var units, norms f2.Vector
	w = number{big.NewInt(1), new(big.Int)}
	for j := range members.Ones() {
		if i := j - len(d.units); i >= 0 {
			w = d.times(w, g.lifts[i])
			norms.Add(d.selmer[0][i])
		} else {
			units.Flip(j)
		}
	}
	r := d.product(units)
	return number{exact.Mul(r, w.x), exact.Mul(r, w.y)}, d.product(norms)
}

// Basis returns a member of each basis class, in the algebra of x(x^2 + ax + b) and as a
// polynomial in x. It is the number modulo the quadratic, and its norm modulo x.
func (g *Group) Basis() []etale.Element {
	a, b := g.first.a, g.first.b
	basis := make([]etale.Element, len(g.basis))
	for i, members := range g.basis {
		w, norm := g.number(members)
		constant := exact.Add(w.x, exact.Mul(a, w.y)) // as s = 2x + a
		element := etale.Linear(constant, exact.Times(2, w.y)).Times(exact.Mul(b, b))
		basis[i] = element.Plus(exact.Mul(b, exact.Sub(norm, constant)), etale.Element{b, a, big.NewInt(1)})
	}
	return basis
}

// Covering returns the minimal reduced quartic of a class, whose bits select from the basis.
//
// A point of the class has x - t = w (u + vs)^2 = U + Vs, and x = norm z^2. With
// t = (s - a)/2, the first makes -2V a square, and x = U + aV.
func (g *Group) Covering(_ context.Context, class uint64) (quartic.Form, error) {
	d, zero := g.first, new(big.Int)
	w, norm := g.number(f2.Combine(g.basis, f2.Vector{class}))
	form := func(uu, uv, zz *big.Int) conic.Form {
		return conic.Form{{uu, uv, zero}, {uv, exact.Mul(uu, d.d), zero}, {zero, zero, zz}}
	}
	x := form(exact.Add(w.x, exact.Mul(d.a, w.y)), exact.Add(exact.Mul(d.d, w.y), exact.Mul(d.a, w.x)), norm.Neg(norm))
	return etale.Quartic(x, form(exact.Times(-2, w.y), exact.Times(-2, w.x), zero), d.primes)
}
