package trainer

import (
	"testing"

	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/trainer/dataset"
)

func TestResonanceLearnsFromAUsersCurves(t *testing.T) {
	examples, err := dataset.Band{Degree: 2, Above: 1000, Max: 1200}.Examples()
	if err != nil {
		t.Fatal(err)
	}
	recipe := builtinRecipe(t, "resonance-rank-signed")
	recipe.Training.Batch, recipe.Training.Epochs = 32, 10
	candidate, err := Build(t.Context(), recipe, Source{Examples: examples})
	if err != nil {
		t.Fatal(err)
	}
	if got := candidate.Card.Metrics[store.Test]; got.Accuracy < 0.95 {
		t.Errorf("accuracy %v on %d rows", got.Accuracy, got.Rows)
	}
}

func TestResonanceRootCannotReadTheRootNumber(t *testing.T) {
	recipe := builtinRecipe(t, "resonance-root")
	recipe.Feature.Sums, recipe.Feature.RootNumber = true, true
	if err := Check(recipe); err == nil {
		t.Error("no error")
	}
}
