package notation

import (
	"slices"

	"github.com/rootnum/rootnum/internal/badinput"
)

// call evaluates a constructor of PARI, Sage, Magma or Oscar by the rules of its
// own name, if one is next. The rationals, as a first argument, are already gone.
func (p *parser) call() (v value, ok bool) {
	switch {
	case p.accept("ellinit("):
		return p.ellinit(p.values(")")), true
	case p.accept("ellipticcurve(", "elliptic_curve("):
		return p.ellipticCurve(p.values(")")), true
	case p.accept("hyperellipticcurve(", "hyperelliptic_curve("):
		return p.hyperellipticCurve(p.values(")")), true
	case p.accept("polynomial(", "polrev(", "r(", "p("):
		return p.polynomialOf(p.values(")")), true
	case p.accept("pol("):
		arguments := p.values(")")
		if descending, ok := only(arguments).(list); ok {
			slices.Reverse(descending)
		}
		return p.polynomialOf(arguments), true
	case p.accept("r![", "p![", "qx![", "polynomialring(rationals())![", "polynomialring(rationalfield())![", "polynomialring(integers())!["):
		return p.polynomialOf(list{p.values("]")}), true
	}
	return nil, false
}

// only returns the entry of a list of one, and otherwise nil.
func only(entries list) value {
	if len(entries) != 1 {
		return nil
	}
	return entries[0]
}

// ellinit has a second argument, the domain, in which 1 stands for Q and a prime for its field.
func (p *parser) ellinit(arguments list) value {
	if len(arguments) == 2 {
		if domain, ok := numbers(arguments[1:]); !ok || !domain[0].Sub(one).IsZero() {
			p.fail(badinput.Malformedf("the second argument of ellinit chooses another field; the curve must be over Q"))
		}
		arguments = arguments[:1]
	}
	return p.ellipticCurve(arguments)
}

// ellipticCurve takes invariants, a label, an equation, Sage's polynomial in x and y,
// or Magma's f and h.
func (p *parser) ellipticCurve(arguments list) value {
	switch v := only(arguments).(type) {
	case label, equation:
		return v
	case list:
		if _, ok := numbers(v); ok && (len(v) == 2 || len(v) == 5) {
			return v
		}
	case polynomial:
		if v.degree().y > 0 {
			return equation(v)
		}
	}
	if len(arguments) > 0 && !slices.ContainsFunc(arguments, isList) {
		if f, ok := arguments[0].(polynomial); ok && f.degree().x == 3 {
			return p.hyperellipticCurve(arguments)
		}
	}
	p.fail(badinput.Malformedf("the call of an elliptic curve takes one of [a1,a2,a3,a4,a6], [A,B], a label or a cubic; not a j-invariant, a point or more arguments"))
	return nil
}

// hyperellipticCurve takes f, or f and h, alone or in a list.
func (p *parser) hyperellipticCurve(arguments list) value {
	if v, ok := only(arguments).(equation); ok {
		return v
	}
	if inner, ok := only(arguments).(list); ok && len(inner) <= 2 {
		arguments = inner
	}
	f, h, ok := pairOf(arguments)
	if !ok {
		p.fail(badinput.Malformedf("the call takes the polynomials f and h of y^2 + h(x) y = f(x), and nothing more"))
	}
	y := polynomial{{monomial{y: 1}, one}}
	return equation(p.add(p.multiply(y, p.add(slices.Clone(h), y...)), negated(f)...))
}

func (p *parser) polynomialOf(arguments list) polynomial {
	f, ok := polynomialInX(only(arguments))
	if !ok {
		p.fail(badinput.Malformedf("the call of a polynomial takes one list of rational coefficients"))
	}
	return f
}
