// Package three is descent by a 3-isogeny, for the curves where that needs no number field:
// those with a rational point of order 3, and their quotients by it. It sees past a
// Tate-Shafarevich group whose 2-part stops the 2-descent, as for many of x^3 + y^3 = n.
//
// Such a curve is E: y^2 + a xy + b y = x^3, with discriminant b^3 (a^3 - 27b). The value
// of y modulo cubes is a homomorphism, and always a product of the n primes of b. At some m
// of the primes of 3 (a^3 - 27b) the local points put one linear condition on it. If those
// conditions have rank r over F_3, the Selmer group has dimension n - r, and by Cassels's
// formula that of the dual isogeny has dimension m - r. The point of order 3 takes one from
// their sum, and the rest bounds the rank.
package three

import (
	"context"
	"math/big"
	"slices"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/exact"
	"github.com/rootnum/rootnum/arith/mordellweil"
)

var three = big.NewInt(3)

// MayApply is a quick test that every curve of that kind passes, and few others: 3 divides
// the number of points modulo each small good prime.
func MayApply(ctx context.Context, e *elliptic.Curve) (bool, error) {
	primes := integer.Primes(2, 20)
	traces, err := e.Traces(ctx, primes)
	if err != nil {
		return false, err
	}
	for i, p := range primes {
		if (int64(p)+1-int64(traces[i]))%3 != 0 && integer.Residue(e.Discriminant(), p) != 0 {
			return false, nil
		}
	}
	return true, nil
}

// Bound returns a proved bound on the rank, if the curve is of that kind. primes must hold
// 2, 3 and the bad ones, once each.
func Bound(e *elliptic.Curve, primes []*big.Int) (bound int, ok bool) {
	a, b, ok := normalForm(e)
	if !ok {
		return 0, false
	}
	var factors []*big.Int // of b
	for _, p := range primes {
		for cube := integer.Power(p, 3); exact.Divides(p, a) && exact.Divides(cube, b); {
			a, b = exact.Quo(a, p), exact.Quo(b, cube)
		}
		if exact.Divides(p, b) {
			factors = append(factors, p)
		}
	}
	var conditions [][]int
	for _, p := range primes {
		if hasCondition(a, b, p) {
			conditions = append(conditions, condition(b, p, factors))
		}
	}
	return len(factors) + len(conditions) - 2*rank(conditions) - 1, true
}

// normalForm returns a and b for e itself, or for the curve of which it is the quotient.
func normalForm(e *elliptic.Curve) (a, b *big.Int, ok bool) {
	if a, b, ok = withPointOfOrderThree(e); ok {
		return a, b, true
	}
	// The quotient's twist by -3 has a point of order 3. Dividing by that and twisting back
	// gives the curve that is wanted.
	zero := new(big.Int)
	twist := curve(zero, zero, exact.Times(-27*9, e.C4()), exact.Times(54*27, e.C6()))
	if a, b, ok = withPointOfOrderThree(twist); !ok {
		return nil, nil, false
	}
	return exact.Times(3, a), cofactor(a, b), true
}

// withPointOfOrderThree moves such a point to the origin, and its tangent to y = 0.
func withPointOfOrderThree(e *elliptic.Curve) (a, b *big.Int, ok bool) {
	torsion := mordellweil.TorsionOf(e)
	if torsion.Order()%3 != 0 {
		return nil, nil, false
	}
	p, c := e.Mul(torsion.Generators[0], int64(torsion.Structure[0]/3)), e.AInvariants()
	x, y := p.X.Num(), p.Y.Num()
	b = exact.Add(c[2], exact.Mul(c[0], x), y, y)
	slope := exact.Quo(exact.Add(c[3], exact.Times(2, c[1], x), exact.Times(3, x, x), exact.Times(-1, c[0], y)), b)
	return exact.Add(c[0], slope, slope), b, true
}

func cofactor(a, b *big.Int) *big.Int { return exact.Sub(exact.Mul(a, a, a), exact.Times(27, b)) }

func curve(a1, a3, a4, a6 *big.Int) *elliptic.Curve {
	e, err := elliptic.FromBig([5]*big.Int{a1, new(big.Int), a3, a4, a6})
	if err != nil {
		panic("three: a twist or quotient of an elliptic curve is singular")
	}
	return e
}

// hasCondition reports whether the values of y over Q_p are only the powers of b, if p
// divides b, or else only the cubes. The model must be minimal.
func hasCondition(a, b, p *big.Int) bool {
	if p.Cmp(three) != 0 {
		return integer.Residue(p, 3) == 1 && exact.Divides(p, cofactor(a, b))
	}
	// The number of values is 3 c / (c' u), for the Tamagawa numbers of the curve and of
	// Velu's model of its quotient, and the scale u by which that is not minimal.
	zero := new(big.Int)
	quotient := curve(a, b, exact.Times(-5, a, b), exact.Sub(exact.Times(-1, a, a, a, b), exact.Times(7, b, b)))
	here, there := curve(a, b, zero, zero).Local(p), quotient.Local(p)
	values := 3 * here.Tamagawa / there.Tamagawa
	if v, _ := integer.Valuation(quotient.Discriminant(), p); v > there.DiscriminantExponent {
		values /= 3
	}
	return values == 1 || values == 3 && exact.Divides(p, b)
}

// condition returns the linear form, on the factors, that vanishes on the values of y over Q_p.
func condition(b, p *big.Int, factors []*big.Int) []int {
	modulus, exponent := p, exact.Quo(p, three)
	if p.Cmp(three) == 0 {
		modulus, exponent = big.NewInt(9), big.NewInt(2)
	}
	// The cubic character of a unit is one of two roots of unity, or 1.
	character := func(unit *big.Int) int {
		root := new(big.Int).Exp(new(big.Int).Mod(unit, modulus), exponent, modulus)
		switch {
		case root.BitLen() == 1:
			return 0
		case root.Cmp(new(big.Int).Exp(root, big.NewInt(2), modulus)) < 0:
			return 1
		}
		return 2
	}
	v, unit := integer.Valuation(b, p)
	row := make([]int, len(factors))
	for i, q := range factors {
		if q.Cmp(p) != 0 {
			row[i] = character(q)
		} else { // so that the form vanishes on b; v is 1 or 2, and is its own inverse
			row[i] = 2 * v * character(unit) % 3
		}
	}
	return row
}

// rank returns the rank over F_3, and overwrites the rows.
func rank(rows [][]int) (r int) {
	for i, row := range rows {
		pivot := slices.IndexFunc(row, func(x int) bool { return x != 0 })
		if pivot < 0 {
			continue
		}
		r++
		for _, other := range rows[i+1:] {
			k := 2 * other[pivot] * row[pivot]
			for j := range other {
				other[j] = (other[j] + k*row[j]) % 3
			}
		}
	}
	return r
}
