package cubic

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/bits"

	"github.com/rootnum/rootnum/arith/conic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/exact"
	"github.com/rootnum/rootnum/arith/quartic"
)

// Covering returns the minimal, reduced quartic of a class, which is soluble at every place.
// Bit i of class selects element i of a basis. Nothing is factored.
//
// The first use of a basis element costs up to half as much as [Selmer], and later ones less.
func (s *Group) Covering(ctx context.Context, class uint64) (quartic.Form, error) {
	if bits.Len64(class) > s.Dimension() {
		return quartic.Form{}, fmt.Errorf("a Selmer group of dimension %d has no class %#b", s.Dimension(), class)
	}
	if err := ctx.Err(); err != nil {
		return quartic.Form{}, err
	}
	r, err := s.representative(ctx, class)
	if err != nil {
		return quartic.Form{}, err
	}
	g, err := s.quarticOf(r)
	if err != nil {
		return quartic.Form{}, fmt.Errorf("internal error in a covering: %w", err)
	}
	g, _ = g.Minimise(s.primes)
	g, _ = g.Reduce()
	return g, nil
}

// quarticOf follows the definition of the covering: delta xi^2 is the element of a point p
// over that of the origin. That puts xi on a conic, along which Origin.Cross(p), the
// denominator of the curve's x, is a quartic that must be a square. With xi in the ideal,
// the conic's determinant has only bad primes.
func (s *Group) quarticOf(r representative) (quartic.Form, error) {
	e := s.curve
	weight := e.Mul(r.element, e.ElementOf(e.Origin))
	var plane, denominator conic.Form
	for i, x := range r.ideal {
		x = e.Mul(weight, x)
		for j := i; j < len(r.ideal); j++ {
			product := e.Mul(x, r.ideal[j])
			plane[i][j], denominator[i][j] = product[2], e.Origin.Cross(e.PointOf(product))
		}
	}
	curve, err := plane.Parametrise(s.primes)
	if err != nil {
		return quartic.Form{}, err
	}
	curve.Reduce()
	g := quartic.Form(curve.Substitute(denominator))
	// The element of square norm is delta N(delta). The rest is the twist and the origin's own norm.
	content := exact.Content(g[:]...)
	scale, err := s.squarefreePart(exact.Mul(content, e.Norm(r.element), e.Form[0], e.Twist, e.Form.At(e.Origin)))
	if err != nil {
		return quartic.Form{}, err
	}
	for i, c := range g {
		g[i] = exact.Mul(exact.Quo(c, content), scale)
	}
	return g, nil
}

// squarefreePart takes a number that is a square but for its sign and the bad primes.
func (s *Group) squarefreePart(n *big.Int) (*big.Int, error) {
	part := big.NewInt(int64(n.Sign()))
	for _, p := range s.primes {
		if v, _ := integer.Valuation(n, p); v%2 == 1 {
			part.Mul(part, p)
		}
	}
	if _, ok := integer.SquareRoot(exact.Quo(n, part)); !ok {
		return nil, errors.New("the quartic is ramified at a good prime")
	}
	return part, nil
}
