package genus2

import "math/big"

// Twist returns the quadratic twist by d, which must be a discriminant: not 0, and 0 or 1
// mod 4. Its model has 4f + h^2 multiplied by d.
func (c *Curve) Twist(d int64) *Curve {
	f, h := polynomial(c.f), polynomial(c.h)
	var twistedF, twistedH polynomial
	if d&3 == 1 {
		twistedF, twistedH = twistedF.plusMultiple(big.NewInt(d), f).plusMultiple(big.NewInt((d-1)/4), h.times(h)), h
	} else {
		twistedF = twistedF.plusMultiple(big.NewInt(d), f).plusMultiple(big.NewInt(d/4), h.times(h))
	}
	twisted, err := fromIntegers(twistedF, twistedH)
	if err != nil {
		panic("genus2: Twist needs a discriminant")
	}
	return twisted
}
