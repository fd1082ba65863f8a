package murmuration

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/feature"
)

func TestARangeHasThePapersBinsWhereItOverlapsThem(t *testing.T) {
	curve, _ := elliptic.FromInt64([5]int64{0, 0, 1, -7, 6})
	l := arith.Elliptic(curve, big.NewInt(5077))
	want, err := feature.Spec{Kind: feature.Bins, Bins: 1000}.Compute(t.Context(), l, feature.Given{})
	if err != nil {
		t.Fatal(err)
	}
	r, err := ParseRange("1/10..0.35", 250)
	if err != nil {
		t.Fatal(err)
	}
	got, err := r.At(l.Conductor()).Means(t.Context(), arith.Elliptic(curve, l.Conductor()))
	empty := 0
	for i, mean := range got {
		if math.IsNaN(float64(mean)) {
			got[i] = 0
			empty++
		}
	}
	if edges := r.Edges(); err != nil || empty == 0 || !slices.Equal(got, want[100:350]) || edges[1] != 0.101 || edges[250] != 0.35 {
		t.Errorf("%v, %v, with %d empty bins", got, err, empty)
	}
}

func TestRangesAreReadAsTyped(t *testing.T) {
	for text, to := range map[string]string{"0..1e-3": "1/1000", "0 .. .5": "1/2", "0..010": "10", "1/64..1/8": "1/8"} {
		if r, err := ParseRange(text, 1); err != nil || r.To.RatString() != to {
			t.Errorf("%s: %v, %v", text, r, err)
		}
	}
	for _, text := range []string{"", "0.1", "0...5", "1..0", "1..1", "-1..1", "0..1/0", "0..1/010", "0..1e999", "0..0,1"} {
		if r, err := ParseRange(text, 1); err == nil {
			t.Errorf("%s is read as %v", text, r)
		}
	}
}

func TestATallyLeavesOutTheEntriesThatAVectorLacks(t *testing.T) {
	var tally Tally
	for _, values := range [][]float32{{1, 4}, {2, float32(math.NaN())}, {3, 8}} {
		tally.Add(values)
	}
	if a := tally.Average(); !slices.Equal(a.Mean, []float32{2, 6}) || a.CountAt(0) != 3 || a.CountAt(1) != 2 || math.Abs(a.StandardError(1)-2) > 1e-6 {
		t.Errorf("%+v", a)
	}
}
