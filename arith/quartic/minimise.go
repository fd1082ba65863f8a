package quartic

import (
	"math/big"

	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/exact"
)

// Minimise returns an equivalent form whose invariants hold as few of the given
// primes as they can, 2 and 3 included, and the m for which it is g.Transform(m)
// divided by a square. A composite number in the list does no harm, and is removed
// if its primes behave alike. A singular form is returned as it is.
//
// The coefficients may grow, so call [Form.Reduce] next.
func (g Form) Minimise(primes []*big.Int) (Form, Matrix) {
	total, i, j := matrix(1, 0, 0, 1), g.I(), g.J()
	if discriminant(i, j).Sign() == 0 {
		return g, total
	}
	for _, p := range primes {
		if p.BitLen() < 2 {
			continue
		}
		p4, p6 := integer.Power(p, 4), integer.Power(p, 6)
		for exact.Divides(p4, i) && exact.Divides(p6, j) {
			h, m, ok := g.lowered(p)
			if !ok {
				break
			}
			g, total, i, j = h, total.Mul(m), exact.Quo(i, p4), exact.Quo(j, p6)
		}
	}
	return g, total
}

// lowered divides I by p^4 and J by p^6, if that can be done. Moving a triple root
// modulo p to 0 and taking g(px, y) / p^2 keeps the invariants, and a form that is
// not minimal becomes divisible by p^2 within two such steps.
func (g Form) lowered(p *big.Int) (Form, Matrix, bool) {
	total, square := matrix(1, 0, 0, 1), exact.Mul(p, p)
	for step := 0; ; step++ {
		if h, ok := g.DividedBy(square); ok || step == 2 {
			return h, total, ok
		}
		primitive, _ := g.DividedBy(p)
		m, ok := primitive.towardsTripleRoot(p)
		if ok {
			g, ok = g.Transform(m).DividedBy(square)
		}
		if !ok {
			return g, total, false
		}
		total = total.Mul(m)
	}
}

// towardsTripleRoot returns the matrix of determinant p whose image is the root of
// g modulo p of multiplicity 3 or 4. If g has none, it may return another matrix.
func (g Form) towardsTripleRoot(p *big.Int) (Matrix, bool) {
	zero, one := new(big.Int), big.NewInt(1)
	if exact.Divides(p, g[0]) && exact.Divides(p, g[1]) && exact.Divides(p, g[2]) {
		return Matrix{one, zero, zero, p}, true
	}
	if p.BitLen() <= 2 { // the formulas below divide by 2 and 3
		for r := range p.Int64() {
			h := g.Transform(matrix(1, r, 0, 1))
			if exact.Divides(p, h[2]) && exact.Divides(p, h[3]) && exact.Divides(p, h[4]) {
				return Matrix{p, big.NewInt(r), zero, one}, true
			}
		}
		return Matrix{}, false
	}
	// At a triple root r the Hessian is a multiple of (x - ry)^4. If it vanishes, g is.
	power := g.Hessian()
	if exact.Divides(p, power[0]) {
		power = g
	}
	r := exact.Times(-4, power[0])
	if r.ModInverse(r.Mod(r, p), p) == nil {
		return Matrix{}, false
	}
	return Matrix{p, r.Mod(r.Mul(r, power[1]), p), zero, one}, true
}
