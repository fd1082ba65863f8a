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
	w := c.written
	if w == nil {
		w = &written{c.Elliptic.Model(), big.NewRat(1, 1)}
	}
	move, _ := w.model.IsomorphismTo(c.Elliptic)
	scaledX := new(big.Rat).Mul(x, w.scale)
	if y == nil {
		p, ok := c.Elliptic.Lift(move.ApplyX(scaledX))
		if !ok {
			return p, badinput.Malformedf("no rational point of the curve has x = %s", badinput.Excerpt(x.RatString()))
		}
		return p, nil
	}
	if p = move.Apply(elliptic.Point{X: scaledX, Y: new(big.Rat).Mul(y, w.scale)}); !c.Elliptic.Contains(p) {
		return p, badinput.Malformedf("the point %s is not on the curve", badinput.Excerpt(elliptic.Point{X: x, Y: y}.String()))
	}
	return p, nil
}
