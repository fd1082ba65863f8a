package notation

import (
	"math/big"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/internal/badinput"
)

// written is an elliptic curve's equation as it was given, where that is not the integral model.
type written struct {
	model elliptic.Model
	// scale takes x and y to those of model.
	scale *big.Rat
}

// Point returns the point of c.Elliptic that is (x, y) on the equation as it was written.
// If y is nil, it is found.
func (c Curve) Point(x, y *big.Rat) (p elliptic.Point, err error) {
	if c.Elliptic == nil {
		return p, badinput.Malformedf("points go with an elliptic curve")
	}
	scale, move := c.fromWritten()
	scaledX := new(big.Rat).Mul(x, scale)
	if y == nil {
		p, ok := c.Elliptic.Lift(move.ApplyX(scaledX))
		if !ok {
			return p, badinput.Malformedf("no rational point of the curve has x = %s", badinput.Excerpt(x.RatString()))
		}
		return p, nil
	}
	if p = move.Apply(elliptic.Point{X: scaledX, Y: new(big.Rat).Mul(y, scale)}); !c.Elliptic.Contains(p) {
		return p, badinput.Malformedf("the point %s is not on the curve", badinput.Excerpt(elliptic.Point{X: x, Y: y}.String()))
	}
	return p, nil
}

// AsWritten takes a finite point of c.Elliptic back to the equation as it was written.
func (c Curve) AsWritten(p elliptic.Point) elliptic.Point {
	scale, move := c.fromWritten()
	p = move.Inverse().Apply(p)
	return elliptic.Point{X: new(big.Rat).Quo(p.X, scale), Y: new(big.Rat).Quo(p.Y, scale)}
}

func (c Curve) fromWritten() (scale *big.Rat, move elliptic.Isomorphism) {
	w := c.written
	if w == nil {
		w = &written{c.Elliptic.Model(), big.NewRat(1, 1)}
	}
	move, _ = w.model.IsomorphismTo(c.Elliptic)
	return w.scale, move
}
