package feature_test

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/notation"
)

func TestAFibreIsTheSameOnAnyModel(t *testing.T) {
	spec, random := feature.Spec{Kind: feature.Fibre, Bound: 4096}, rand.New(rand.NewPCG(1, 2))
	sharp := 0
	const curves = 40
	for range curves {
		curve := must(elliptic.FromInt64([5]int64{random.Int64N(2), random.Int64N(99), 0, 1 + random.Int64N(1e6), random.Int64N(2) * random.Int64N(1e8)}))
		a := curve.AInvariants()
		for i, weight := range []int{1, 2, 3, 4, 6} {
			a[i] = new(big.Int).Mul(a[i], integer.Power(big.NewInt(6*1_000_003), weight))
		}
		want := must(spec.Compute(t.Context(), arith.Elliptic(curve, nil), feature.Given{}))
		got := must(spec.Compute(t.Context(), arith.Elliptic(must(elliptic.FromBig(a)), nil), feature.Given{}))
		if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-5, 1e-5)); diff != "" || len(got) != spec.Size() {
			t.Errorf("%v, scaled:\n%s", curve, diff)
		}
		logN := integer.Log(must(curve.Global(t.Context(), nil, integer.DefaultBudget)).Conductor)
		if excess := feature.SizeOf(curve, spec.Bound).LogConductor - logN; excess < -1e-9 {
			t.Errorf("%v has a conductor above its bound", curve)
		} else if excess < 1e-9 {
			sharp++
		}
	}
	if sharp < curves*3/4 {
		t.Errorf("the bound is the conductor of only %d curves", sharp)
	}
	genus2 := arith.Genus2(must(notation.Parse("[x^2+x, x^3+1]")).Genus2, nil, nil)
	if _, err := spec.Compute(t.Context(), genus2, feature.Given{}); !errors.Is(err, feature.ErrNotElliptic) {
		t.Errorf("in genus 2: %v", err)
	}
}
