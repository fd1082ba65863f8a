package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const legendre = "y^2 = x(x-1)(x-t)"

func TestFibresCarryTheirTInEveryFormat(t *testing.T) {
	fibres := []string{"--family", legendre, "--t=-6/16,0..2"}
	for command, want := range map[string][]string{
		"predict":                             {"t = -3/8", "t = 2 ", " 32 "},
		"predict --format csv":                {",t,", ",,-3/8,", ",32,", ",2"},
		"predict --format jsonl":              {`"t":"-3/8"`, `"curve":"[0,-3,0,2,0]","t":"2"`},
		"traces --max-prime 5":                {`"t":"-3/8"`, `"t":"2"`, "[0,0,-2]"},
		"traces --max-prime 5 --format csv":   {"error,t,a_2", ",-3/8,", ",2,0,0,-2"},
		"traces --max-prime 5 --format npy":   {"('t', '|S5')", "-3/8\x00", "2\x00"},
		"features --bins 2 --format csv":      {"error,t,bin_1", ",-3/8,", ",2,"},
		"score --max-prime 50 --format jsonl": {`"t":"-3/8"`, `"t":"2"`},
	} {
		got := rootnum(t, "", append(strings.Fields(command), fibres...)...).want(t, 0, want...)
		if !strings.Contains(got.stderr, "count=2") {
			t.Errorf("%s does not count two singular fibres: %s", command, got.stderr)
		}
	}
	rootnum(t, "", append(fibres, "plot", "--max-prime", "50", "--out", filepath.Join(t.TempDir(), "plot.svg"))...).want(t, 0)
}

func TestFamiliesInFiles(t *testing.T) {
	const object = "{\r\n \"family\": \"y^2 = x^3 + t*x + 1\",\r\n \"sections\": [\"0\", [0, -1]]\r\n}\r\n"
	rootnum(t, "", "traces", "--max-prime", "3", "--t", "3/8", "--family", "@"+writeTemp(t, "f.json", "\ufeff"+object)).want(t, 0, `"[0,0,0,3/8,1]"`)
	rootnum(t, "", "traces", "--max-prime", "11", "--t", "1", "--family", "[x^2+t*x, x^3+1]").want(t, 0, "[-2,-2,0,-1,1]")
	// A line that names one fibre is answered or refused, and never skipped.
	lines := fmt.Sprintf("{\"family\": %q, \"t\": \"1..2\"}\n{\"family\": %q, \"t\": 0}\n", legendre, legendre)
	got := rootnum(t, lines, "traces", "--max-prime", "3", "--file", "-").want(t, statusBadRows, `"t":"2"`, `"t":"0","line":2`, "singular_curve")
	if strings.Count(got.stdout, "\n") != 2 {
		t.Error(got.stdout)
	}
}

func TestSectionsAreKnownPoints(t *testing.T) {
	// The fibre is too large to factor, and its points too large to find.
	family := []string{"predict", "--model", "none", "--effort", "1", "--budget-factoring", "0.001", "--format", "jsonl"}
	const equation, value = "y^2 = t(x - t^2)(x - 3t)(x + t^3 + 1) + (t^2+5)^2", "100000000000000000039/7"
	rootnum(t, "", append(family, "--family", equation, "--section", "t^2", "--section", "[3t,t^2+5]", "--t", value)...).want(t, 0, `"at_least":2`)
	request := fmt.Sprintf(`{"family": %q, "sections": ["t^2", "3t"], "t": %q}`, equation, value)
	rootnum(t, "", append(family, request)...).want(t, 0, `"at_least":2`)
}

func TestMisuseOfAFamilyIsNamed(t *testing.T) {
	for cause, args := range map[string]string{
		"needs --t":          "predict --family [t,1]",
		"go with --family":   "predict 11a1 --t 3",
		"either curves":      "predict 11a1 --family [t,1] --t 3",
		"section 1":          "predict --family [t,1] --section 1 --t 3",
		"empty":              "predict --family [t,1] --t 3..2",
		"must depend on t":   "predict --family 11a1 --t 3",
		`"section": `:        "predict --t 1 --family @" + writeTemp(t, "f.json", `{"family": "[t,1]", "section": ["0"]}`),
		"either --t":         "score --family [t,1] --t 3 --height 5",
		"either a height":    "score --family [t,1] --height 5 --denominators 1..3",
		"at least 1":         "score --family [t,1] --height -5",
		"elliptic":           "score --family [x^5+t] --height 5",
		"1 or -1":            "score --family [t,1] --height 5 --root-number 2",
		"--certify goes":     "score 11a1 --certify",
		"10^12":              "score --family [t,1] --numerators 1..10000000000000",
		"--character has no": "score --family [t,1] --height 5 --character -3",
	} {
		if got := rootnum(t, "", strings.Fields(args)...).want(t, statusUsage); !strings.Contains(got.stderr, cause) {
			t.Errorf("%s: want %q in %s", args, cause, got.stderr)
		}
	}
}

type winnerLine struct {
	T, Curve   string
	Sum        float64
	RootNumber struct{ Value int } `json:"root_number"`
}

func winnerLines(t *testing.T, o outcome) (lines []winnerLine) {
	for text := range strings.Lines(o.want(t, 0).stdout) {
		lines = append(lines, winnerLine{})
		check(t, json.Unmarshal([]byte(text), &lines[len(lines)-1]))
	}
	return lines
}

var smallSearch = strings.Fields("score --family [1-t,-t,-t,0,0] --height 60 --max-prime 300 --top 7")

func TestASearchGivesTheSumsOfScoreAndOneRootNumber(t *testing.T) {
	for _, sign := range []int{1, -1} {
		best := winnerLines(t, rootnum(t, "", append(smallSearch, "--format", "jsonl", "--certify", "--effort", "1", "--root-number", fmt.Sprint(sign))...))
		var curves strings.Builder
		for _, line := range best {
			fmt.Fprintln(&curves, line.Curve)
		}
		again := winnerLines(t, rootnum(t, curves.String(), "score", "--file", "-", "--max-prime", "300", "--format", "jsonl"))
		for i := range 7 {
			if best[i].Sum != again[i].Sum || best[i].RootNumber.Value != sign || i > 0 && best[i].Sum < best[i-1].Sum {
				t.Errorf("with root number %d, winner %d is %+v, and its sum is %v", sign, i, best[i], again[i].Sum)
			}
		}
	}
}

func TestShardsOfASearchMergeToTheBestOfTheWhole(t *testing.T) {
	for _, format := range []string{"csv", "jsonl", "parquet"} {
		pattern := filepath.Join(t.TempDir(), "best-%d."+format)
		for i := range 3 {
			rootnum(t, "", append(smallSearch, "--shard", fmt.Sprint(i, "/3"), "--out", fmt.Sprintf(pattern, i))...).want(t, 0)
		}
		whole := rootnum(t, "", append(smallSearch, "--format", format)...).want(t, 0, "merit")
		if merged := rootnum(t, "", "merge", pattern, "--shards", "3").want(t, 0); merged.stdout != whole.stdout {
			t.Errorf("%s: merged\n%s\nwhole\n%s", format, merged.stdout, whole.stdout)
		}
		rootnum(t, "", append(smallSearch, "--family", "[t,1]", "--shard", "1/3", "--out", fmt.Sprintf(pattern, 1))...).want(t, 0)
		if got := rootnum(t, "", "merge", pattern, "--shards", "3"); !strings.Contains(got.stderr, "another run") {
			t.Errorf("%s: a shard of another family gave %+v", format, got)
		}
		if files, _ := os.ReadDir(filepath.Dir(pattern)); len(files) != 6 {
			t.Errorf("beside three shards and their receipts are %v", files)
		}
	}
}
