package field

import (
	"math/big"
	"math/bits"

	"github.com/rootnum/rootnum/arith/internal/exact"
	"github.com/rootnum/rootnum/arith/internal/word"
)

// residues is the arithmetic modulo an odd prime p, on words or on big integers.
type residues[T any] interface {
	from(n int64) T // for |n| < p
	dot(a, b, c, d, e, f T) T
	inverse(a T) T
	equal(a, b T) bool
	bit(i int) bool // of p
	bitLen() int
}

type wordResidues uint64

func (p wordResidues) from(n int64) uint64                { return uint64(n + n>>63&int64(p)) }
func (p wordResidues) dot(a, b, c, d, e, f uint64) uint64 { return (a*b + c*d + e*f) % uint64(p) }
func (p wordResidues) inverse(a uint64) uint64            { return uint64(word.InverseMod(uint32(a), uint32(p))) }
func (p wordResidues) equal(a, b uint64) bool             { return a == b }
func (p wordResidues) bit(i int) bool                     { return p>>i&1 == 1 }
func (p wordResidues) bitLen() int                        { return bits.Len64(uint64(p)) }

type bigResidues struct{ p *big.Int }

func (r bigResidues) from(n int64) *big.Int { return big.NewInt(n) }
func (r bigResidues) dot(a, b, c, d, e, f *big.Int) *big.Int {
	z, term := exact.Mul(a, b), exact.Mul(c, d)
	z.Add(z, term)
	return z.Mod(z.Add(z, term.Mul(e, f)), r.p)
}
func (r bigResidues) inverse(a *big.Int) *big.Int { return new(big.Int).ModInverse(a, r.p) }
func (r bigResidues) equal(a, b *big.Int) bool    { return a.Cmp(b) == 0 }
func (r bigResidues) bit(i int) bool              { return r.p.Bit(i) == 1 }
func (r bigResidues) bitLen() int                 { return r.p.BitLen() }

// A quotient is the ring of polynomials modulo p and x^3 - m[2] x^2 - m[1] x - m[0]. Its
// elements list their coefficients from the constant up.
type quotient[T any, R residues[T]] struct {
	r                     R
	m                     [3]T
	zero, one, two, minus T
}

// cubicRoots returns the n roots of a cubic whose leading coefficient and discriminant are
// units. There is one if the discriminant is no square, and else three or none. They are
// told apart by the character of x + k, for k = 0, 1, ... (Cantor and Zassenhaus).
func cubicRoots[T any, R residues[T]](r R, f [4]T, squareDiscriminant bool) (roots [3]T, n int) {
	q := quotient[T, R]{r: r, zero: r.from(0), one: r.from(1), two: r.from(2), minus: r.from(-1)}
	scale := q.mul(q.minus, r.inverse(f[0]))
	q.m = [3]T{q.mul(f[3], scale), q.mul(f[2], scale), q.mul(f[1], scale)}
	for k := int64(0); ; k++ {
		if q.isRoot(r.from(-k)) {
			continue
		}
		character := q.halfPower(r.from(k))
		if squareDiscriminant && !q.isOne(q.square(character)) {
			return roots, 0
		}
		for _, sign := range [2]T{q.one, q.minus} {
			root, ok := q.soleRoot([3]T{q.dot(character[0], q.one, sign, q.one), character[1], character[2]})
			switch {
			case !ok || n == 1 && r.equal(root, roots[0]):
			case !squareDiscriminant:
				return [3]T{root}, 1
			case n == 0:
				roots[0], n = root, 1
			default:
				return [3]T{roots[0], root, r.dot(q.m[2], q.one, roots[0], q.minus, root, q.minus)}, 3
			}
		}
	}
}

func (q *quotient[T, R]) mul(a, b T) T       { return q.dot(a, b, q.zero, q.zero) }
func (q *quotient[T, R]) dot(a, b, c, d T) T { return q.r.dot(a, b, c, d, q.zero, q.zero) }

func (q *quotient[T, R]) isOne(h [3]T) bool {
	return q.r.equal(h[0], q.one) && q.r.equal(h[1], q.zero) && q.r.equal(h[2], q.zero)
}

func (q *quotient[T, R]) isRoot(x T) bool {
	square := q.mul(x, x)
	return q.r.equal(q.mul(square, x), q.r.dot(q.m[2], square, q.m[1], x, q.m[0], q.one))
}

func (q *quotient[T, R]) square(h [3]T) [3]T {
	r, z, m := q.r, q.zero, &q.m
	fourth := r.dot(h[2], h[2], z, z, z, z)
	third := r.dot(h[1], h[2], h[1], h[2], fourth, m[2])
	return [3]T{
		r.dot(h[0], h[0], third, m[0], z, z),
		r.dot(r.dot(q.two, h[0], z, z, z, z), h[1], fourth, m[0], third, m[1]),
		r.dot(r.dot(q.two, h[0], h[2], m[1], z, z), h[2], h[1], h[1], third, m[2]),
	}
}

// halfPower returns (x + k)^((p-1)/2).
func (q *quotient[T, R]) halfPower(k T) [3]T {
	r, h := q.r, [3]T{k, q.one, q.zero}
	for i := r.bitLen() - 2; i > 0; i-- {
		h = q.square(h)
		if r.bit(i) {
			h = [3]T{
				r.dot(k, h[0], h[2], q.m[0], q.zero, q.zero),
				r.dot(k, h[1], h[2], q.m[1], h[0], q.one),
				r.dot(k, h[2], h[2], q.m[2], h[1], q.one),
			}
		}
	}
	return h
}

// soleRoot returns the root that g shares with the cubic, if their gcd is linear.
func (q *quotient[T, R]) soleRoot(g [3]T) (root T, ok bool) {
	// Two steps of Euclid's algorithm, without division: a = x g - g[2] cubic, then a modulo g.
	a := [3]T{q.mul(g[2], q.m[0]), q.dot(g[2], q.m[1], g[0], q.one), q.dot(g[2], q.m[2], g[1], q.one)}
	slope := q.dot(g[2], a[1], q.mul(q.minus, a[2]), g[1])
	if q.r.equal(slope, q.zero) {
		return root, false
	}
	root = q.mul(q.dot(a[2], g[0], q.mul(q.minus, g[2]), a[0]), q.r.inverse(slope))
	return root, q.isRoot(root)
}
