package gaps

import (
	"slices"
	"testing"

	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/trainer/dataset"
	"github.com/rootnum/rootnum/trainer/dataset/population"
)

var spec = feature.Spec{Kind: feature.Interval}

func drawn(t *testing.T, count int) []dataset.Example {
	curves, err := population.Mix{Kinds: population.Hard(), MinDigits: 8, MaxDigits: 10, Seed: 1}.Draw(t.Context(), count)
	if err != nil {
		t.Fatal(err)
	}
	return population.Examples(curves)
}

func rowsOf(t *testing.T, examples ...dataset.Example) *Rows {
	rows, err := Own(examples, "").Tabulate(t.Context(), spec, "")
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestEveryOpenCurveGetsItsAnalyticRank(t *testing.T) {
	examples := drawn(t, 200)
	found := rowsOf(t, examples...)
	if err := population.LabelRanks(t.Context(), examples, ""); err != nil {
		t.Fatal(err)
	}
	given := rowsOf(t, examples...)
	if !slices.Equal(found.All.Labels, given.All.Labels) || !slices.Equal(found.All.Features, given.All.Features) {
		t.Errorf("%d rows with the ranks given, and %d other ones without", len(given.All.Labels), len(found.All.Labels))
	}
	for _, above := range []int{0, 2} {
		if !slices.Contains(found.All.Labels, dataset.Label{Rank: above}) {
			t.Errorf("no rank is %d above its bound", above)
		}
	}
}

func TestRowsDoNotDependOnTheLabel(t *testing.T) {
	compared := 0
	for _, e := range drawn(t, 300) {
		if e.RootNumber != 1 {
			continue
		}
		e.Rank = 0
		low := rowsOf(t, e)
		e.Rank = 2
		if high := rowsOf(t, e); len(low.All.Labels) > 0 && len(high.All.Labels) > 0 {
			if compared++; !slices.Equal(low.All.Features, high.All.Features) {
				t.Errorf("the rows of %v change with its label", e.L.Elliptic())
			}
		}
	}
	if compared == 0 {
		t.Error("no curve stayed open")
	}
}

func TestARepeatedCurveAddsNoRows(t *testing.T) {
	examples := drawn(t, 40)
	if once, twice := rowsOf(t, examples...), rowsOf(t, slices.Repeat(examples, 2)...); len(once.All.Keys) == 0 || !slices.Equal(once.All.Keys, twice.All.Keys) {
		t.Errorf("%d rows, and %d with each curve twice", len(once.All.Keys), len(twice.All.Keys))
	}
}
