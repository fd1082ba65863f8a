package pool

import (
	"math/rand/v2"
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

func TestDoubtMovesOnlyAFewRanksOfShortViews(t *testing.T) {
	curves, err := population.Mix{Kinds: population.Seen(), MinDigits: 11, MaxDigits: 12, Seed: 9}.Draw(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	rng, moved := rand.New(rand.NewPCG(1, 1)), map[uint64]int{}
	for _, bound := range []uint64{1000, 100_000} {
		for i := range 1000 {
			label := dataset.RankLabel(i % 5)
			if got := doubt(rng, label, curves[0].L.Truncate(bound)); got != label {
				if moved[bound]++; got.Rank < 0 || got != dataset.RankLabel(got.Rank) {
					t.Errorf("%+v became %+v", label, got)
				}
			}
		}
	}
	if moved[1000] < 20 || moved[1000] > 60 || moved[100_000] != 0 {
		t.Errorf("of 1000 at each bound, these moved: %v", moved)
	}
}
