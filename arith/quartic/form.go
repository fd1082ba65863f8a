package quartic

import (
	"fmt"
	"math/big"

	"github.com/rootnum/rootnum/arith/internal/exact"
)

// A Form [a, b, c, d, e] is a x^4 + b x^3 y + c x^2 y^2 + d x y^3 + e y^4. Forms
// share their coefficients, which must not be modified.
type Form [5]*big.Int

// FromInt64 returns the form with the given coefficients.
func FromInt64(a, b, c, d, e int64) Form {
	return Form{big.NewInt(a), big.NewInt(b), big.NewInt(c), big.NewInt(d), big.NewInt(e)}
}

// String returns "[a,b,c,d,e]".
func (g Form) String() string { return fmt.Sprintf("[%v,%v,%v,%v,%v]", g[0], g[1], g[2], g[3], g[4]) }

// I returns the invariant 12ae - 3bd + c^2.
func (g Form) I() *big.Int {
	a, b, c, d, e := g[0], g[1], g[2], g[3], g[4]
	return exact.Add(exact.Times(12, a, e), exact.Times(-3, b, d), exact.Mul(c, c))
}

// J returns the invariant 72ace + 9bcd - 27ad^2 - 27eb^2 - 2c^3. The Jacobian of
// z^2 = g is Y^2 = X^3 - 27 I X - 27 J, whose c4 and c6 are 6^4 I and 6^6 J/2.
func (g Form) J() *big.Int {
	a, b, c, d, e := g[0], g[1], g[2], g[3], g[4]
	return exact.Add(exact.Times(72, a, c, e), exact.Times(9, b, c, d),
		exact.Times(-27, a, d, d), exact.Times(-27, e, b, b), exact.Times(-2, c, c, c))
}

// Discriminant returns (4 I^3 - J^2) / 27, which is 0 when g has a repeated factor.
func (g Form) Discriminant() *big.Int { return discriminant(g.I(), g.J()) }

func discriminant(i, j *big.Int) *big.Int {
	return exact.Quo(exact.Sub(exact.Times(4, i, i, i), exact.Mul(j, j)), big.NewInt(27))
}

// Hessian returns the covariant (g_xy^2 - g_xx g_yy) / 3, which begins (3b^2 - 8ac) x^4.
func (g Form) Hessian() Form {
	a, b, c, d, e := g[0], g[1], g[2], g[3], g[4]
	return Form{
		exact.Add(exact.Times(3, b, b), exact.Times(-8, a, c)),
		exact.Add(exact.Times(4, b, c), exact.Times(-24, a, d)),
		exact.Add(exact.Times(4, c, c), exact.Times(-48, a, e), exact.Times(-6, b, d)),
		exact.Add(exact.Times(4, c, d), exact.Times(-24, b, e)),
		exact.Add(exact.Times(3, d, d), exact.Times(-8, c, e)),
	}
}

// Eval returns g(x, y).
func (g Form) Eval(x, y *big.Int) *big.Int { return evaluate(g[:], x, y) }

// evaluate is Horner's rule for a binary form of any degree.
func evaluate(coefficients []*big.Int, x, y *big.Int) *big.Int {
	var product, term big.Int
	total, power := new(big.Int).Set(coefficients[0]), big.NewInt(1)
	for _, c := range coefficients[1:] {
		power.Set(product.Mul(power, y))
		total.Add(product.Mul(total, x), term.Mul(c, power))
	}
	return total
}

// gradient returns the partial derivatives of g at (x, y).
func (g Form) gradient(x, y *big.Int) (gx, gy *big.Int) {
	return evaluate([]*big.Int{exact.Times(4, g[0]), exact.Times(3, g[1]), exact.Times(2, g[2]), g[3]}, x, y),
		evaluate([]*big.Int{g[1], exact.Times(2, g[2]), exact.Times(3, g[3]), exact.Times(4, g[4])}, x, y)
}

// A Matrix [p, q, r, s] is the substitution of (px + qy, rx + sy) for (x, y).
type Matrix [4]*big.Int

func matrix(p, q, r, s int64) Matrix {
	return Matrix{big.NewInt(p), big.NewInt(q), big.NewInt(r), big.NewInt(s)}
}

// Apply returns (px + qy, rx + sy). It takes a point of g.Transform(m) to one of g.
func (m Matrix) Apply(x, y *big.Int) (*big.Int, *big.Int) {
	return exact.Add(exact.Mul(m[0], x), exact.Mul(m[1], y)), exact.Add(exact.Mul(m[2], x), exact.Mul(m[3], y))
}

// Determinant returns ps - qr.
func (m Matrix) Determinant() *big.Int {
	return exact.Sub(exact.Mul(m[0], m[3]), exact.Mul(m[1], m[2]))
}

// Mul returns the product m n, which transforms a form by m and then by n.
func (m Matrix) Mul(n Matrix) Matrix {
	p, r := m.Apply(n[0], n[2])
	q, s := m.Apply(n[1], n[3])
	return Matrix{p, q, r, s}
}

// Transform returns g(px + qy, rx + sy).
func (g Form) Transform(m Matrix) Form {
	// Horner's rule again, on polynomials: total = total (px + qy) + g_k (rx + sy)^k.
	var total, power [5]big.Int
	var s, t big.Int
	timesLinear := func(f *[5]big.Int, degree int, u, v *big.Int) {
		for i := degree; i > 0; i-- {
			f[i].Add(s.Mul(&f[i], u), t.Mul(&f[i-1], v))
		}
		f[0].Set(s.Mul(&f[0], u))
	}
	total[0].Set(g[0])
	power[0].SetInt64(1)
	for k := 1; k <= 4; k++ {
		timesLinear(&total, k, m[0], m[1])
		timesLinear(&power, k, m[2], m[3])
		for i := range k + 1 {
			total[i].Add(&total[i], s.Mul(g[k], &power[i]))
		}
	}
	return Form{&total[0], &total[1], &total[2], &total[3], &total[4]}
}

// DividedBy returns g/n, if that is integral.
func (g Form) DividedBy(n *big.Int) (Form, bool) {
	var h Form
	var rest big.Int
	for i, c := range g {
		if h[i], _ = new(big.Int).QuoRem(c, n, &rest); rest.Sign() != 0 {
			return g, false
		}
	}
	return h, true
}
