package family

import (
	"math/big"

	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/ratfunc"
)

// Forms returns the invariants c4 and c6 of an elliptic family as binary forms of degrees
// 4k and 6k with integer coefficients, in the order that [ratfunc.Form] takes. At
// t = a/b, the curve y^2 = x^3 - 27 c4(a,b) x - 54 c6(a,b) is the fibre.
//
// The model is minimal over Q[t], and k is as small as it can be, so a fibre reduces to
// a cusp modulo p only where the surface does.
func (f *Family) Forms() (c4, c6 []*big.Int) {
	a1, a2, a3, a4, a6 := f.invariants()
	times := func(n int64, g ratfunc.Function) ratfunc.Function { return ratfunc.Int(n).Mul(g) }
	b2, b4, b6 := a1.Pow(2).Add(times(4, a2)), a1.Mul(a3).Add(times(2, a4)), a3.Pow(2).Add(times(4, a6))
	m := model{
		c4: b2.Pow(2).Sub(times(24, b4)),
		c6: times(36, b4).Sub(b2.Pow(2)).Mul(b2).Sub(times(216, b6)),
	}
	for poles := m.poles(); !poles.IsConstant(); poles = m.poles() {
		m = m.scaled(radical(poles))
	}
	for excess := m.excess(); !excess.IsConstant(); excess = m.excess() {
		m = m.scaled(radical(excess).Inv())
	}
	m = m.scaled(ratfunc.Constant(new(big.Rat).SetInt(new(big.Int).Mul(m.c4.Content().Denom(), m.c6.Content().Denom()))))

	degree4, _ := m.c4.Size()
	degree6, _ := m.c6.Size()
	k := max((degree4+3)/4, (degree6+5)/6)
	scale := commonScale(m.c4.Content().Num(), m.c6.Content().Num())
	m = m.scaled(ratfunc.Constant(new(big.Rat).SetFrac(big.NewInt(1), scale)))
	return form(m.c4, 4*k), form(m.c6, 6*k)
}

type model struct{ c4, c6 ratfunc.Function }

func (m model) scaled(u ratfunc.Function) model {
	return model{m.c4.Mul(u.Pow(4)), m.c6.Mul(u.Pow(6))}
}

func (m model) poles() ratfunc.Function { return m.c4.Denominator().Mul(m.c6.Denominator()) }

// excess returns a polynomial that vanishes where c4 does four times and c6 six.
func (m model) excess() (common ratfunc.Function) {
	c4, c6 := m.c4, m.c6
	for order := range 6 {
		if order < 4 {
			common, c4 = ratfunc.GCD(common, c4), c4.Derivative()
		}
		common, c6 = ratfunc.GCD(common, c6), c6.Derivative()
	}
	return common
}

// radical returns the product of a polynomial's distinct factors.
func radical(p ratfunc.Function) ratfunc.Function { return p.Mul(ratfunc.GCD(p, p.Derivative()).Inv()) }

// commonScale returns the largest u whose primes are below 2^16, with u^4 dividing n4
// and u^6 dividing n6. The sieve has no tables for larger primes.
func commonScale(n4, n6 *big.Int) *big.Int {
	u, common := big.NewInt(1), new(big.Int).GCD(nil, nil, n4, n6)
	for _, p := range integer.Primes(2, 1<<16) {
		if integer.Residue(common, p) != 0 {
			continue
		}
		prime, exponent := new(big.Int).SetUint64(p), common.BitLen()
		for weight, n := range map[int]*big.Int{4: n4, 6: n6} {
			if n.Sign() != 0 {
				v, _ := integer.Valuation(n, prime)
				exponent = min(exponent, v/weight)
			}
		}
		u.Mul(u, integer.Power(prime, exponent))
	}
	return u
}

// form pads the coefficients of an integral polynomial to the given degree.
func form(p ratfunc.Function, degree int) []*big.Int {
	primitive, _ := p.Coefficients()
	coefficients := make([]*big.Int, degree+1)
	for i := range coefficients {
		if coefficients[i] = new(big.Int); i < len(primitive) {
			coefficients[i].Mul(primitive[i], p.Content().Num())
		}
	}
	return coefficients
}
