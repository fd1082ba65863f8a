package quartic

import (
	"iter"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/exact"
)

// Models are the equivalent forms that have the same invariants as a minimal one.
//
// At a prime p whose square divides the discriminant, moving a double root modulo p
// to 0 and taking g(px, y) / p^2 may give another minimal form. A point is small on
// the forms where it reduces to a smooth point, and costs p times the area at each
// step away from those. So where the Tamagawa numbers are large, many forms searched
// a little find more than one searched far.
type Models struct {
	form    Form
	choices [][]sublattice // at each prime that has any
}

// A sublattice of Z^2 is the multiples of (x, y) modulo its index.
type sublattice struct{ x, y, index *big.Int }

// maxChoices bounds the forms that are visited at one prime. A chain is half as long
// as the exponent of the discriminant.
const maxChoices = 64

// Models lists the choices at the given primes. g must be minimal and not singular.
func (g Form) Models(primes []*big.Int) Models {
	m, disc := Models{form: g}, g.Discriminant()
	for _, p := range primes {
		if exact.Divides(exact.Mul(p, p), disc) {
			if choices := g.choicesAt(p); len(choices) > 0 {
				m.choices = append(m.choices, choices)
			}
		}
	}
	return m
}

// Count returns the number of forms, or limit if that is less.
func (m Models) Count(limit int) int {
	count := 1
	for _, choices := range m.choices {
		if count > limit/len(choices) {
			return limit
		}
		count *= len(choices)
	}
	return min(count, limit)
}

// Sample yields every form if there are fewer than limit, and otherwise limit of them,
// drawn at random but the same each time. Each is reduced, and is g.Transform of its
// matrix divided by a square.
func (m Models) Sample(limit int) iter.Seq2[Form, Matrix] {
	return func(yield func(Form, Matrix) bool) {
		count, rng := m.Count(limit), rand.New(rand.NewPCG(uint64(limit), 0))
		for i := range count {
			lattice := sublattice{big.NewInt(1), new(big.Int), big.NewInt(1)}
			for _, choices := range m.choices {
				if count == limit {
					i = rng.Int()
				}
				lattice, i = lattice.meet(choices[i%len(choices)]), i/len(choices)
			}
			basis := lattice.basis()
			form, _ := m.form.Transform(basis).DividedBy(exact.Mul(lattice.index, lattice.index))
			if form, reducing := form.Reduce(); !yield(form, basis.Mul(reducing)) {
				return
			}
		}
	}
}

// meet returns the intersection with a sublattice of coprime index. A generator
// matters only up to a unit, so the Chinese remainders need no inverses.
func (a sublattice) meet(b sublattice) sublattice {
	join := func(u, v *big.Int) *big.Int { return exact.Add(exact.Mul(u, b.index), exact.Mul(v, a.index)) }
	return sublattice{join(a.x, b.x), join(a.y, b.y), exact.Mul(a.index, b.index)}
}

func (a sublattice) basis() Matrix {
	u := new(big.Int)
	height := new(big.Int).GCD(u, nil, a.y, a.index)
	width := exact.Quo(a.index, height)
	return Matrix{width, u.Mod(u.Mul(u, a.x), width), new(big.Int), height}
}

// choicesAt walks the tree of the forms that differ from g at p, and returns those
// that have points of their own.
func (g Form) choicesAt(p *big.Int) []sublattice {
	type vertex struct {
		form  Form
		path  Matrix
		index *big.Int
	}
	zero, one, square := new(big.Int), big.NewInt(1), exact.Mul(p, p)
	var choices []sublattice
	for i, tree := 0, []vertex{{g, matrix(1, 0, 0, 1), one}}; i < min(len(tree), maxChoices); i++ {
		v := tree[i]
		if v.form.hasSmoothPoint(p) {
			choices = append(choices, sublattice{v.path[1], v.path[3], v.index})
		}
		// Each step multiplies x by p, so the way back is always the root at infinity.
		var steps []Matrix
		if i == 0 {
			steps = append(steps, Matrix{zero, one, p, zero})
		}
		primitive, _ := v.form.DividedBy(p)
		for _, r := range primitive.repeatedRoots(p) {
			steps = append(steps, Matrix{p, r, zero, one})
		}
		for _, step := range steps {
			if next, ok := v.form.Transform(step).DividedBy(square); ok {
				tree = append(tree, vertex{next, v.path.Mul(step), exact.Mul(v.index, p)})
			}
		}
	}
	return choices
}

// hasSmoothPoint looks for a p-adic point with z a unit. For a large p it tries only
// so many values that it misses about one form in 2^16.
func (g Form) hasSmoothPoint(p *big.Int) bool {
	isUnitSquare := func(n *big.Int) bool {
		if p.Bit(0) == 0 {
			return integer.Residue(n, 8) == 1
		}
		return integer.KroneckerBig(n, p) == 1
	}
	one := big.NewInt(1)
	for x := range int64(8) {
		if t := big.NewInt(x); isUnitSquare(g.Eval(t, one)) || isUnitSquare(g.Eval(one, t.Neg(t))) {
			return true
		}
	}
	return false
}

// repeatedRoots returns residues among which are the repeated roots of g(x, 1) modulo p.
func (g Form) repeatedRoots(p *big.Int) []*big.Int {
	if p.BitLen() <= 2 {
		return []*big.Int{big.NewInt(0), big.NewInt(1), big.NewInt(2)}[:p.Int64()]
	}
	f := monicGCD(g[:], []*big.Int{exact.Times(4, g[0]), exact.Times(3, g[1]), exact.Times(2, g[2]), g[3]}, p)
	if len(f) < 2 {
		return nil
	}
	// f is a power of x - r, or has two distinct roots.
	roots := []*big.Int{exact.Times(-1, f[1])}
	if len(f) == 3 {
		root, ok := integer.SquareRootMod(new(big.Int).Mod(exact.Sub(exact.Mul(f[1], f[1]), exact.Times(4, f[2])), p), p)
		if !ok {
			return nil
		}
		if root.Sign() != 0 {
			roots = []*big.Int{exact.Add(roots[0], root), exact.Sub(roots[0], root)}
		}
	}
	share := new(big.Int).ModInverse(big.NewInt(int64(len(f)-1)), p)
	for _, r := range roots {
		r.Mod(r.Mul(r, share), p)
	}
	return roots
}

// monicGCD is Euclid's algorithm modulo a prime, for coefficients in descending order.
func monicGCD(f, g []*big.Int, p *big.Int) []*big.Int {
	monic := func(h []*big.Int) []*big.Int {
		for len(h) > 0 && exact.Divides(p, h[0]) {
			h = h[1:]
		}
		if h = slices.Clone(h); len(h) > 0 {
			inverse := new(big.Int).ModInverse(h[0], p)
			for i, c := range h {
				h[i] = exact.Mul(c, inverse)
				h[i].Mod(h[i], p)
			}
		}
		return h
	}
	for f, g = monic(f), monic(g); len(g) > 0; f, g = g, monic(f) {
		for ; len(f) >= len(g); f = f[1:] {
			for i := 1; i < len(g); i++ {
				f[i] = exact.Sub(f[i], exact.Mul(f[0], g[i]))
			}
		}
	}
	return f
}
