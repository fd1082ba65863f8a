package reduction

import (
	"context"
	"errors"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/resonance"
)

// ErrUnsure means that resonance gave too little evidence for a root number.
var ErrUnsure = errors.New("resonance is unsure of the sign, which a higher effort may mend")

const (
	// sure is the probability that a predicted root number needs. It is what each answer is
	// held to, so the rate of errors is well below 1 in 1,000.
	sure = 0.9999
	// doubt stands for none: the conductor and the Euler factors are exact.
	doubt = 1e-9
)

// SignIsOpen reports whether r is of a curve whose conductor and Euler factors are exact, and
// whose root number is not known. That happens in genus 2, where the reduction is wild.
func (r Result) SignIsOpen() bool {
	return r.RootNumber == 0 && r.Genus2 != nil && r.L.Conductor() != nil
}

// PredictSign returns the root number of a result whose sign is open, and its probability.
// It reads the a_p up to maxPrime at most, and [resonance.WorkAt] gives a budget of work.
func (r Result) PredictSign(ctx context.Context, maxPrime uint64, work int64, gate arith.Gate) (rootNumber int, probability float64, err error) {
	found, err := resonance.Find(ctx, r.L.Truncate(maxPrime), r.L.Conductor(), nil, resonance.Options{Work: work, Sure: sure, Doubt: doubt, Gate: gate})
	if err != nil {
		return 0, 0, err
	} else if found.Outcome != resonance.Fits {
		return 0, 0, ErrUnsure
	}
	return found.RootNumber, found.Probability, nil
}
