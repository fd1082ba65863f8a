package notation

import "math/big"

const (
	// maxDegree leaves room above 6 for terms that cancel, as in (y + x^4)^2 = x^8 + ...
	maxDegree = 12
	// maxBits holds any number of MaxDigits digits.
	maxBits = MaxDigits*3322/1000 + 1
	// maxWork is about a quarter of a second, in products of two machine words.
	maxWork = 1 << 27
)

type monomial struct{ x, y int }

// polynomial is an element of Q[x,y]. It holds no zero coefficient, and a
// coefficient never changes once stored.
type polynomial map[monomial]*big.Rat

func constant(c *big.Rat) polynomial {
	if c.Sign() == 0 {
		return polynomial{}
	}
	return polynomial{{}: c}
}

func (p polynomial) at(x, y int) *big.Rat {
	if c, ok := p[monomial{x, y}]; ok {
		return c
	}
	return new(big.Rat)
}

// degree returns the highest powers of x and of y.
func (p polynomial) degree() (d monomial) {
	for m := range p {
		d = monomial{max(d.x, m.x), max(d.y, m.y)}
	}
	return d
}

func (p polynomial) isConstant() bool { return p.degree() == monomial{} }

// coefficientOfY returns the polynomial in x that multiplies y^n.
func (p polynomial) coefficientOfY(n int) polynomial {
	part := polynomial{}
	for m, c := range p {
		if m.y == n {
			part[monomial{x: m.x}] = c
		}
	}
	return part
}

// ascending lists the coefficients of a polynomial in x.
func (p polynomial) ascending() []*big.Rat {
	list := make([]*big.Rat, p.degree().x+1)
	for i := range list {
		list[i] = p.at(i, 0)
	}
	return list
}

// algebra does polynomial arithmetic within the limits. After its first error it
// does no more work, so a caller checks once at the end.
type algebra struct {
	work int
	err  error
}

func (a *algebra) fail(err error) {
	if a.err == nil {
		a.err = err
	}
}

// charge accounts for an operation that touches each coefficient of p the given
// number of times. Reducing a fraction takes time quadratic in its length.
func (a *algebra) charge(p polynomial, times int) bool {
	const overhead = 200
	tooLong := false
	for _, c := range p {
		words := (c.Num().BitLen() + c.Denom().BitLen()) / 64
		a.work += times * (overhead + words*words)
		tooLong = tooLong || max(c.Num().BitLen(), c.Denom().BitLen()) > maxBits
	}
	if tooLong {
		a.fail(errTooManyDigits())
	} else if a.work > maxWork {
		a.fail(Limitf("the expression takes too much work to expand"))
	}
	return a.err == nil
}

// add sets p to p + q.
func (a *algebra) add(p, q polynomial) {
	touched := polynomial{}
	for m, c := range q {
		if old, ok := p[m]; ok {
			c = new(big.Rat).Add(old, c)
		}
		p[m], touched[m] = c, c
		if c.Sign() == 0 {
			delete(p, m)
		}
	}
	a.charge(touched, 1)
}

func negated(p polynomial) polynomial {
	negative := make(polynomial, len(p))
	for m, c := range p {
		negative[m] = new(big.Rat).Neg(c)
	}
	return negative
}

func (a *algebra) multiply(p, q polynomial) polynomial {
	product := polynomial{}
	if dp, dq := p.degree(), q.degree(); dp.x+dq.x > maxDegree || dp.y+dq.y > maxDegree {
		a.fail(Limitf("the degree is above %d", maxDegree))
	}
	if !a.charge(p, len(q)) || !a.charge(q, len(p)) {
		return product
	}
	for m, c := range p {
		row := make(polynomial, len(q))
		for n, d := range q {
			row[monomial{m.x + n.x, m.y + n.y}] = new(big.Rat).Mul(c, d)
		}
		if a.add(product, row); a.err != nil {
			break
		}
	}
	return product
}

func (a *algebra) inverse(p polynomial) polynomial {
	switch {
	case len(p) == 0:
		a.fail(Malformedf("division by zero"))
	case !p.isConstant():
		a.fail(Malformedf("only a number can be a divisor"))
	default:
		return constant(new(big.Rat).Inv(p.at(0, 0)))
	}
	return polynomial{}
}

func (a *algebra) power(base, exponent polynomial) polynomial {
	result := constant(big.NewRat(1, 1))
	e := exponent.at(0, 0)
	switch {
	case !exponent.isConstant() || !e.IsInt():
		a.fail(Malformedf("an exponent must be an integer"))
	case e.Num().CmpAbs(big.NewInt(maxBits)) > 0:
		a.fail(Limitf("an exponent is above %d", maxBits))
	case e.Sign() < 0:
		base = a.inverse(base)
	}
	n := new(big.Int).Abs(e.Num())
	for i := n.BitLen() - 1; i >= 0 && a.err == nil; i-- {
		if result = a.multiply(result, result); n.Bit(i) == 1 {
			result = a.multiply(result, base)
		}
	}
	return result
}
