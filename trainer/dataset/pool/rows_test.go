package pool

import (
	"slices"
	"testing"

	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/trainer/dataset"
	"github.com/rootnum/rootnum/trainer/dataset/population"
)

func TestRowsDoNotDependOnLabelsThatAreNotInputs(t *testing.T) {
	curves, err := population.Mix{Kinds: population.Seen(), MinDigits: 3, MaxDigits: 6, Seed: 9}.Draw(t.Context(), 6)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range curves {
		var tables [2]*dataset.Table
		for rank := range tables {
			example := dataset.Example{L: c.L, Label: dataset.RankLabel(rank)}
			if tables[rank], err = (Pool{views: 2}).rows(t.Context(), feature.Spec{Kind: feature.Resonance, Sums: true}, example); err != nil {
				t.Fatal(err)
			}
		}
		if len(tables[0].Labels) < 2 || !slices.Equal(tables[0].Features, tables[1].Features) {
			t.Errorf("the %d rows of %v change with its label", len(tables[0].Labels), c.L.Elliptic())
		}
	}
}
