package bound

import (
	"math"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/arith/reduction"
)

func study(t *testing.T, text string, budget integer.Budget) reduction.Result {
	t.Helper()
	curve, err := notation.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	subject, err := reduction.Study(t.Context(), arith.Elliptic(curve.Elliptic, nil), reduction.Options{Factoring: budget})
	if err != nil {
		t.Fatal(err)
	}
	return subject
}

func TestShardsAddUpToTheWholeAndNothingIsDoneTwice(t *testing.T) {
	subject, dir, computed := study(t, "[0,0,1,-79,342]", 0), t.TempDir(), 0 // rank 5
	bound := func(dir string, shard, shards int) Result {
		t.Helper()
		result, err := Run{10_500, dir, shard, shards, func() { computed++ }, 1000}.Bound(t.Context(), subject)
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	if second, third := bound(dir, 1, 3), bound(dir, 0, 3); second.MaxPrime != 0 || third.MaxPrime != 2000 {
		t.Errorf("with shards missing, got %+v and %+v", second, third)
	}
	joined := bound(dir, 0, 1)
	if computed != 11 {
		t.Errorf("computed %d of 11 blocks", computed)
	}
	if whole := bound("", 0, 1); joined != whole || whole.MaxOrder != 5 {
		t.Errorf("got %+v from shards, and %+v whole", joined, whole)
	}
	_, err := Run{MaxPrime: 10_500, Dir: dir, span: 1000}.Bound(t.Context(), study(t, "37a1", 0))
	if err == nil || !strings.Contains(err.Error(), "another curve") {
		t.Errorf("another curve's sums: got %v", err)
	}
}

func TestAnUnfactoredDiscriminantCostsLittle(t *testing.T) {
	const curve = "[0,0,1,100000000003,1000000000000000057]"
	var sums [2]float64
	for i, budget := range []integer.Budget{0, integer.DefaultBudget} {
		subject := study(t, curve, budget)
		result, err := Run{MaxPrime: 10_000, Finished: func() {}}.Bound(t.Context(), subject)
		if sums[i] = result.Sum; err != nil || (subject.L.Conductor() == nil) != (budget == 0) {
			t.Fatalf("with budget %d the conductor is %v: %v", budget, subject.L.Conductor(), err)
		}
	}
	if sums[0] < sums[1]-1e-9 || math.Abs(sums[0]-sums[1]) > 0.1 {
		t.Errorf("the bounds are %v", sums)
	}
}
