package mordellweil

import (
	"context"
	"math/big"
	"slices"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/cubicroot"
	"github.com/rootnum/rootnum/arith/internal/word"
)

// Torsion is the group of rational points of finite order.
type Torsion struct {
	// Structure has the orders of the cyclic factors: none, [n], or [2n, 2].
	Structure  []int
	Generators []elliptic.Point // one for each factor
	Points     []elliptic.Point // all of them, from the point at infinity
}

// Order returns the number of points.
func (t Torsion) Order() int { return len(t.Points) }

// Contains reports whether p has finite order.
func (t Torsion) Contains(p elliptic.Point) bool { return slices.ContainsFunc(t.Points, p.Equal) }

// mazurExponent is the least common multiple of the orders that Mazur's theorem allows.
const mazurExponent = 8 * 9 * 5 * 7

// boundingPrimes is how many point counts are tried before points are looked for.
const boundingPrimes = 8

// TorsionOf returns the torsion subgroup, exactly.
//
// It injects into E(F_p) at each odd good prime, so a few point counts bound it, and
// nearly always show it to be trivial. For each prime power n in the bound, the roots
// of the n-th division polynomial are lifted p-adically past the size that the theorem
// of Nagell and Lutz allows, and then tested.
func TorsionOf(c *elliptic.Curve) Torsion {
	exponent := int64(mazurExponent)
	for i, p := 0, int64(2); i < boundingPrimes && exponent > 1; i++ {
		p = goodPrimeAfter(c, p)
		exponent = word.Euclid(exponent, countPoints(c, p))
	}
	points := []elliptic.Point{{}}
	if exponent == 1 {
		return Torsion{Points: points}
	}
	m := newShortModel(c)
	var generator elliptic.Point // of the greatest order
	var involutions []elliptic.Point
	for _, l := range []int64{2, 3, 5, 7} {
		var part []elliptic.Point // without 0, in ascending order of order
		for n := l; exponent%n == 0; n *= l {
			found := m.pointsOfOrder(n, l)
			if n == 2 {
				involutions = found
			}
			if part = append(part, found...); len(found) == 0 {
				break
			}
		}
		if len(part) > 0 {
			generator = c.Add(generator, part[len(part)-1])
		}
	}
	return torsionFrom(c, generator, involutions)
}

// torsionFrom lists the group that a point of the greatest order and those of order 2 make.
func torsionFrom(c *elliptic.Curve, generator elliptic.Point, involutions []elliptic.Point) Torsion {
	t := Torsion{Points: []elliptic.Point{{}}}
	for p := generator; !p.IsZero(); p = c.Add(p, generator) {
		t.Points = append(t.Points, p)
	}
	if !generator.IsZero() {
		t.Structure, t.Generators = []int{t.Order()}, []elliptic.Point{generator}
	}
	for _, second := range involutions {
		if !t.Contains(second) {
			t.Structure, t.Generators = append(t.Structure, 2), append(t.Generators, second)
			for _, p := range t.Points {
				t.Points = append(t.Points, c.Add(p, second))
			}
		}
	}
	return t
}

// pointsOfOrder returns, up to sign, the points whose order is n, a power of the prime l.
func (m shortModel) pointsOfOrder(n, l int64) []elliptic.Point {
	f := polynomial(func(x, modulus *big.Int) *big.Int {
		if n == 2 {
			return m.divisionValues(x, modulus).fourY2
		}
		return m.divisionValues(x, modulus).f(int(n))
	})
	// X is an integer, and Y^2 is 0 or divides 4a^3 + 27b^2.
	bits := 2*cubicroot.Bits(m.a, m.b) + 4
	p := goodPrimeAfter(m.curve, max(3, l))
	var points []elliptic.Point
	for _, root := range m.rootsOnCurve(f, p) {
		x, modulus := f.liftRoot(root, p, bits+1)
		if x.BitLen() > bits {
			x.Sub(x, modulus)
		}
		if x.BitLen() > bits {
			continue
		}
		if point, ok := m.lift(x, big.NewInt(1)); ok {
			if below := m.curve.Mul(point, n/l); !below.IsZero() && m.curve.Mul(below, l).IsZero() {
				points = append(points, point)
			}
		}
	}
	return points
}

// countPoints returns the order of E(F_p) at a good prime.
func countPoints(c *elliptic.Curve, p int64) int64 {
	traces, err := c.Traces(context.Background(), []uint64{uint64(p)})
	if err != nil {
		panic(err) // only a cancelled context or a number that is no small prime
	}
	return p + 1 - int64(traces[0])
}

// goodPrimeAfter returns the least prime above p >= 2 at which this model is good.
func goodPrimeAfter(c *elliptic.Curve, p int64) int64 {
	for p += 1 + p%2; !integer.IsPrime(uint64(p)) || integer.Residue(c.Discriminant(), uint64(p)) == 0; {
		p += 2
	}
	return p
}
