// Package local maps a cubic field to square classes at its places, and says which of
// them come from points of an elliptic curve.
//
// Every element is a rational multiple of a ratio of two of the form X - Y rho, so a place
// need only give the class of a point (X : Y), and only up to a constant. The classes are
// taken modulo those of Q_p. As the degree is odd, that is the same as having square norm.
package local

import (
	"fmt"
	"math/big"

	"github.com/rootnum/rootnum/arith/descent/internal/cubic/field"
	"github.com/rootnum/rootnum/arith/internal/exact"
	"github.com/rootnum/rootnum/arith/internal/qp"
)

// A Curve is w^2 = Twist Origin.Cross(p) Form(p), whose point above p has the class of p
// over that of Origin.
type Curve struct {
	*field.Field
	Origin field.Point
	Twist  *big.Int
}

// A Condition tells whether an element comes from a point of the curve over one completion.
type Condition struct {
	// Bits is the length of an obstruction.
	Bits int

	class classifier
	image []uint64 // a basis, in which no vector has the top bit of an earlier one
}

// A classifier takes a point, primitive at the place, and the form's value there.
type classifier func(p field.Point, value *big.Int) uint64

// Obstruction takes a point with coprime coordinates, and the form's value there. A product
// of an even number of points meets the condition when their obstructions add up to 0.
func (c *Condition) Obstruction(p field.Point, value *big.Int) uint64 {
	return c.reduce(c.class(p, value))
}

func (c *Condition) reduce(class uint64) uint64 {
	for _, v := range c.image {
		class = min(class, class^v)
	}
	return class
}

// allow adds a class to the image.
func (c *Condition) allow(class uint64) {
	if class = c.reduce(class); class != 0 {
		c.image = append(c.image, class)
	}
}

// maxSamples is thousands of times what a place needs on average.
const maxSamples = 100_000

// fill adds the classes of points on the curve until the image has grown by the dimension
// of E(Q_v)/2E(Q_v), which is known. So the choice of samples cannot affect the result.
func (c *Condition) fill(e Curve, place qp.Place, dimension int, sample func() field.Point) error {
	dimension += len(c.image)
	origin, twist := c.class(e.Origin, e.Form.At(e.Origin)), place.Class(e.Twist)
	var value big.Int
	var scratch [3]big.Int
	for range maxSamples {
		p := sample()
		cross := e.Origin.Cross(p)
		if cross.Sign() == 0 || place.Class(cross)^place.Class(e.Form.Evaluate(&value, p, &scratch)) != twist {
			continue
		}
		if c.allow(c.class(p, &value) ^ origin); len(c.image) == dimension {
			return nil
		}
	}
	return fmt.Errorf("too few local points were found at the place %v", place.Prime())
}

// At returns the condition at 2, or at an odd prime where the curve has a point of order 2.
func (e Curve) At(p *big.Int) (*Condition, error) {
	place, primes := qp.At(p), e.PrimesAbove(p)
	dimension := 0 // of E(Q_p)[2]
	for _, q := range primes {
		if q.Ramification == 1 {
			dimension = min(dimension+1, 2)
		}
	}
	var c *Condition
	switch {
	case place.IsTwo():
		c = dyadicCondition(e.Field, primes)
		dimension++
	case dimension == 0:
		return nil, fmt.Errorf("the curve has no point of order 2 over Q_%v", p)
	default:
		c = oddCondition(e.Field, primes)
	}
	return c, c.fill(e, place, dimension, newSampler(e, p, primes).next)
}

// AtInfinity returns the condition at the real place, for a field with three real roots.
// They cut the projective line into three arcs, and the class of a point is its arc.
func (e Curve) AtInfinity() (*Condition, error) {
	low, middle, high := e.Roots[0], e.Roots[1], e.Roots[2]
	// A point inside each inner arc: the sign of the form then leaves no doubt about the rest.
	samples := []field.Point{between(low, middle), between(middle, high), field.Infinity}
	positive := e.Form[0].Sign()
	if e.Form.At(samples[0]).Sign() != positive || e.Form.At(samples[1]).Sign() != -positive || samples[0].Cross(samples[1]).Sign() >= 0 {
		return nil, fmt.Errorf("the real roots of %v were not told apart", e.Form)
	}
	c := &Condition{Bits: 2, class: func(p field.Point, value *big.Int) uint64 {
		side := p.Y.Sign()
		switch sign := value.Sign() * side * positive; {
		case sign > 0 && p.Cross(samples[1]).Sign() != side:
			return 1
		case sign < 0 && p.Cross(samples[0]).Sign() == side:
			return 2
		}
		return 0
	}}
	n := 0
	return c, c.fill(e, qp.Real, 1, func() field.Point { n++; return samples[n%3] })
}

func between(low, high float64) field.Point {
	const denominator = 1 << 10 // the roots of a reduced form are about 1 or more apart
	x, _ := big.NewFloat((low + high) / 2 * denominator).Int(nil)
	return field.Point{X: x, Y: big.NewInt(denominator)}
}

func along(p, direction field.Point, distance *big.Int) field.Point {
	return field.Point{X: exact.Add(p.X, exact.Mul(direction.X, distance)), Y: exact.Add(p.Y, exact.Mul(direction.Y, distance))}
}
