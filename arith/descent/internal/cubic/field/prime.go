package field

import (
	"math/big"

	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/exact"
	"github.com/rootnum/rootnum/arith/internal/word"
)

// A Prime is a prime ideal of degree one. Modulo rational numbers, no others are needed.
type Prime struct {
	P            *big.Int
	Root         Point // of the form modulo P: (r : 1) with 0 <= r < P, or Infinity
	Ramification int
}

// Divides reports whether the prime divides the ideal of a point with coprime coordinates.
func (q Prime) Divides(p Point) bool { return exact.Divides(q.P, p.Cross(q.Root)) }

// PrimesAbove returns the primes of degree one above p, a ramified one first.
func (o Order) PrimesAbove(p *big.Int) []Prime {
	if exact.Divides(p, o.Discriminant) {
		return o.Form.ramifiedPrimes(p)
	}
	f := o.Form
	var roots []*big.Int
	var primes []Prime
	if exact.Divides(p, f[0]) {
		primes = append(primes, Prime{p, Infinity, 1})
	}
	switch {
	case p.BitLen() <= WordPrimeBits && (len(primes) == 0 || p.Uint64() < searchLimit):
		small, n := o.affineRoots(p.Uint64())
		for _, r := range small[:n] {
			roots = append(roots, new(big.Int).SetUint64(r))
		}
	case len(primes) == 0:
		large, n := cubicRoots(bigResidues{p}, [4]*big.Int(f), integer.KroneckerBig(o.Discriminant, p) == 1)
		roots = large[:n]
	default:
		if s, ok := integer.SquareRootMod(exact.Sub(exact.Mul(f[2], f[2]), exact.Times(4, f[1], f[3])), p); ok {
			twice := exact.Times(2, f[1])
			roots = []*big.Int{linearRoot(twice, exact.Add(f[2], s), p), linearRoot(twice, exact.Sub(f[2], s), p)}
		}
	}
	for _, r := range roots {
		primes = append(primes, Prime{p, Point{r, one}, 1})
	}
	return primes
}

// WordPrimeBits bounds the primes of [Order.PlainRoots].
const WordPrimeBits = 30

// Below this, trying every residue is the quickest way to the roots.
const searchLimit = 100

// PlainRoots returns the n roots of Form(x, 1) modulo a small prime. It is the quick form
// of [Order.PrimesAbove], and reports false if p divides a or the discriminant.
func (o Order) PlainRoots(p uint64) (roots [3]uint64, n int, ok bool) {
	if integer.Residue(o.Form[0], p) == 0 || integer.Residue(o.Discriminant, p) == 0 {
		return roots, 0, false
	}
	roots, n = o.affineRoots(p)
	return roots, n, true
}

// Residues returns the coefficients modulo m.
func (f Form) Residues(m uint64) (residues [4]uint64) {
	for i, c := range f {
		residues[i] = integer.Residue(c, m)
	}
	return residues
}

func (o Order) affineRoots(p uint64) (roots [3]uint64, n int) {
	f := o.Form.Residues(p)
	if p >= searchLimit {
		return cubicRoots(wordResidues(p), f, word.Jacobi(integer.Residue(o.Discriminant, p), p) == 1)
	}
	for x := range p {
		if uint32(((f[0]*x+f[1])*x+f[2])*x+f[3])%uint32(p) == 0 {
			roots[n] = x
			n++
		}
	}
	return roots, n
}

// hasInertPrime shows the form to be irreducible. A third or more of all primes are inert
// in a cubic field, and this tries over five hundred.
func (o Order) hasInertPrime() bool {
	for _, p := range integer.Primes(2, 4096) {
		if _, n, ok := o.PlainRoots(p); ok && n == 0 {
			return true
		}
	}
	return false
}

// linearRoot returns -b/a modulo p.
func linearRoot(a, b, p *big.Int) *big.Int {
	r := exact.Times(-1, b, new(big.Int).ModInverse(a, p))
	return r.Mod(r, p)
}

// multipleRoot takes a p that divides the discriminant but not the form.
func (f Form) multipleRoot(p *big.Int) Point {
	if exact.Divides(p, f[0]) && exact.Divides(p, f[1]) {
		return Infinity
	}
	if p.BitLen() <= 2 {
		for r := int64(0); ; r++ {
			if root := (Point{big.NewInt(r), one}); exact.Divides(p, f.At(root)) && exact.Divides(p, f.Slope(root, Infinity)) {
				return root
			}
		}
	}
	// The Hessian is a multiple of the square of a double factor, and 0 for a triple one.
	if h0, h1, _ := f.hessian(); !exact.Divides(p, h0) {
		return Point{linearRoot(exact.Times(2, h0), h1, p), one}
	}
	return Point{linearRoot(exact.Times(3, f[0]), f[1], p), one}
}

func (f Form) ramifiedPrimes(p *big.Int) []Prime {
	double, other := f.multipleRoot(p), Infinity
	switch {
	case !exact.Divides(p, f[0]):
		other = Point{linearRoot(f[0], exact.Add(f[1], exact.Times(2, f[0], double.X)), p), one}
	case double.Y.Sign() == 0 && !exact.Divides(p, f[2]):
		other = Point{linearRoot(f[2], f[3], p), one}
	}
	if double.Cross(other).Sign() == 0 {
		return []Prime{{p, double, 3}}
	}
	return []Prime{{p, double, 2}, {p, other, 1}}
}
