package predict

import (
	"context"
	"errors"
	"math/big"

	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/problem"
)

func (e *Engine) reduceGenus2(ctx context.Context, s *Subject, request input.Request) error {
	curve := s.L.Genus2()
	if err := admit(ctx, curve.Discriminant().CmpAbs(big.NewInt(lightGenus2Discriminant)) > 0); err != nil {
		return err
	}
	defer e.timed("conductor")()
	result, err := analytic.CompleteGenus2(ctx, curve, analytic.Genus2Options{
		Conductor: request.Conductor, Hints: request.BadPrimes, Factoring: e.Factoring, Series: e.Analytic,
	})
	switch {
	case problem.Interrupts(err):
		return err
	case errors.Is(err, analytic.ErrWrongConductor):
		return problem.New(problem.ConductorMismatch, "%v", err)
	case err != nil:
		s.RootNumber = unknown(err.Error())
	case result.Exact:
		s.L, s.RootNumber = result.L, known(result.RootNumber, Exact)
	default:
		s.L, s.RootNumber = result.L, known(result.RootNumber, Numerical)
	}
	return nil
}

// genus2Traces returns the L-function's own a_p. At a bad prime that is not the
// count of points, so it comes from the reduction there, or failing that from the
// functional equation.
func (e *Engine) genus2Traces(ctx context.Context, s *Subject, request input.Request, primes []uint64) (traces []int32, undetermined []uint64, err error) {
	curve := s.L.Genus2()
	if traces, err = curve.Traces(ctx, primes); err != nil {
		return nil, nil, err
	}
	reduced := false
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
		if !reduced {
			if err := e.reduceGenus2(ctx, s, request); err != nil {
				return nil, nil, err
			}
			reduced = true
		}
		if s.L.Conductor() == nil {
			undetermined = append(undetermined, p)
			continue
		}
		prefix, err := s.L.Traces(ctx, p)
		if err != nil {
			return nil, nil, err
		}
		traces[i] = prefix[len(prefix)-1]
	}
	return traces, undetermined, nil
}
