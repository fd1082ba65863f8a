package elliptic

import (
	"math/big"

	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/exact"
)

// An Isomorphism carries points from one model of a curve to another. The old
// coordinates are x = u^2 x' + r and y = u^3 y' + s u^2 x' + t in terms of the new.
type Isomorphism struct{ u, r, s, t *big.Rat }

// A Model is the a-invariants [a1, a2, a3, a4, a6] of an equation as someone wrote
// it. Unlike those of a [Curve], they need not be integers: [New] scales such an
// equation, and its points with it.
type Model [5]*big.Rat

// Model returns the a-invariants as rationals.
func (c *Curve) Model() Model {
	var m Model
	for i := range m {
		m[i] = new(big.Rat).SetInt(&c.a[i])
	}
	return m
}

// IsomorphismTo returns an isomorphism over Q from this model to another, if there
// is one. The only other is its negative; this is the one with u > 0.
func (m Model) IsomorphismTo(to *Curve) (Isomorphism, bool) {
	integral, err := New(m)
	if err != nil {
		return Isomorphism{}, false
	}
	u := scaleBetween(integral, to)
	if u == nil {
		return Isomorphism{}, false
	}
	u.Quo(u, new(big.Rat).SetInt(clearingScale(m)))
	// Solve u a1' = a1 + 2s, u^2 a2' = a2 - s a1 + 3r - s^2 and u^3 a3' = a3 + r a1 + 2t.
	n, half, third := to.Model(), big.NewRat(1, 2), big.NewRat(1, 3)
	s := ratMul(half, ratSub(ratMul(u, n[0]), m[0]))
	r := ratMul(third, ratAdd(ratSub(ratMul(u, u, n[1]), m[1]), ratMul(s, ratAdd(s, m[0]))))
	t := ratMul(half, ratSub(ratMul(u, u, u, n[2]), ratAdd(m[2], ratMul(r, m[0]))))
	return Isomorphism{u, r, s, t}, true
}

// IsomorphismTo is [Model.IsomorphismTo] for an integral model.
func (c *Curve) IsomorphismTo(to *Curve) (Isomorphism, bool) { return c.Model().IsomorphismTo(to) }

// scaleBetween returns the u > 0 with c4 = u^4 c4' and c6 = u^6 c6', or nil.
func scaleBetween(from, to *Curve) *big.Rat {
	ratio := new(big.Rat).SetFrac(&from.disc, &to.disc) // u^12
	if ratio.Sign() < 0 {
		return nil
	}
	num, den := twelfthRoot(ratio.Num()), twelfthRoot(ratio.Denom())
	if num == nil || den == nil {
		return nil
	}
	scales := func(old, next *big.Int, weight int) bool {
		return exact.Mul(old, integer.Power(den, weight)).Cmp(exact.Mul(next, integer.Power(num, weight))) == 0
	}
	if !scales(&from.c4, &to.c4, 4) || !scales(&from.c6, &to.c6, 6) {
		return nil
	}
	return ratio.SetFrac(num, den)
}

// twelfthRoot returns the integer whose twelfth power is n > 0, or nil.
func twelfthRoot(n *big.Int) *big.Int {
	// Newton's iteration falls to the floor of the root from any start above it.
	x := new(big.Int).Lsh(big.NewInt(1), uint(n.BitLen()+11)/12)
	for {
		power := integer.Power(x, 11)
		next := exact.Quo(exact.Add(exact.Times(11, x), exact.Quo(n, power)), big.NewInt(12))
		if next.Cmp(x) >= 0 {
			if exact.Mul(power, x).Cmp(n) != 0 {
				return nil
			}
			return x
		}
		x = next
	}
}

// Apply returns the image of p. A pair that is not on the old model goes to one
// that is not on the new, so [Curve.Contains] may be asked afterwards.
func (f Isomorphism) Apply(p Point) Point {
	if p.IsZero() {
		return p
	}
	y := ratSub(p.Y, ratAdd(f.t, ratMul(f.s, ratSub(p.X, f.r))))
	return Point{f.ApplyX(p.X), y.Quo(y, ratMul(f.u, f.u, f.u))}
}

// ApplyX returns the x of the image of the points with the given x.
func (f Isomorphism) ApplyX(x *big.Rat) *big.Rat {
	shifted := ratSub(x, f.r)
	return shifted.Quo(shifted, ratMul(f.u, f.u))
}

// Inverse returns the isomorphism that undoes f.
func (f Isomorphism) Inverse() Isomorphism {
	v, minus := new(big.Rat).Inv(f.u), big.NewRat(-1, 1)
	return Isomorphism{v, ratMul(minus, f.r, v, v), ratMul(minus, f.s, v), ratMul(ratSub(ratMul(f.r, f.s), f.t), v, v, v)}
}

func ratAdd(a, b *big.Rat) *big.Rat { return new(big.Rat).Add(a, b) }
func ratSub(a, b *big.Rat) *big.Rat { return new(big.Rat).Sub(a, b) }

func ratMul(a, b *big.Rat, more ...*big.Rat) *big.Rat {
	z := new(big.Rat).Mul(a, b)
	for _, x := range more {
		z.Mul(z, x)
	}
	return z
}
