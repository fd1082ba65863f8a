package finalists

import (
	"slices"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/arith/notation"
)

func TestEveryTrainingFamilyCanBeSearched(t *testing.T) {
	for _, s := range Training() {
		if _, err := notation.ParseFamily(s.Family); err != nil || s.Region.Check() != nil {
			t.Errorf("%v: %v", s, err)
		}
	}
}

func TestBoundsAreCremonasRanks(t *testing.T) {
	for label, rank := range map[string]int{"11a1": 0, "571a1": 0, "389a1": 2, "5077a1": 3} {
		parsed, err := notation.Parse(label)
		if err != nil {
			t.Fatal(err)
		}
		got, err := Bound(t.Context(), []*arith.LFunction{arith.Elliptic(parsed.Elliptic, nil)}, trainingScale)
		if err != nil || got[0] != (Bounds{rank, rank}) {
			t.Errorf("%s: got %v, %v", label, got, err)
		}
	}
}

func TestRowsReadBackFromTheCache(t *testing.T) {
	searches, spec, dir := []Search{{"[0,0,1,t,0]", height(6), analytic.S0}}, feature.Spec{Kind: feature.Fibre, Bound: 4096}, t.TempDir()
	first, err := Tabulate(t.Context(), searches, 10, spec, dir)
	if err != nil {
		t.Fatal(err)
	}
	// (0, 0) is a section of infinite order.
	if len(first.Labels) != 10 || first.Labels[0].Rank < 1 || first.Range().MaxConductor == nil {
		t.Fatalf("got %+v", first)
	}
	if again, err := Tabulate(t.Context(), searches, 10, spec, dir); err != nil || !slices.Equal(again.Features, first.Features) || !slices.Equal(again.Labels, first.Labels) {
		t.Errorf("got %+v, %v", again, err)
	}
}
