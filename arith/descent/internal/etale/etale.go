// Package etale is the algebra Q[t]/(f) of an elliptic curve y^2 = f(x), in which its
// 2-Selmer group lies, and the way from an element of that group to a binary quartic.
package etale

import (
	"math/big"

	"github.com/rootnum/rootnum/arith/conic"
	"github.com/rootnum/rootnum/arith/internal/exact"
)

// An Algebra A is Q[t]/(t^3 + A[2] t^2 + A[1] t + A[0]), for a cubic without repeated roots.
type Algebra [3]*big.Int

// An Element x is x[0] + x[1] t + x[2] t^2. Elements share their coordinates.
type Element [3]*big.Int

// Linear returns u + v t.
func Linear(u, v *big.Int) Element { return Element{u, v, new(big.Int)} }

// Plus returns x + k y.
func (x Element) Plus(k *big.Int, y Element) Element {
	for i := range x {
		term := exact.Mul(k, y[i])
		x[i] = term.Add(term, x[i])
	}
	return x
}

// Times returns k x.
func (x Element) Times(k *big.Int) Element {
	return Element{exact.Mul(k, x[0]), exact.Mul(k, x[1]), exact.Mul(k, x[2])}
}

// At returns the value of x where t is the given root.
func (x Element) At(root *big.Int) *big.Int {
	return exact.Add(x[0], exact.Mul(root, exact.Add(x[1], exact.Mul(root, x[2]))))
}

// Shifted returns x with t + k for t.
func (x Element) Shifted(k *big.Int) Element {
	return Element{x.At(k), exact.Add(x[1], exact.Times(2, k, x[2])), x[2]}
}

// Mul returns x y.
func (a Algebra) Mul(x, y Element) Element {
	var z [5]big.Int
	var term big.Int
	for i := range x {
		for j := range y {
			z[i+j].Add(&z[i+j], term.Mul(x[i], y[j]))
		}
	}
	for top := 4; top >= 3; top-- {
		for i := range a {
			z[top-3+i].Sub(&z[top-3+i], term.Mul(&z[top], a[i]))
		}
	}
	return Element{&z[0], &z[1], &z[2]}
}

// timesT returns x t.
func (a Algebra) timesT(x Element) Element {
	return Element{new(big.Int), x[0], x[1]}.Plus(new(big.Int).Neg(x[2]), Element(a))
}

// Norm returns the determinant of multiplication by x.
func (a Algebra) Norm(x Element) *big.Int {
	y := a.timesT(x)
	z := a.timesT(y)
	norm := new(big.Int)
	for i := range x {
		j, k := (i+1)%3, (i+2)%3
		norm.Add(norm, exact.Mul(x[i], exact.Sub(exact.Mul(y[j], z[k]), exact.Mul(y[k], z[j]))))
	}
	return norm
}

// Conic returns the coefficient of t^2 in delta x^2, as a quadratic form in the
// coordinates of x.
func (a Algebra) Conic(delta Element) (form conic.Form) {
	powers := [5]Element{delta}
	for i := 1; i < len(powers); i++ {
		powers[i] = a.timesT(powers[i-1])
	}
	for i := range 3 {
		for j := range 3 {
			form[i][j] = powers[i+j][2]
		}
	}
	return form
}
