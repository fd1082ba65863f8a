package mordellweil

import (
	"math/big"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/cubicroot"
	"github.com/rootnum/rootnum/arith/internal/exact"
)

// divisionValues evaluates the division polynomials of the short model at one x,
// modulo a number. f(n) is psi_n for odd n and psi_n / 2y for even n.
type divisionValues struct {
	a, b, x, modulus *big.Int
	fourY2           *big.Int
	known            map[int]*big.Int
}

func (m shortModel) divisionValues(x, modulus *big.Int) *divisionValues {
	v := &divisionValues{a: new(big.Int).Mod(m.a, modulus), b: new(big.Int).Mod(m.b, modulus), x: x, modulus: modulus}
	v.fourY2 = v.reduced(exact.Times(4, exact.Add(exact.Mul(x, exact.Add(exact.Mul(x, x), v.a)), v.b)))
	return v
}

func (v *divisionValues) reduced(n *big.Int) *big.Int { return n.Mod(n, v.modulus) }

func (v *divisionValues) f(n int) *big.Int {
	if n <= 2 {
		return big.NewInt(int64(min(n, 1)))
	}
	if value, ok := v.known[n]; ok {
		return value
	}
	var value *big.Int
	a, b, x, k := v.a, v.b, v.x, n/2
	switch {
	case n == 3:
		value = exact.Add(exact.Times(3, x, x, x, x), exact.Times(6, a, x, x), exact.Times(12, b, x), exact.Times(-1, a, a))
	case n == 4:
		x3, ax := exact.Mul(x, x, x), exact.Mul(a, x)
		value = exact.Add(exact.Times(2, x3, x3), exact.Times(10, ax, x3), exact.Times(40, b, x3),
			exact.Times(-10, ax, ax), exact.Times(-8, ax, b), exact.Times(-16, b, b), exact.Times(-2, a, a, a))
	case n%2 == 0:
		value = exact.Mul(v.f(k), exact.Sub(exact.Mul(v.f(k+2), v.f(k-1), v.f(k-1)), exact.Mul(v.f(k-2), v.f(k+1), v.f(k+1))))
	default:
		terms := [2]*big.Int{exact.Mul(v.f(k+2), v.f(k), v.f(k), v.f(k)), exact.Mul(v.f(k-1), v.f(k+1), v.f(k+1), v.f(k+1))}
		terms[k%2] = exact.Mul(terms[k%2], v.fourY2, v.fourY2)
		value = exact.Sub(terms[0], terms[1])
	}
	if v.known == nil {
		v.known = map[int]*big.Int{}
	}
	v.known[n] = v.reduced(value)
	return value
}

// multiple returns the x of n times the point, as a fraction.
func (v *divisionValues) multiple(n int) (num, den *big.Int) {
	num, den = exact.Mul(v.f(n-1), v.f(n+1)), exact.Mul(v.f(n), v.f(n))
	if n%2 == 0 {
		den.Mul(den, v.fourY2)
	} else {
		num.Mul(num, v.fourY2)
	}
	return num.Sub(exact.Mul(v.x, den), num), den
}

// A polynomial is known by its values modulo any number.
type polynomial func(x, modulus *big.Int) *big.Int

// liftRoot raises a simple root modulo p to one modulo a power of p with more than
// the given bits, and returns that power too. It is Newton's method: modulo m^2,
// f(x + m) - f(x) is m f'(x).
func (f polynomial) liftRoot(root, p int64, bits int) (x, modulus *big.Int) {
	x, modulus = big.NewInt(root), big.NewInt(p)
	for modulus.BitLen() <= bits {
		square := exact.Mul(modulus, modulus)
		value := f(x, square)
		slope := exact.Quo(exact.Sub(f(exact.Add(x, modulus), square), value), modulus)
		step := exact.Mul(value, slope.ModInverse(slope.Mod(slope, modulus), modulus))
		x, modulus = step.Mod(step.Sub(x, step), square), square
	}
	return x, modulus
}

// fraction returns the num/den congruent to x whose terms are both below the square
// root of half the modulus, if there is one, and otherwise some other fraction.
func fraction(x, modulus *big.Int) (num, den *big.Int) {
	previous, num := new(big.Int).Set(modulus), new(big.Int).Set(x)
	previousDen, den := new(big.Int), big.NewInt(1)
	for q, product := new(big.Int), new(big.Int); num.BitLen() > (modulus.BitLen()-2)/2; {
		q.QuoRem(previous, num, previous)
		previousDen.Sub(previousDen, product.Mul(q, den))
		previous, num, previousDen, den = num, previous, den, previousDen
	}
	return num, den
}

// rootsOnCurve returns the roots of f modulo p that are the X of a point of E(F_p).
func (m shortModel) rootsOnCurve(f polynomial, p int64) []int64 {
	a, b, modulus := residue(m.a, p), residue(m.b, p), big.NewInt(p)
	var roots []int64
	for x := range p {
		if integer.Kronecker((x*x+a)%p*x+b, p) >= 0 && f(big.NewInt(x), modulus).Sign() == 0 {
			roots = append(roots, x)
		}
	}
	return roots
}

func residue(n *big.Int, p int64) int64 { return int64(integer.Residue(n, uint64(p))) }

// divide returns a point Q with l Q = ±P, if there is one. P must not have order 1 or 2.
//
// The X of Q is a root of X(l Q) - X(P). Each root modulo a suitable prime is lifted
// until it determines a fraction of the greatest height that Q can have.
func (m shortModel) divide(point elliptic.Point, l int64) (elliptic.Point, bool) {
	s := m.shorten(point)
	d2 := point.X.Denom()
	f := polynomial(func(x, modulus *big.Int) *big.Int {
		v := m.divisionValues(x, modulus)
		num, den := v.multiple(int(l))
		return v.reduced(exact.Sub(exact.Mul(num, d2), exact.Mul(den, s.x)))
	})
	// The roots are simple modulo p unless p is l, or P has order 1 or 2 there.
	p := goodPrimeAfter(m.curve, 3)
	for p == l || residue(s.d, p) == 0 || residue(s.y, p) == 0 {
		p = goodPrimeAfter(m.curve, p)
	}
	// The canonical height falls by l^2. Silverman's bound on its difference from the
	// height of X, used at P and at Q, is below 4 times the bits of a root, plus 24.
	bits := max(s.x.BitLen(), d2.BitLen())/int(l*l) + 4*cubicroot.Bits(m.a, m.b) + 24
	for _, root := range m.rootsOnCurve(f, p) {
		num, den := fraction(f.liftRoot(root, p, 2*bits+4))
		if q, ok := m.lift(num, den); ok {
			if multiple := m.curve.Mul(q, l); multiple.Equal(point) || multiple.Equal(m.curve.Neg(point)) {
				return q, true
			}
		}
	}
	return elliptic.Point{}, false
}
