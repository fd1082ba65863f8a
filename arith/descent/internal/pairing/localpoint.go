package pairing

import (
	"math/big"

	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/cubicroot"
	"github.com/rootnum/rootnum/arith/internal/exact"
	"github.com/rootnum/rootnum/arith/internal/polyroot"
	"github.com/rootnum/rootnum/arith/internal/qp"
	"github.com/rootnum/rootnum/arith/quartic"
)

// maxValues bounds the residues at which a disc is tried. Unless it is a non-residue
// times a square modulo p, a quartic has a square value at about every second one.
const maxValues = 48

func valuesAt(p *big.Int) int64 {
	if p.IsInt64() {
		return min(maxValues, p.Int64())
	}
	return maxValues
}

var zero, one = new(big.Int), big.NewInt(1)

// localPoint returns integers at which g is a nonzero square in the completion. It fails if
// there are none, or with a chance near 2^-48 at a large prime. g must not be singular.
func localPoint(g quartic.Form, v qp.Place) (x, y *big.Int, ok bool) {
	if g[0].Sign() != 0 && v.Class(g[0]) == 0 {
		return one, zero, true
	}
	if v.Prime() == nil {
		return realPoint(g)
	}
	return firstPoint(v, newDisc(g, quartic.Matrix{one, zero, zero, one}), newDisc(g, quartic.Matrix{zero, one, v.Prime(), zero}))
}

// A disc is the set of the points m(x, 1) for x in Z_p.
type disc struct {
	m quartic.Matrix
	g quartic.Form // the form there, up to squares
}

func newDisc(g quartic.Form, m quartic.Matrix) disc { return disc{m, g.Transform(m)} }

// firstPoint goes through the discs breadth first, since a branch that follows a root of
// g never ends, but has points beside it.
func firstPoint(v qp.Place, queue ...disc) (x, y *big.Int, ok bool) {
	p := v.Prime()
	for ; len(queue) > 0; queue = queue[1:] {
		d := queue[0]
		primitive, content := withoutContent(d.g, p)
		for r := int64(0); r < valuesAt(p) && (content%2 == 0 || v.IsTwo()); r++ {
			if value := d.g.Eval(big.NewInt(r), one); value.Sign() != 0 && v.Class(value) == 0 {
				x, y = d.m.Apply(big.NewInt(r), one)
				return x, y, true
			}
		}
		for _, r := range undecided(primitive, v) {
			inner := newDisc(d.g, quartic.Matrix{p, r, zero, one})
			queue = append(queue, disc{d.m.Mul(inner.m), inner.g})
		}
	}
	return nil, nil, false
}

// undecided returns the residues above which a primitive g may have several square classes.
func undecided(g quartic.Form, v qp.Place) []*big.Int {
	if !v.IsTwo() {
		return polyroot.All(g[:], v.Prime())
	}
	for _, c := range g[:4] {
		if integer.Residue(c, 8) != 0 {
			return []*big.Int{zero, one}
		}
	}
	return nil
}

// withoutContent returns g / p^content for the largest content that leaves it integral.
func withoutContent(g quartic.Form, p *big.Int) (primitive quartic.Form, content int) {
	for ; ; content++ {
		h, ok := g.DividedBy(p)
		if !ok {
			return g, content
		}
		g = h
	}
}

// realPoint tries the turning points of g(x, 1), for a <= 0. With t = 4ax + b they are the
// roots of t^3 - (3b^2 - 8ac) t + 2(b^3 - 4abc + 8a^2 d).
func realPoint(g quartic.Form) (x, y *big.Int, ok bool) {
	a, b, c, d := g[0], g[1], g[2], g[3]
	if a.Sign() == 0 { // far enough out, the term b x^3 decides the sign
		x = big.NewInt(int64(b.Sign()))
		for g.Eval(x, one).Sign() <= 0 {
			x.Lsh(x, 1)
		}
		return x, one, true
	}
	p := exact.Add(exact.Times(-3, b, b), exact.Times(8, a, c))
	q := exact.Add(exact.Times(2, b, b, b), exact.Times(-8, a, b, c), exact.Times(16, a, a, d))
	// The height of a maximum is an algebraic number of degree 3, so it is no nearer to
	// 0 than this many bits can tell.
	bits := 64
	for _, coefficient := range g {
		bits = max(bits, 64+8*coefficient.BitLen())
	}
	turns := []*big.Float{new(big.Float)}
	if p.Sign() != 0 || q.Sign() != 0 {
		turns = cubicroot.Solve(p, q, uint(bits)).Reals()
	}
	for _, t := range turns {
		x, _ = new(big.Float).SetMantExp(t, bits).Int(nil)
		x.Sub(x, new(big.Int).Lsh(b, uint(bits)))
		if y = new(big.Int).Lsh(a, uint(bits+2)); g.Eval(x, y).Sign() > 0 {
			return x, y, true
		}
	}
	return nil, nil, false
}
