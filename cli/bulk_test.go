package cli

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func manyCurves(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "[0,0,1,%d,%d]\n", i%9-4, i/9)
	}
	return text.String()
}

func TestPredictFormats(t *testing.T) {
	rootnum(t, "", "predict", "[0,0,1,-1,0]").want(t, 0, "37", "-1 exact", "1 numerical", "cnn-d2-root")
	rootnum(t, "", "predict", "389a1", "--format", "jsonl").want(t, 0, `"conductor":"389"`, `"rank":{"value":2,"basis":"numerical"`)
	rootnum(t, "", "predict", "37a1", "--character", "-3", "--format", "csv").want(t, 0, "root_number_basis", `,37a1,-3,3,111,"[0,0,1,-1,0]",-1,exact,,1,numerical,`)
}

func TestABadRowIsReportedAndTheRestGoOn(t *testing.T) {
	input := "id,ainvs\n=1+1,\"[0,0,1,-1,0]\"\ncusp,\"[0,0]\"\nlast,\"[0,1,1,-2,0]\"\n"
	out := filepath.Join(t.TempDir(), "answers.csv")
	got := rootnum(t, input, "predict", "--file", "-", "--out", out).want(t, statusBadRows)
	text, _ := os.ReadFile(out)
	outcome{stdout: string(text)}.want(t, 0, "\n'=1+1,", ",37,", "\ncusp,", "line 3: singular_curve", "\nlast,", ",389,")
	if !strings.Contains(got.stderr, "line 3: singular") {
		t.Errorf("standard error has %q", got.stderr)
	}
}

func TestAFailedRunLeavesTheOldOutput(t *testing.T) {
	out := writeTemp(t, "answers.jsonl", "old")
	rootnum(t, "", "predict", "--file", out+".missing", "--out", out).want(t, statusFailed)
	if text, _ := os.ReadFile(out); string(text) != "old" {
		t.Errorf("the file now holds %q", text)
	}
}

func TestTracesAndFeatures(t *testing.T) {
	rootnum(t, "", "traces", "37a1", "--min-prime", "5", "--max-prime", "13").want(t, 0, `"ap":[-2,-1,-5,-2]`)
	rootnum(t, `{"curve": "37a1", "max_prime": 3}`, "traces", "--file", "-").want(t, 0, `"ap":[-2,-3]`)
	rootnum(t, "", "traces", "37a1", "--max-prime", "5", "--format", "csv").want(t, 0, "a_2,a_3,a_5\n", "-2,-3,-2\n")
	rootnum(t, `{"curve": "37a1", "max_prime": 3}`, "traces", "--file", "-", "--max-prime", "5", "--format", "csv").want(t, statusBadRows, "own options")
	rootnum(t, "", "traces", "37a1", "[0,0]", "--max-prime", "2", "--format", "npy").want(t, statusBadRows, "(2, 1)", "\xfe\xff\xff\xff\x00\x00\x00\x80")
	rootnum(t, "", "features", "11a1", "--bins", "5").want(t, 0, `"full":[-2,-1,1,-2,1],"partial":[1]`)
	rootnum(t, "", "features", `{"id": "[,]", "curve": "11a1", "bins": 4}`).want(t, 0, `{"id":"[,]",`, `"full":[-2,0,-2,1],"partial":[]}`)
	rootnum(t, "", "features", "11a1", "--bins", "2", "--format", "csv").want(t, 0, "bin_1,bin_2\n", "-0.6666667,-0.5\n")
}

func TestFeaturesOfAModel(t *testing.T) {
	rootnum(t, "", "features", "11a1", "--model", "nagao-d2-rank").want(t, 0, `"conductor":"11","model":"nagao-d2-rank"`, `"features":[0.`)
	rootnum(t, "", "features", "11a1", "--model", "cnn-d2-root-partial-f1", "--format", "csv").want(t, 0, "feature_1,", ",feature_60\n")
	rootnum(t, "", "features", "389a1", "[x^2+x, x^3+1]", "--model", "interval-rank", "--format", "npy").want(t, statusBadRows, "(2, 25)")
	rootnum(t, "", "features", "389a1", "--model", "interval-rank", "--format", "parquet").want(t, 0, "PAR1", "features")
	rootnum(t, `{"curve": "37a1", "models": ["nagao-d2-rank"]}`, "features", "--file", "-", "--format", "csv").want(t, statusBadRows, "own options")
	rootnum(t, "", "features", "11a1", "--model", "gru-*").want(t, statusUsage)
}

func TestEvaluateScoresOnlyTheOpenIntervals(t *testing.T) {
	const file = "curve,rank\n11a1,0\n\"[0,0,0,-173700435^2,0]\",0\n\"[0,0,0,-16904443,0]\",2\n"
	rootnum(t, file, "evaluate", "interval-rank", "--file", "-", "--effort", "5", "--format", "jsonl").want(t, 0, `"rows":2,"accuracy":1,`, `"skipped":1`)
}

func TestTopIsTheHeadOfTheWholeRanking(t *testing.T) {
	for sum, direction := range map[string]float64{"s0": -1, "mestre": 1} {
		rows := func(args ...string) [][]string {
			got := rootnum(t, manyCurves(300), append([]string{"score", "--file", "-", "--max-prime", "500", "--format", "csv", "--sum", sum}, args...)...).want(t, 0)
			rows, err := csv.NewReader(strings.NewReader(got.stdout)).ReadAll()
			if err != nil {
				t.Fatal(err)
			}
			return rows[1:]
		}
		merit := func(row []string) float64 {
			value, _ := strconv.ParseFloat(row[0], 64)
			return direction * value
		}
		all := rows()
		slices.SortStableFunc(all, func(a, b []string) int { return cmp.Compare(merit(b), merit(a)) })
		if top := rows("--top", "7"); len(all) != 300 || !slices.EqualFunc(top, all[:7], slices.Equal) {
			t.Errorf("%s: got %v, want %v", sum, top, all[:7])
		}
	}
	rootnum(t, "", "score", "11a1", "5077a1", "389a1", "--top", "1").want(t, 0, "5077a1")
}

func TestShardsMergeToTheSingleRun(t *testing.T) {
	input := writeTemp(t, "curves.txt", manyCurves(29))
	for format, args := range map[string][]string{
		"jsonl":   {"predict"},
		"csv":     {"predict"},
		"npy":     {"traces", "--max-prime", "50"},
		"parquet": {"traces", "--max-prime", "50"},
	} {
		args = append(args, "--file", input, "--format", format)
		pattern := filepath.Join(t.TempDir(), "part-%d."+format)
		for i := range 11 {
			rootnum(t, "", append(args, "--shard", fmt.Sprintf("%d/11", i), "--out", fmt.Sprintf(pattern, i))...).want(t, 0)
		}
		if merged := rootnum(t, "", "merge", pattern, "--shards", "11").want(t, 0); merged.stdout != rootnum(t, "", args...).stdout {
			t.Errorf("%s: the merged shards differ from a single run", format)
		}
		rootnum(t, "", "merge", pattern, "--shards", "10").want(t, statusFailed)
		if err := os.Rename(fmt.Sprintf(pattern, 10), fmt.Sprintf(pattern, 0)); err != nil {
			t.Fatal(err)
		}
		rootnum(t, "", "merge", pattern, "--shards", "10").want(t, statusFailed)
	}
}
