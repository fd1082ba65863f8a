package configs

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func builtin(t *testing.T) Recipes {
	t.Helper()
	book, err := BuiltinRecipes()
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func TestBuiltinRecipesAreValidAndDistinct(t *testing.T) {
	book := builtin(t)
	for _, recipe := range book {
		if err := recipe.Validate(); err != nil {
			t.Errorf("%s: %v", recipe.Name, err)
		}
	}
	if names := slices.Compact(slices.Sorted(slices.Values(book.Names()))); len(names) != len(book) {
		t.Errorf("%d recipes have %d names", len(book), len(names))
	}
}

func TestSelect(t *testing.T) {
	book := builtin(t)
	for pattern, want := range map[string]int{"{cnn,gru}-*": 48, "cnn-d2-*": 12, "gru-d{2,4}-rank-full": 2, "nagao-d?-rank": 3} {
		if got, err := book.Select(pattern, pattern); err != nil || len(got) != want {
			t.Errorf("%s: %d recipes, want %d (error %v)", pattern, len(got), want, err)
		}
	}
	for _, pattern := range []string{"cnn", "cnn-d5-*", "gru-d{2,5}-rank-full", "", "[", strings.Repeat("{a,b}", 60)} {
		if _, err := book.Select(pattern); err == nil {
			t.Errorf("%q: no error", pattern)
		}
	}
}

func TestAFileChangesOnlyTheKeysItNames(t *testing.T) {
	book := builtin(t)
	before, _ := book.Get("gru-d3-rank-partial")
	touched, err := book.apply([]byte(`
- {name: mine, like: gru-d3-rank-partial, seed: 9, small: {dropout: 0.5}}
- {name: "gru-d3-rank-p*", training: {epochs: 7}}
`))
	if err != nil || !slices.Equal(touched, []string{"mine", "gru-d3-rank-partial"}) {
		t.Fatalf("touched %v, error %v", touched, err)
	}
	mine, changed := before, before
	mine.Name, mine.Seed, mine.Small.Dropout, changed.Training.Epochs = "mine", 9, 0.5, 7
	for _, want := range []Recipe{mine, changed} {
		if got, _ := book.Get(want.Name); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestPrintedRecipesReadBackFromAnyDirectory(t *testing.T) {
	t.Chdir(t.TempDir())
	want := builtin(t)
	_, err := want.apply([]byte(`
- {name: gru-d2-root-partial, feature: {skip: 0}, training: {restarts: 0}, data: curves.csv}
- {name: cnn-d2-rank-full-f1, training: {lenient: false, keep_by: "", polish: 0}, data: "-"}
- {name: large-high-10, large: {search: {trials: 0, random: 0, parallel: 0, grace: 0, padding: false}}}
- {name: mine, like: resonance-root}
`))
	var text bytes.Buffer
	path := filepath.Join(t.TempDir(), "printed.yaml")
	if err := errors.Join(err, want.Write(&text), os.WriteFile(path, text.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	got, _, err := ReadRecipes(path)
	if err != nil {
		t.Fatal(err)
	}
	data := &want[want.index("gru-d2-root-partial")].Data
	*data, _ = filepath.Abs(*data)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestBadFilesAreRefusedByName(t *testing.T) {
	for text, want := range map[string]string{
		"- {name: a, training: {epoch: 3}}":     "epoch",
		"- {name: a, sede: 3}":                  "sede",
		"- {name: a, training: {epochs: many}}": "many",
		"- {name: a, like: nothing}":            "nothing",
		"- {name: 'zzz*'}":                      "zzz*",
		"- {seed: 1}":                           "name",
		"name: a":                               "list",
		"":                                      "no recipes",
		"[]":                                    "no recipes",
		"- {name: a}\n---\n- {name: b}":         "document",
	} {
		book := builtin(t)
		if _, err := book.apply([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v does not mention %q", text, err, want)
		}
	}
}
