package notation

import (
	"math/big"
	"strings"

	"github.com/rootnum/rootnum/arith/ratfunc"
	"github.com/rootnum/rootnum/internal/badinput"
)

const (
	maxDepth = 32
	// maxEntries is far more than the points that PARI lists beside a curve.
	maxEntries = 64
)

// A value is a polynomial, an equation, a label or a list.
type (
	value any
	// equation is the left side minus the right.
	equation polynomial
	label    string
	list     []value
)

// parser evaluates plainly spelt text by recursive descent:
//
//	values = value {"," value}
//	value  = "[" values "]" | call | quoted value | label | sum ["=" sum]
//	sum    = term {("+" | "-") term}
//	term   = factor {["*" | "/"] factor}
//	factor = ("+" | "-") factor | atom ["^" factor]
//	atom   = number | "x" | "y" | "t" | "(" sum ")"
type parser struct {
	*algebra
	rest  string
	depth int
}

func (a *algebra) evaluate(text string) (value, error) {
	p := parser{algebra: a, rest: text}
	values := p.values("")
	if len(values) == 1 {
		return values[0], p.err
	}
	if len(values) == sexticLength {
		p.fail(badinput.Malformedf("%d values with no brackets may be a sextic, or a curve beside other columns", len(values)))
	}
	return values, p.err
}

// peek skips spaces and reports whether the token is next. After an error nothing is.
func (p *parser) peek(token string) bool {
	p.rest = strings.TrimLeft(p.rest, " ")
	return p.err == nil && strings.HasPrefix(p.rest, token)
}

func (p *parser) accept(tokens ...string) bool {
	for _, token := range tokens {
		if p.peek(token) {
			p.rest = p.rest[len(token):]
			return true
		}
	}
	return false
}

// expect reads a closing token. The empty token is the end of the text.
func (p *parser) expect(token string) {
	switch {
	case token == "" && p.peek("") && p.rest != "":
		p.fail(badinput.Malformedf("unexpected %s", badinput.Excerpt(p.rest)))
	case !p.accept(token):
		p.expected("'" + token + "'")
	}
}

func (p *parser) expected(what string) {
	switch {
	case p.err != nil:
	case p.rest == "":
		p.fail(badinput.Malformedf("the text ends where %s should be", what))
	default:
		p.fail(badinput.Malformedf("expected %s at %s", what, badinput.Excerpt(p.rest)))
	}
}

func (p *parser) descend() {
	if p.depth++; p.depth > maxDepth {
		p.fail(badinput.Limitf("the text is nested more than %d deep", maxDepth))
	}
}

func (p *parser) values(closer string) list {
	values := list{}
	if closer != "" && p.accept(closer) {
		return values
	}
	for more := true; more; more = p.accept(",") {
		if values = append(values, p.value()); len(values) > maxEntries {
			p.fail(badinput.Limitf("a list has more than %d entries", maxEntries))
		}
	}
	p.expect(closer)
	return values
}

func (p *parser) value() value {
	p.descend()
	defer func() { p.depth-- }()
	if v, ok := p.call(); ok {
		return v
	}
	switch {
	case p.accept("[*"):
		return p.values("*]")
	case p.accept("["):
		return p.values("]")
	case p.accept("<"):
		return p.values(">")
	case p.accept("{"):
		return p.values("}")
	case p.tupleIsNext():
		p.expect("(")
		return p.values(")")
	case p.peek(`"`), p.peek("'"):
		return p.quoted()
	}
	left := p.sum()
	if !p.accept("==", "=") {
		return left
	}
	return equation(p.add(left, negated(p.sum())...))
}

// tupleIsNext tells Sage's (0, 0, 1, -1, 0) from a sum in parentheses.
func (p *parser) tupleIsNext() bool {
	if !p.peek("(") {
		return false
	}
	i := strings.IndexAny(p.rest, ",)")
	return i >= 0 && p.rest[i] == ','
}

func (p *parser) quoted() value {
	quote := p.rest[:1]
	p.rest = p.rest[1:]
	if text, rest, ok := strings.Cut(p.rest, quote); ok && patterns().label.MatchString(text) {
		p.rest = rest
		return label(text)
	}
	v := p.value()
	p.expect(quote)
	return v
}

func (p *parser) sum() polynomial {
	sum := p.term()
	for p.peek("+") || p.peek("-") {
		sum = p.add(sum, p.term()...)
	}
	return sum
}

func (p *parser) term() polynomial {
	product := p.factor()
	for !p.peek("*]") {
		switch {
		case p.accept("/"):
			product = p.multiply(product, p.inverse(p.factor()))
		// A number is never an implicit factor: "1 2" has lost a comma or a sign.
		case p.accept("*", `\cdot`), p.peek("x"), p.peek("y"), p.peek("t"), p.peek("("):
			product = p.multiply(product, p.factor())
		default:
			return product
		}
	}
	return product
}

func (p *parser) factor() polynomial {
	p.descend()
	defer func() { p.depth-- }()
	if p.accept("-") {
		return negated(p.factor())
	}
	if p.accept("+") {
		return p.factor()
	}
	base := p.atom()
	if p.accept("^", "**") {
		return p.power(base, p.factor())
	}
	return base
}

func (p *parser) atom() polynomial {
	switch {
	case p.accept("x"):
		return polynomial{{monomial{x: 1}, one}}
	case p.accept("y"):
		return polynomial{{monomial{y: 1}, one}}
	case p.accept("t"):
		return constant(ratfunc.T())
	case p.accept("("):
		defer p.expect(")")
		return p.sum()
	case p.accept("{"):
		defer p.expect("}")
		return p.sum()
	}
	length := numeralLength(p.rest)
	if length == 0 || p.err != nil {
		if name := patterns().call.FindString(p.rest); name != "" {
			p.fail(badinput.Malformedf("%s is not understood; the curve must be over Q, and given by its coefficients", badinput.Excerpt(name)))
		}
		p.expected("a number, x, y or a family's t")
		return nil
	}
	n, err := numeral(p.rest[:length])
	if err != nil {
		p.fail(err)
		return nil
	}
	p.rest = p.rest[length:]
	return constant(ratfunc.Constant(new(big.Rat).SetInt(n)))
}
