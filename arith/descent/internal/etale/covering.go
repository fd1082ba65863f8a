package etale

import (
	"math/big"

	"github.com/rootnum/rootnum/arith/conic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/exact"
	"github.com/rootnum/rootnum/arith/quartic"
)

// Quartic returns a minimal reduced quartic for the curve zero(v) = 0, square(v) = z^2,
// which must have good reduction outside the primes.
func Quartic(zero, square conic.Form, primes []*big.Int) (quartic.Form, error) {
	points, err := zero.Parametrise(primes)
	if err != nil {
		return quartic.Form{}, err
	}
	g := quartic.Form(points.Substitute(square))
	// At the other primes the conic's lattice is the right one but for its scale, so all
	// that is needless there is the content, which is a square.
	content := exact.Content(g[:]...)
	squarePart := new(big.Int).Set(content)
	for _, p := range primes {
		if v, _ := integer.Valuation(content, p); v%2 == 1 {
			squarePart.Quo(squarePart, p)
		}
	}
	g, _ = g.DividedBy(squarePart)
	g, _ = g.Minimise(primes)
	g, _ = g.Reduce()
	return g, nil
}
