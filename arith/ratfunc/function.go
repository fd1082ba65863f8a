package ratfunc

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/rootnum/rootnum/arith/integer"
)

// A Function is an element of Q(t). It is immutable, and the zero value is 0. Numbers
// that it is given or returns are shared with it, and must not be modified.
type Function struct {
	scale *big.Rat // nil for 0
	shape *shape   // nil for a constant
}

// A shape is a quotient of coprime primitive polynomials that are not both 1.
type shape struct{ top, bottom polynomial }

// Constant returns c as a function.
func Constant(c *big.Rat) Function {
	if c.Sign() == 0 {
		return Function{}
	}
	return Function{scale: c}
}

// Int returns n as a function.
func Int(n int64) Function { return Constant(new(big.Rat).SetInt64(n)) }

// T returns the variable.
func T() Function { return assemble(big.NewRat(1, 1), polynomial{new(big.Int), unit[0]}, unit) }

func assemble(scale *big.Rat, top, bottom polynomial) Function {
	if len(top) == 1 && len(bottom) == 1 {
		return Function{scale: scale}
	}
	return Function{scale, &shape{top, bottom}}
}

func (f Function) parts() (top, bottom polynomial) {
	if f.shape == nil {
		return unit, unit
	}
	return f.shape.top, f.shape.bottom
}

// IsZero reports whether f is 0.
func (f Function) IsZero() bool { return f.scale == nil }

// IsConstant reports whether f is a rational number.
func (f Function) IsConstant() bool { return f.shape == nil }

// Content returns the number by which f differs from a quotient of primitive
// polynomials. For a constant, that is its value.
func (f Function) Content() *big.Rat {
	if f.IsZero() {
		return new(big.Rat)
	}
	return f.scale
}

// Coefficients returns those of the two primitive polynomials, in ascending order.
func (f Function) Coefficients() (numerator, denominator []*big.Int) { return f.parts() }

// Denominator returns the primitive polynomial whose roots are the poles of f.
func (f Function) Denominator() Function {
	_, bottom := f.parts()
	return assemble(big.NewRat(1, 1), bottom, unit)
}

// Size returns the larger of the degrees of f's two polynomials, and the length in bits
// of their longest coefficient.
func (f Function) Size() (degree, bits int) {
	top, bottom := f.parts()
	return max(len(top), len(bottom)) - 1, max(top.bits(), bottom.bits())
}

// Neg returns -f.
func (f Function) Neg() Function {
	if f.IsZero() {
		return f
	}
	return Function{new(big.Rat).Neg(f.scale), f.shape}
}

// Add returns f + g.
func (f Function) Add(g Function) Function {
	switch {
	case f.IsZero():
		return g
	case g.IsZero():
		return f
	case f.IsConstant() && g.IsConstant():
		return Constant(new(big.Rat).Add(f.scale, g.scale))
	}
	fTop, fBottom := f.parts()
	gTop, gBottom := g.parts()
	shared, fOnly, gOnly := cancel(fBottom, gBottom)
	sum := combination(
		new(big.Int).Mul(f.scale.Num(), g.scale.Denom()), fTop.times(gOnly),
		new(big.Int).Mul(g.scale.Num(), f.scale.Denom()), gTop.times(fOnly))
	if len(sum) == 0 {
		return Function{}
	}
	// Only the factor that the denominators shared can cancel.
	content, top := sum.primitive()
	_, top, shared = cancel(top, shared)
	scale := new(big.Rat).SetFrac(content, new(big.Int).Mul(f.scale.Denom(), g.scale.Denom()))
	return assemble(scale, top, shared.times(fOnly).times(gOnly))
}

// Sub returns f - g.
func (f Function) Sub(g Function) Function { return f.Add(g.Neg()) }

// Mul returns f g.
func (f Function) Mul(g Function) Function {
	if f.IsZero() || g.IsZero() {
		return Function{}
	}
	fTop, fBottom := f.parts()
	gTop, gBottom := g.parts()
	_, fTop, gBottom = cancel(fTop, gBottom)
	_, gTop, fBottom = cancel(gTop, fBottom)
	return assemble(new(big.Rat).Mul(f.scale, g.scale), fTop.times(gTop), fBottom.times(gBottom))
}

// Inv returns 1/f, and panics if f is 0.
func (f Function) Inv() Function {
	top, bottom := f.parts()
	return assemble(new(big.Rat).Inv(f.Content()), bottom, top)
}

// Pow returns f^n, for n >= 0.
func (f Function) Pow(n int) Function {
	if n == 0 {
		return Int(1)
	}
	half := f.Pow(n / 2)
	if n%2 == 1 {
		return half.Mul(half).Mul(f)
	}
	return half.Mul(half)
}

// Sqrt returns a square root of f, if it has one in Q(t).
func (f Function) Sqrt() (Function, bool) {
	if f.Content().Sign() <= 0 {
		return Function{}, f.IsZero()
	}
	scale := new(big.Rat).SetFrac(new(big.Int).Sqrt(f.scale.Num()), new(big.Int).Sqrt(f.scale.Denom()))
	top, bottom := f.parts()
	top, topIsSquare := top.sqrt()
	bottom, bottomIsSquare := bottom.sqrt()
	if !topIsSquare || !bottomIsSquare || new(big.Rat).Mul(scale, scale).Cmp(f.scale) != 0 {
		return Function{}, false
	}
	return assemble(scale, top, bottom), true
}

// Derivative returns that of a polynomial f.
func (f Function) Derivative() Function {
	if f.IsConstant() {
		return Function{}
	}
	slope := zeros(len(f.shape.top) - 1)
	for i := range slope {
		slope[i].Mul(f.shape.top[i+1], big.NewInt(int64(i+1)))
	}
	content, top := slope.primitive()
	scale := new(big.Rat).SetInt(content)
	return assemble(scale.Mul(scale, f.scale), top, unit)
}

// GCD returns the primitive greatest common divisor of two polynomials, or one of them
// if the other is 0.
func GCD(f, g Function) Function {
	if f.IsZero() || g.IsZero() {
		return f.Add(g)
	}
	fTop, _ := f.parts()
	gTop, _ := g.parts()
	gcd, _, _ := cancel(fTop, gTop)
	return assemble(big.NewRat(1, 1), gcd, unit)
}

// At returns f(t), unless t is a pole.
func (f Function) At(t *big.Rat) (*big.Rat, bool) {
	if f.IsConstant() {
		return f.Content(), true
	}
	a, b := t.Num(), t.Denom()
	top, bottom := Form(f.shape.top, a, b), Form(f.shape.bottom, a, b)
	if bottom.Sign() == 0 {
		return nil, false
	}
	if excess := len(f.shape.top) - len(f.shape.bottom); excess > 0 {
		bottom.Mul(bottom, integer.Power(b, excess))
	} else {
		top.Mul(top, integer.Power(b, -excess))
	}
	return new(big.Rat).SetFrac(top.Mul(top, f.scale.Num()), bottom.Mul(bottom, f.scale.Denom())), true
}

// String writes f as PARI, Sage and Magma read it. Equal functions are written alike.
func (f Function) String() string {
	if f.IsConstant() {
		return f.Content().RatString()
	}
	top := written(f.shape.top, f.scale)
	if len(f.shape.bottom) == 1 {
		return top
	}
	return "(" + top + ")/(" + written(f.shape.bottom, big.NewRat(1, 1)) + ")"
}

func written(p polynomial, scale *big.Rat) string {
	var terms []string
	for i := len(p) - 1; i >= 0; i-- {
		c := new(big.Rat).SetInt(p[i])
		if c.Mul(c, scale).Sign() == 0 {
			continue
		}
		term := c.RatString()
		switch {
		case i > 0 && (term == "1" || term == "-1"):
			term = strings.TrimSuffix(term, "1") + "t"
		case i > 0:
			term += "*t"
		}
		if i > 1 {
			term += fmt.Sprint("^", i)
		}
		terms = append(terms, term)
	}
	return strings.ReplaceAll(strings.Join(terms, " + "), "+ -", "- ")
}
