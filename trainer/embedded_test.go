package trainer

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/internal/simd"
	"github.com/rootnum/rootnum/internal/testenv"
)

func embeddedCard(t *testing.T, name string) *store.Card {
	t.Helper()
	model, err := store.Open("").Current(name)
	if err != nil {
		t.Fatal(err)
	}
	return &model.Card
}

func TestEveryModelIsEmbeddedAsItsRecipeSays(t *testing.T) {
	book, _ := configs.BuiltinRecipes()
	recipes, err := book.Select("{cnn,gru,nagao,resonance,interval,fibre}-*", "large-{medium-8,high-10}")
	if names, _ := store.Open("").Names(); err != nil || len(recipes) != len(names) {
		t.Fatalf("%d recipes for %d models (error %v)", len(recipes), len(names), err)
	}
	for _, want := range recipes {
		var got configs.Recipe
		if err := json.Unmarshal(embeddedCard(t, want.Name).Recipe, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("trained from %+v, but the recipe is %+v (error %v)", got, want, err)
		}
	}
}

func TestRetrainingGivesTheEmbeddedModels(t *testing.T) {
	count := testenv.Long(t, 1, 2)
	if simd.Supported() < simd.AVX2 {
		t.Skip("the embedded models were trained with AVX2")
	}
	defer simd.Use(simd.AVX2)()
	source := Source{Cache: t.TempDir()}
	for _, name := range []string{"cnn-d2-root-full-f3", "cnn-d2-rank-full-f3"}[:count] {
		candidate, err := Build(t.Context(), builtinRecipe(t, name), source)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := candidate.Card.Version, embeddedCard(t, name).Version; got != want {
			t.Errorf("%s is version %s, and %s is embedded", name, got, want)
		}
		if accuracy := candidate.Card.Metrics[store.Test].Accuracy; accuracy < 0.985 {
			t.Errorf("%s has test accuracy %v", name, accuracy)
		}
	}
}
