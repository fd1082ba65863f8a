package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/table"
	"github.com/rootnum/rootnum/trainer/dataset/genus2table"
)

// amongReleased works in a copy of what the first release wrote, and returns a function
// that gives the output of a command line.
func amongReleased(t *testing.T) (run func(line string) string) {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata/released")))
	t.Chdir(dir)
	return func(line string) string {
		t.Helper()
		return rootnum(t, "", strings.Fields(line)...).want(t, 0).stdout
	}
}

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
}

// wantSame allows for the rounding of another vector level.
func wantSame(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-4)); diff != "" {
		t.Errorf("released (-) and now (+):\n%s", diff)
	}
}

// fieldsOf keeps, of each line of JSON, the fields that T has.
func fieldsOf[T any](t *testing.T, text string) (values []T) {
	for line := range strings.Lines(text) {
		var value T
		check(t, json.Unmarshal([]byte(line), &value))
		values = append(values, value)
	}
	return values
}

func recordsOf(t *testing.T, path string) (all []table.Record) {
	text := readText(t, path)
	records, err := table.OpenRecords(strings.NewReader(text), int64(len(text)))
	check(t, err)
	for record, err := range records.All() {
		check(t, err)
		all = append(all, record)
	}
	return all
}

type score struct {
	Rows      int
	LogLoss   float64 `json:"log_loss"`
	Confusion [][]int
}

func TestAReleasedStoreGivesTheSamePredictions(t *testing.T) {
	type answer struct {
		Predictions []struct {
			Model, Version string
			Value          *int
			Probabilities  []float64
			InRange        bool `json:"in_range"`
			Stages         int
		}
	}
	run := amongReleased(t)
	got := run("predict --file curves.txt --store store --model old-* --format jsonl")
	wantSame(t, fieldsOf[answer](t, readText(t, "answers.jsonl")), fieldsOf[answer](t, got))

	// It can still be written to, and rolled back.
	version := strings.Fields(strings.Split(run("models list old-cnn --store store"), "\n")[1])[1]
	run("train old-cnn --recipe recipes.yaml --store store --cache= --seed 2 --force")
	rootnum(t, "", "models", "rollback", "old-cnn", "--store", "store").want(t, 0, version+"  published, in service")
}

func TestAReleasedDatasetHasTheSameRows(t *testing.T) {
	run := amongReleased(t)
	run("dataset merge dataset-0.npy dataset-1.npy --out merged.npy")
	wantSame(t, recordsOf(t, "dataset.npy"), recordsOf(t, "merged.npy"))
	run("dataset window --min 1e7 --max 2e7 --curves 100 --primes 16 --out again.parquet")
	wantSame(t, recordsOf(t, "dataset.parquet"), recordsOf(t, "again.parquet"))
	wantSame(t, readText(t, "dataset.parquet.json"), readText(t, "again.parquet.json"))
	got := run("evaluate old-root --file dataset.parquet --store store --format jsonl")
	wantSame(t, fieldsOf[score](t, readText(t, "dataset.scores.json")), fieldsOf[score](t, got))
}

func TestAReleasedGenus2TableHasTheSameRows(t *testing.T) {
	run := amongReleased(t)
	got := run("evaluate old-rank --file genus2.parquet --max-prime 500 --store store --format jsonl")
	wantSame(t, fieldsOf[score](t, readText(t, "genus2.scores.json")), fieldsOf[score](t, got))

	run("dataset genus2 --from genus2.parquet --generations 1 --out copy.parquet")
	stored, err := genus2table.ReadFile("copy.parquet")
	check(t, err)
	var rows []byte
	for _, row := range stored.Rows {
		rows = fmt.Append(rows, row.F, row.H, row.Conductor, row.RootNumber, row.Rank)
		for _, factor := range row.Bad {
			rows = fmt.Appendf(rows, " %d %d", factor.Prime, factor.C)
		}
		rows = fmt.Appendf(rows, " %d %d\n", row.Key, row.Generation)
	}
	wantSame(t, readText(t, "genus2.rows.txt"), strings.NewReplacer("[", "", "]", "").Replace(string(rows)))
	wantSame(t, [2]int{1, 10}, [2]int{stored.Generations, stored.Blocks})
}

func TestAReleasedJournalGivesTheSameRecipeAndCanBeResumed(t *testing.T) {
	const search = "search old-search --recipe recipes.yaml --journal journal --cache="
	recipeIn := func(path string) configs.Recipe {
		book, _, err := configs.ReadRecipes(path)
		check(t, err)
		recipe, err := book.Get("old-search")
		check(t, err)
		recipe.Data = ""
		return recipe
	}
	run := amongReleased(t)
	check(t, os.WriteFile("again.yaml", []byte(run(search)), 0o666))
	wantSame(t, recipeIn("best.yaml"), recipeIn("again.yaml"))

	type trial struct{ Point map[string]float64 }
	const last = "journal/trial-0003.json"
	want := fieldsOf[trial](t, readText(t, last))
	check(t, os.Remove(last))
	run(search)
	wantSame(t, want, fieldsOf[trial](t, readText(t, last)))
}

func TestReleasedShardsStillMerge(t *testing.T) {
	run := amongReleased(t)
	for _, format := range []string{"csv", "jsonl", "npy"} {
		wantSame(t, readText(t, "shards/merged."+format), run("merge shards/%d."+format+" --shards 2"))
	}
	run("merge shards/%d.parquet --shards 2 --out again.parquet")
	wantSame(t, recordsOf(t, "shards/merged.parquet"), recordsOf(t, "again.parquet"))
}
