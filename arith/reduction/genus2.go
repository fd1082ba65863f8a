package reduction

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/genus2"
	"github.com/rootnum/rootnum/arith/integer"
)

// quickGenus2Discriminant is as large as leaves a series of some milliseconds.
var quickGenus2Discriminant = big.NewInt(1 << 13)

func (r *Result) ofGenus2(ctx context.Context, curve *genus2.Curve, options Options) error {
	if err := options.Gate.PassIf(curve.Discriminant().CmpAbs(quickGenus2Discriminant) > 0); err != nil {
		return err
	}
	found, err := analytic.CompleteGenus2(ctx, curve, analytic.Genus2Options{
		Conductor: options.Conductor, Hints: options.Hints, Factoring: options.Factoring, Series: options.Series,
	})
	switch {
	case err == nil:
		*r = Result{L: found.L, RootNumber: found.RootNumber, Basis: found.L.Description().ConductorBasis}
	case ctx.Err() != nil, errors.Is(err, analytic.ErrWrongConductor):
		return err
	default:
		r.Open = err
	}
	return nil
}

// Traces returns the a_p of l at consecutive primes, and those at which it could not be
// found, and reads 0. At a bad prime of a genus 2 curve a_p is not a count of points, so it
// comes from the reduction there, or failing that from a [Study] of the whole curve.
func Traces(ctx context.Context, l *arith.LFunction, primes []uint64, options Options) (traces []int32, undetermined []uint64, err error) {
	traces, err = l.TracesAt(ctx, primes)
	curve := l.Genus2()
	if err != nil || curve == nil {
		return traces, nil, err
	}
	traces = slices.Clone(traces)
	var whole Result
	for i, p := range primes {
		if integer.Residue(curve.Discriminant(), p) != 0 {
			continue
		}
		local := curve.Local(new(big.Int).SetUint64(p))
		if local.DiscriminantExponent == 0 {
			continue
		}
		if local.Simple && local.WithinReach() {
			only, err := local.Candidates(ctx)
			if err != nil {
				return nil, nil, err
			}
			traces[i] = int32(-only[0].Factor[1])
			continue
		}
		if whole.L == nil {
			if whole, err = Study(ctx, l, options); err != nil {
				return nil, nil, err
			}
		}
		if whole.L.Conductor() == nil {
			undetermined = append(undetermined, p)
			continue
		}
		found, err := whole.L.TracesAt(ctx, primes[i:i+1])
		if err != nil {
			return nil, nil, err
		}
		traces[i] = found[0]
	}
	return traces, undetermined, nil
}
