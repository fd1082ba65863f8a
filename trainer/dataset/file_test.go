package dataset

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/engine/table"
	"github.com/rootnum/rootnum/internal/testenv"
)

func exportOf(t *testing.T, set Set, traces feature.Kind) Export {
	t.Helper()
	curves, err := set.Sample(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return CurveFile{Set: set, Traces: traces}.Export(curves)
}

func saveShard(t *testing.T, export Export, format table.Format, shard, shards int) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "rows")
	if err := export.Save(t.Context(), path, format, shard, shards, func(int) {}); err != nil {
		t.Fatal(err)
	}
	return path
}

func sameFiles(t *testing.T, a, b string) bool {
	first, err := os.ReadFile(a)
	if err != nil {
		t.Fatal(err)
	}
	second, err := os.ReadFile(b)
	return err == nil && bytes.Equal(first, second)
}

func TestShardsMergeToASingleRun(t *testing.T) {
	bins, err := Band{Degree: 3, Max: 300}.Export(8)
	if err != nil {
		t.Fatal(err)
	}
	curves := exportOf(t, Set{Sampler: PaperSampler, Window: windowOf(t, "1e9", "1.1e9"), Curves: exportRows + 76, Primes: 30}, feature.Prefix)
	huge := exportOf(t, Set{Sampler: PaperSampler, Window: windowOf(t, "1e20", "2e20"), Curves: 7, Primes: 30}, feature.Prefix)
	for _, format := range []table.Format{table.NPY, table.Parquet} {
		for _, export := range []Export{bins, curves, huge} {
			whole, merged := saveShard(t, export, format, 0, 1), filepath.Join(t.TempDir(), "merged")
			shards := []string{saveShard(t, export, format, 2, 3), saveShard(t, export, format, 0, 3), saveShard(t, export, format, 1, 3)}
			if err := Merge(t.Context(), merged, format, shards); err != nil {
				t.Fatal(err)
			}
			if !sameFiles(t, whole, merged) || !sameFiles(t, ManifestPath(whole), ManifestPath(merged)) {
				t.Errorf("%s of %d rows: the merged file is not that of a single run", format, export.rows)
			}
		}
	}
}

func TestMergeRefusesWhatIsNotOneWholeRun(t *testing.T) {
	set := Set{Sampler: PaperSampler, Window: windowOf(t, "1e6", "1e7"), Curves: 9, Primes: 5}
	export := exportOf(t, set, feature.Prefix)
	first, second, unfinished, cut := saveShard(t, export, table.NPY, 0, 2), saveShard(t, export, table.NPY, 1, 2), saveShard(t, export, table.NPY, 1, 2), saveShard(t, export, table.NPY, 1, 2)
	set.Seed++
	foreign := saveShard(t, exportOf(t, set, feature.Prefix), table.NPY, 1, 2)
	if os.Remove(ManifestPath(unfinished)) != nil || os.Truncate(cut, 400) != nil {
		t.Fatal("could not spoil the shards")
	}
	for complaint, shards := range map[string][]string{
		"shard 1/2 is missing": {first}, "both shard 1/2": {first, second, second}, "not shards of one run": {first, foreign},
		"not a finished": {first, unfinished}, cut: {first, cut},
	} {
		merged := filepath.Join(t.TempDir(), "merged")
		err := Merge(t.Context(), merged, table.NPY, shards)
		if _, statErr := os.Stat(merged); err == nil || !strings.Contains(err.Error(), complaint) || statErr == nil {
			t.Errorf("got %v, want %q and no file", err, complaint)
		}
	}
}

// checkFileWithPARI recomputes about count of a file's rows from their a-invariants.
func checkFileWithPARI(t *testing.T, set Set, traces feature.Kind, count int) {
	start := map[feature.Kind]string{feature.Prefix: "2", feature.Window: "ceil(N/25)"}[traces]
	var script strings.Builder
	var want []string
	err := withRecords(saveShard(t, exportOf(t, set, traces), table.NPY, 0, 1), func(records *table.Records) error {
		row := 0
		for record, err := range records.All() {
			if err != nil {
				return err
			}
			if row++; row%(set.Curves/count) == 0 {
				fmt.Fprintf(&script, "E=ellinit([%d,%d,%d,%d,%d]);", record.Scalars[:5]...)
				fmt.Fprintf(&script, "N=ellglobalred(E)[1];L=List();forprime(p=%s,oo,listput(L,ellap(E,p));if(#L==%d,break));print(N,\" \",ellrootno(E),\" \",Vec(L))\n", start, set.Primes)
				want = append(want, fmt.Sprintf("%v %v %s", record.Scalars[5], record.Scalars[6], strings.ReplaceAll(fmt.Sprint(record.Ints), " ", ", ")))
			}
		}
		return nil
	})
	if err != nil || len(want) < count || !slices.Equal(testenv.GP(t, script.String()), want) {
		t.Errorf("%+v, %s: %d rows do not all agree with PARI (%v)", set, traces, len(want), err)
	}
}

func TestFilesAgreeWithPARI(t *testing.T) {
	for _, traces := range []feature.Kind{feature.Prefix, feature.Window} {
		checkFileWithPARI(t, Set{Sampler: PaperSampler, Window: windowOf(t, "1e15", "1.1e15"), Curves: 4, Primes: 40}, traces, 4)
	}
}

func TestPaperSetsAgreeWithPARI(t *testing.T) {
	for _, set := range testenv.Long(t, PaperSets()[3:4], PaperSets()) {
		t.Run(set.Name, func(t *testing.T) { checkFileWithPARI(t, set, feature.Prefix, 25) })
	}
}
