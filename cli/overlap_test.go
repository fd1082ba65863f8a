package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/engine/table"
)

func TestNoOutputReplacesAnInput(t *testing.T) {
	t.Setenv("ROOTNUM_STORE", t.TempDir())
	t.Chdir(t.TempDir())
	const text = "37a1\n"
	for _, name := range []string{"c", "c.svg", "c.npy.json", "part-0.csv"} {
		check(t, os.WriteFile(name, []byte(text), 0o666))
	}
	check(t, os.Symlink("c", "link"))
	check(t, os.WriteFile("recipe", []byte("- {name: nagao-d2-rank, data: c}"), 0o666))
	check(t, os.WriteFile("settings", nil, 0o666))
	for _, line := range []string{
		"predict -f c -o ./c", "predict -f - -o c <", "traces -f link -o c --max-prime 5", "score -f c >>", "features -f - >> <",
		"plot -f c.svg -o c.svg", "predict 37a1 --config settings -o settings",
		"train nagao-d2-rank --data c --report c", "train nagao-d2-rank --data - --report link <",
		"train --recipe recipe --report recipe", "train --recipe recipe --report c", "evaluate nagao-d2-rank --data c >>",
		"merge part-%d.csv --shards 1 -o part-0.csv", "dataset merge c -o c", "dataset genus2 merge c --out c",
		"dataset genus2 --from c --out link", "dataset window --min 1 --max 99 --primes 9 --from c.npy.json -o c.npy",
	} {
		var stderr bytes.Buffer
		in, out := os.Stdin, os.Stdout
		file, err := os.OpenFile("c", os.O_RDWR|os.O_APPEND, 0)
		check(t, err)
		args, redirected := strings.CutSuffix(line, " <")
		if redirected {
			in = file
		}
		if args, redirected = strings.CutSuffix(args, " >>"); redirected {
			out = file
		}
		status := new(app).run(t.Context(), strings.Fields(args), in, out, &stderr)
		if kept, _ := os.ReadFile("c"); status != statusUsage || !strings.Contains(stderr.String(), "replace the input") || string(kept) != text {
			t.Errorf("%s: status %d, %s", line, status, &stderr)
		}
		check(t, file.Close())
	}
}

func TestAFileHoldsTheFormatThatItsNamePromises(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, line := range []string{
		"predict 37a1 -o x.json", "predict 37a1 -o x.TSV", "predict 37a1 -o x.npy", "predict 37a1 -o x.csv.gz", "score 37a1 -o x.npy",
		"features 37a1 -o x.xlsx", "dataset low -o x.csv", "dataset genus2 --out x.csv",
		"merge %d.csv --shards 1 -o x.tsv", "train nagao-d2-rank --report x.csv", "reproduce murmurations -o x.svg",
	} {
		if got := rootnum(t, "", strings.Fields(line)...).want(t, statusUsage); !strings.Contains(got.stderr, "promises") {
			t.Errorf("%s: %s", line, got.stderr)
		}
	}
	rootnum(t, "", "dataset", "low", "-o", os.DevNull).want(t, statusUsage)
	if written, _ := filepath.Glob("*"); written != nil {
		t.Errorf("wrote %v", written)
	}
	rootnum(t, "", "predict", "37a1", "-o", "x.txt").want(t, 0)
	rootnum(t, "", "predict", "37a1", "-o", "x.json", "--format", "jsonl").want(t, 0)

	curves := []string{"predict", "37a1", "[0,0]", "389a1"}
	rootnum(t, "", append(curves, "-o", "x.parquet")...).want(t, statusBadRows)
	stored, err := os.ReadFile("x.parquet")
	check(t, err)
	records, err := table.OpenRecords(bytes.NewReader(stored), int64(len(stored)))
	check(t, err)
	var asCSV strings.Builder
	writer, err := table.NewWriter(&asCSV, table.CSV, records.Schema)
	check(t, err)
	for record, err := range records.All() {
		check(t, err)
		check(t, writer.Write(record))
	}
	check(t, writer.Close())
	if want := rootnum(t, "", append(curves, "--format", "csv")...).stdout; asCSV.String() != want {
		t.Errorf("the Parquet holds\n%s\nand the CSV\n%s", &asCSV, want)
	}
}
