package field

import (
	"math/big"

	"github.com/rootnum/rootnum/arith/descent/internal/cubic/lattice"
	"github.com/rootnum/rootnum/arith/internal/exact"
)

// An Ideal is given by a basis whose first element is a rational integer.
type Ideal [3]Element

// Whole is the maximal order as an ideal.
var Whole = Ideal{One, {zero, one, zero}, {zero, zero, one}}

// A Pair is the ideal that an integer and one more element generate.
type Pair struct {
	Integer *big.Int
	Element Element
}

// PairOf returns a prime, or else its inverse times the rational prime below it.
func (k *Field) PairOf(q Prime, inverse bool) Pair {
	u, v := k.Clearing(q.P)
	x := Combine(q.Root.X, u, q.Root.Y, v)
	if inverse {
		x, _ = k.Adjugate(x)
	}
	return Pair{q.P, x.modulo(q.P)}
}

// Times returns the product of two ideals whose integers are coprime.
func (p Pair) Times(q Pair) Pair {
	return Pair{exact.Mul(p.Integer, q.Integer), Combine(q.Integer, p.Element, p.Integer, q.Element)}
}

// Generators returns the two generators.
func (p Pair) Generators() []Element { return []Element{{p.Integer, zero, zero}, p.Element} }

func (x Element) modulo(m *big.Int) Element {
	return Element{new(big.Int).Rem(x[0], m), new(big.Int).Rem(x[1], m), new(big.Int).Rem(x[2], m)}
}

// MulIdeal returns the product of an ideal with the one that some elements generate. The
// first of them must be a rational integer.
func (k *Field) MulIdeal(ideal Ideal, generators []Element) Ideal {
	var products []Element
	for _, g := range generators {
		for _, x := range ideal {
			products = append(products, k.Mul(g, x))
		}
	}
	return triangular(products[1:], new(big.Int).Abs(products[0][0]))
}

// triangular returns a triangular basis of the span of the rows and of m times the order.
func triangular(rows []Element, m *big.Int) (basis Ideal) {
	var g, s, t big.Int
	for column := 2; column >= 0; column-- {
		pivot := Element{zero, zero, zero}
		pivot[column] = m
		for i, row := range rows {
			if row[column].Sign() == 0 {
				continue
			}
			if g.QuoRem(row[column], pivot[column], &s); s.Sign() == 0 {
				if column > 0 {
					rows[i] = Combine(one, row, g.Neg(&g), pivot).modulo(m)
				}
				continue
			}
			g.GCD(&s, &t, pivot[column], row[column])
			rows[i] = Combine(exact.Quo(pivot[column], &g), row, exact.Times(-1, exact.Quo(row[column], &g)), pivot).modulo(m)
			pivot = Combine(&s, pivot, &t, row).modulo(m)
		}
		basis[column] = pivot
	}
	return basis
}

// ShortBasis returns a basis of the ideal that is reduced in Minkowski's space.
func (k *Field) ShortBasis(ideal Ideal) [3]Element {
	rows := [][]*big.Int{ideal[0][:], ideal[1][:], ideal[2][:]}
	lattice.Reduce(rows, k.space)
	return [3]Element{Element(rows[0]), Element(rows[1]), Element(rows[2])}
}

// Divide returns an ideal over the first element of its basis, scaled to be integral and
// primitive. If that element is short, the result has a small norm.
func (k *Field) Divide(basis [3]Element) Ideal {
	adjugate, norm := k.Adjugate(basis[0])
	u, v := k.Mul(adjugate, basis[1]), k.Mul(adjugate, basis[2])
	content := exact.Content(norm, u[0], u[1], u[2], v[0], v[1], v[2])
	return Ideal{{exact.Quo(norm, content), zero, zero}, u.over(content), v.over(content)}
}
