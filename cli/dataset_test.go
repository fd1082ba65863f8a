package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheSamplerHasTwoNames(t *testing.T) {
	var manifests []string
	for _, flag := range []string{"--sampler", "--family"} {
		out := filepath.Join(t.TempDir(), "set.npy")
		rootnum(t, "", "dataset", "window", "--min", "1e4", "--max", "2e4", "--curves", "3", flag, "general", "--out", out).want(t, 0)
		manifest, err := os.ReadFile(out + ".json")
		check(t, err)
		manifests = append(manifests, string(manifest))
	}
	if manifests[0] != manifests[1] || !strings.Contains(manifests[0], `"general"`) {
		t.Errorf("the manifests are %q", manifests)
	}
}

func TestDatasetFilesReadBackAsLabelledCurves(t *testing.T) {
	dir := t.TempDir()
	window := []string{"dataset", "window", "--min", "1e9", "--max", "1.001e9", "--primes", "20"}
	first, second, merged := filepath.Join(dir, "0.npy"), filepath.Join(dir, "1.npy"), filepath.Join(dir, "all.parquet")
	rootnum(t, "", append(window, "--shard", "0/2", "--out", first)...).want(t, 0)
	rootnum(t, "", append(window, "--shard", "1/2", "--out", second)...).want(t, 0)
	rootnum(t, "", "dataset", "merge", second, second+".json", first, "--out", merged).want(t, 0)
	if got := rootnum(t, "", "traces", "--file", merged, "--max-prime", "3", "--format", "jsonl").want(t, 0); strings.Count(got.stdout, "\n") != 89 {
		t.Errorf("want 89 curves:\n%s", got.stdout)
	}
	if got := rootnum(t, "", append(window, "--curves", "90", "--out", first)...).want(t, statusFailed); !strings.Contains(got.stderr, "holds 89 curves") {
		t.Errorf("too few curves gave %q", got.stderr)
	}

	rootnum(t, "", "dataset", "window", "--min", "1e5", "--max", "2e5", "--curves", "3", "--murmuration", "--out", merged).want(t, 0)
	rootnum(t, "", "predict", "--file", merged, "--format", "csv").want(t, 0, "exact", "exact", "exact")
}

func TestDatasetFromAFileKeepsOneCurveOfEachClassInTheWindow(t *testing.T) {
	curves := writeTemp(t, "curves.txt", "11a1\n11a2\n11a3\n37a1\n37b1\n389a1\n")
	out := filepath.Join(t.TempDir(), "kept.parquet")
	rootnum(t, "", "dataset", "window", "--min", "11", "--max", "100", "--from", curves, "--out", out).want(t, 0)
	if manifest, err := os.ReadFile(out + ".json"); err != nil || !strings.Contains(string(manifest), `"rows": 3,`) {
		t.Errorf("%s, %v", manifest, err)
	}
}

func TestDatasetAndSearchMisuse(t *testing.T) {
	out := filepath.Join(t.TempDir(), "out")
	for cause, args := range map[string][]string{
		"--out must":         {"dataset", "paper", "high-10"},
		"no set is named":    {"dataset", "paper", "high-9", "--out", out},
		"whole number":       {"dataset", "window", "--min", "1e999999999", "--max", "2", "--out", out},
		"no conductor":       {"dataset", "window", "--min", "9", "--max", "2", "--out", out},
		"N/25":               {"dataset", "window", "--min", "1e20", "--max", "2e20", "--murmuration", "--out", out},
		"curves, not -1":     {"dataset", "window", "--min", "11", "--max", "99", "--from", "-", "--curves", "-1", "--out", out},
		"--degree":           {"dataset", "low", "--degree", "5", "--out", out},
		"large architecture": {"search", "cnn-d2-root-full-f3", "--journal", out},
		"not a large":        {"reproduce", "large", "cnn-d2-root-full-f3", "--out", out},
	} {
		if got := rootnum(t, "", args...).want(t, statusUsage); !strings.Contains(got.stderr, cause) {
			t.Errorf("%v: got %+v, want %q", args, got, cause)
		}
	}
}

const tinyLarge = `
- name: tiny-p40
  like: large-high-10
  feature: {primes: 40}
  training: {epochs: 1, batch: 32}
  large: {curves: 300, search: {trials: 2, work: 1e8}}
`

func TestSearchPrintsARecipeThatTrains(t *testing.T) {
	cache := "--cache=" + t.TempDir()
	args := []string{"search", "tiny-p40", "--recipe", writeTemp(t, "tiny.yaml", tinyLarge), "--journal", t.TempDir(), cache}
	best := rootnum(t, "", args...).want(t, 0, "name: tiny-p40")
	if again := rootnum(t, "", args...).want(t, 0, best.stdout); strings.Contains(again.stderr, "trial finished") {
		t.Errorf("a finished search ran again:\n%s", again.stderr)
	}
	rootnum(t, "", "train", "--recipe", writeTemp(t, "best.yaml", best.stdout), cache).want(t, 0, "tiny-p40", "promoted")
}

func TestReproduceLargeResumes(t *testing.T) {
	dir := t.TempDir()
	args := []string{"reproduce", "large", "--recipe", writeTemp(t, "tiny.yaml", tinyLarge), "--effort", "1", "--out", dir, "--cache", t.TempDir()}
	first := rootnum(t, "", args...).want(t, 0, "| high-10 | 40  | to 173 | 2 ")
	if again := rootnum(t, "", args...).want(t, 0, first.stdout); again.stderr != "" {
		t.Errorf("a finished cell ran again:\n%s", again.stderr)
	}
	if _, err := os.Stat(filepath.Join(dir, "figure13.png")); err != nil {
		t.Error(err)
	}
}
