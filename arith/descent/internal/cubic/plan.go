package cubic

import (
	"math"

	"github.com/rootnum/rootnum/arith/descent/internal/cubic/field"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/integer"
)

// Costs in nanoseconds, from profiles.
const (
	setupWork    = 150_000 // the field, its characters and the place 2
	placeWork    = 10_000  // each bad prime
	baseWork     = 150     // each unit of the base's bound
	relationWork = 2000    // the characters and local classes of a relation
)

// A plan sizes the search for relations.
type plan struct {
	bound uint64 // of the base, unless GRH needs more
	area  int    // of the first visit to a prime's lattice
	// After so many rounds a larger base is the better hope: small fields run out of relations.
	rounds int
}

func planFor(o field.Order) plan {
	logD := o.LogDiscriminant()
	bound := 60 + 1.2*math.Exp(0.47*math.Sqrt(logD*math.Log(logD)))
	return plan{uint64(bound), int(2 * bound), 3 + int(logD/8)}
}

// Cost estimates the work of [Selmer], in units of about a nanosecond of one core.
func Cost(g *elliptic.Global) integer.Budget {
	o := field.Maximal(divisionForm(g.Minimal), primesOf(g))
	if o.Discriminant.BitLen() > field.MaxBits {
		return math.MaxInt64
	}
	logD := o.LogDiscriminant()
	return integer.Budget(setupWork + 2*placeWork*float64(len(g.Bad)) + 300*math.Exp(0.62*math.Sqrt(logD*math.Log(logD))))
}
