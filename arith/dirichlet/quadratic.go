package dirichlet

import (
	"fmt"

	"github.com/rootnum/rootnum/arith/integer"
)

// Quadratic is the primitive quadratic character n -> (d/n) of a fundamental
// discriminant d. The zero value stands for no character: its discriminant is 0.
type Quadratic struct{ discriminant int64 }

// NewQuadratic returns the character of the quadratic field of discriminant d.
func NewQuadratic(d int64) (Quadratic, error) {
	if d == 1 || !IsFundamental(d) {
		return Quadratic{}, fmt.Errorf("%d is not the discriminant of a quadratic field, such as -3, -4, 5, -7 or 8", d)
	}
	return Quadratic{d}, nil
}

// Discriminant returns the fundamental discriminant, whose sign is chi(-1).
func (chi Quadratic) Discriminant() int64 { return chi.discriminant }

// Conductor returns the period of chi.
func (chi Quadratic) Conductor() uint64 { return uint64(max(chi.discriminant, -chi.discriminant)) }

// At returns chi(n), which is -1, 0 or 1.
func (chi Quadratic) At(n uint64) int {
	if chi.discriminant == 0 {
		return 0
	}
	return integer.Kronecker(chi.discriminant, int64(n%chi.Conductor()))
}

// entriesPerSymbol is about how much of a [Table] is made in the time of one Kronecker symbol.
const entriesPerSymbol = 32

// AtEach returns chi(n) for each n, from a table of one period when that is less work.
func (chi Quadratic) AtEach(ns []uint64) []int8 {
	values := make([]int8, len(ns))
	period := chi.Conductor()
	if period == 0 || period >= entriesPerSymbol*uint64(len(ns)) {
		for i, n := range ns {
			values[i] = int8(chi.At(n))
		}
		return values
	}
	table := new(Table).Of(chi, 0)
	for i, n := range ns {
		values[i] = table[n%period]
	}
	return values
}
