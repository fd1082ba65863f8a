package local

import (
	"math"
	"math/big"

	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/exact"
	"github.com/rootnum/rootnum/arith/internal/qp"
	"github.com/rootnum/rootnum/arith/quartic"
)

// Models are the integral quartics that are equivalent to a minimal one and have its
// invariants.
//
// At a prime p they form a tree, whose edges are the roots r modulo p for which
// g(px + ry, y) / p^2 is integral. A p-adic point that reduces to such a root passes along
// the edge, and so comes to rest at one model. A rational point is smallest at the model
// where it rests at every prime, and each step away from there makes it sqrt(p) times
// higher, and so p times dearer to find. Only models at which some point rests are kept.
type Models struct {
	g       quartic.Form
	choices [][]lattice // for each prime at which g is not the only model
	count   uint64
}

// A lattice is the multiples of (x, y) modulo its index.
type lattice struct{ x, y, index *big.Int }

// NewModels finds the models at the given primes, which should be in increasing order: if
// there are too many models to number, it is the first primes that are left out.
func NewModels(g quartic.Form, primes []*big.Int) *Models {
	m := &Models{g: g, count: 1}
	discriminant := g.Discriminant()
	for i := len(primes) - 1; i >= 0; i-- {
		p := primes[i]
		if !exact.Divides(exact.Mul(p, p), discriminant) {
			continue
		}
		resting := restingPlaces(qp.At(p), disc{quartic.Matrix{one, zero, zero, one}, g}, one)
		if n := uint64(len(resting)); n > 0 && m.count*n <= math.MaxInt32 {
			m.choices, m.count = append(m.choices, resting), m.count*n
		}
	}
	return m
}

// Len returns the number of models.
func (m *Models) Len() int { return int(m.count) }

// scatter is a prime above every count, so multiplying by it permutes the models.
const scatter = 2654435761

// At returns a reduced model. Consecutive ones differ at many primes.
func (m *Models) At(i int) quartic.Form {
	l, digits := lattice{one, zero, one}, uint64(i)*scatter%m.count
	for _, choices := range m.choices {
		n := uint64(len(choices))
		l, digits = l.meet(choices[digits%n]), digits/n
	}
	// The lattice is spanned by a primitive (x, y), and the index times any vector that
	// makes a basis of Z^2 with it.
	u, v := new(big.Int), new(big.Int)
	common := new(big.Int).GCD(u, v, l.x, l.y)
	g := m.g.Transform(quartic.Matrix{exact.Quo(l.x, common), exact.Times(-1, v, l.index), exact.Quo(l.y, common), exact.Mul(u, l.index)})
	g, _ = g.DividedBy(exact.Mul(l.index, l.index))
	g, _ = g.Reduce()
	return g
}

// meet returns the intersection of lattices whose indices are coprime.
func (l lattice) meet(other lattice) lattice {
	if other.index.BitLen() == 1 {
		return l
	}
	combine := func(a, b *big.Int) *big.Int { return exact.Add(exact.Mul(a, other.index), exact.Mul(b, l.index)) }
	return lattice{combine(l.x, other.x), combine(l.y, other.y), exact.Mul(l.index, other.index)}
}

// restingPlaces lists the models from d on, away from the first. d has the given index,
// and unless that is 1, the way back is the root at infinity.
func restingPlaces(v qp.Place, d disc, index *big.Int) (found []lattice) {
	p := v.Prime()
	primitive, content := withoutContent(d.g, p)
	residues := []*big.Int{zero, one}
	if !v.IsTwo() {
		residues = edgeRoots(primitive, content, p)
	}
	var steps []quartic.Matrix
	for _, r := range residues {
		steps = append(steps, quartic.Matrix{p, r, zero, one})
	}
	if index.BitLen() == 1 {
		steps = append(steps, quartic.Matrix{zero, one, p, zero})
	}
	rests := !v.IsTwo() && content == 0 && hasSquareValue(primitive, p)
	for _, step := range steps {
		inner := newDisc(d.g, step)
		if g, ok := inner.g.DividedBy(exact.Mul(p, p)); ok {
			found = append(found, restingPlaces(v, disc{d.m.Mul(step), g}, exact.Mul(index, p))...)
		} else if !rests {
			_, _, rests = firstPoint(v, inner)
		}
	}
	if rests {
		found = append(found, lattice{d.m[1], d.m[3], index})
	}
	return found
}

// edgeRoots returns roots modulo p of g = p^content primitive, among them all that are edges.
func edgeRoots(primitive quartic.Form, content int, p *big.Int) []*big.Int {
	if content == 0 && !isSmall(p) {
		return repeatedRoots(primitive[:], p)
	}
	return roots(primitive[:], p)
}

// hasSquareValue reports whether g(x, 1) is somewhere a nonzero square modulo an odd p.
func hasSquareValue(g quartic.Form, p *big.Int) bool {
	for r := range valuesAt(p) {
		if integer.KroneckerBig(g.Eval(big.NewInt(r), one), p) == 1 {
			return true
		}
	}
	return false
}
