package input

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/internal/testenv"
)

// For each reference file: how many curves it holds, and its last.
// Downloads of one search share an entry.
var referenceFiles = map[string]struct {
	count int
	last  string
}{
	"cremona_allbsd":         {6, `"5077a1" [0,0,1,-7,6] N=5077 r=3`},
	"cremona_allcurves":      {6, `"5077a1" [0,0,1,-7,6] N=5077 r=3`},
	"cremona_allgens":        {6, `"20202i2" [1,0,0,-298389,54947169] N=20202 r=1`},
	"dujella_coeff":          {4, `[1,0,0,-271568164801421919805097494520335727505515190,1673523352045742769296938739782713519216640490554763586630258973092]`},
	"lmfdb_api_ec_curvedata": {6, `"5077.a1" [0,0,1,-7,6] N=5077 r=3`},
	"lmfdb_api_g2c_curves":   {6, `"743.a.743.1" [[0,0,1,0,-1],[1,1,0,1]] claim=743 N=743 w=-1 r=1`},
	"lmfdb_ec":               {6, `"5077.a1" [0,0,1,-7,6] N=5077 r=3`},
	"lmfdb_g2":               {6, `"743.a.743.1" [[0,0,1,0,-1],[1,1,0,1]] claim=743 N=743 r=1`},
	"lmfdb_old_2020_g2":      {6, `"295.a.295.2" [[-608,389,22,-40,0,1],[1,1,1]]`},
	"lmfdb_old_2022_ec":      {5, `"279616.i2" [0,0,0,-100396,11684400]`},
	"printed_forms":          {11, `[[-1,1,-1],[1,0,0,1]]`},
	"stein_watkins":          {3, `[0,-1,1,-7820,-263580] N=11 r=0`},
	"sutherland_curves_only": {6, `[[0,0,-1],[1,0,0,1]]`},
	"sutherland_gce_9col":    {6, `[[1,20,128,264,32,1],[0,1]] claim=7275 N=7275 w=-1`},
	"sutherland_ucd_14col":   {6, `[[0,0,0,0,-1],[1,0,0,1]] claim=295 N=295 w=1`},
}

func TestReferenceFormats(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Reference(t, "formats"), "*"))
	seen := map[string][]string{}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		got, want := describeFile(t, path), referenceFiles[name]
		if len(got) != want.count || got[len(got)-1] != want.last || strings.Contains(strings.Join(got, ""), "@") {
			t.Errorf("%s gave\n%s", path, strings.Join(got, "\n"))
		}
		if other, ok := seen[name]; ok && !cmp.Equal(got, other) {
			t.Errorf("%s differs from the same download in another language: %s", path, cmp.Diff(other, got))
		}
		seen[name] = got
	}
}

// A curve that was misread would not have the conductor that its file states.
func TestReferenceConductors(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Reference(t, "formats"), "*"))
	var script strings.Builder
	count := 0
	for _, path := range paths {
		for _, row := range fileRows(t, path) {
			curve, _ := notation.Parse(row.Curve)
			conductor := fmt.Sprint(row.Known.Conductor)
			if row.Known.Conductor == nil {
				if conductor, _, _ = strings.Cut(strings.Trim(string(row.ID), `"`), "."); conductor == "" {
					continue
				}
			}
			if count++; curve.Elliptic != nil {
				fmt.Fprintf(&script, "print(ellglobalred(ellinit(%v))[1]==%s)\n", curve.Elliptic, conductor)
			} else {
				// PARI does not find the power of 2 in genus 2.
				fmt.Fprintf(&script, "N=genus2red(apply(Polrev,%v))[1]/%s;print(N==2^valuation(N,2))\n", curve.Genus2, conductor)
			}
		}
	}
	if got := strings.Join(testenv.GP(t, script.String()), ""); count < 100 || got != strings.Repeat("1", count) {
		t.Errorf("%d conductors agree as %s", count, got)
	}
}

func TestReferencePrintedForms(t *testing.T) {
	rational, _ := notation.Parse("[-5482707841/48,-244634179112639/864]")
	const wrapped = "[0,0,0,-6116626690992,5822588213063936640]"
	want := []string{e37, e389, "[0,0,0,-1137195,489565862]", rational.Elliptic.String(), "[0,0,1,-23737,960366]", wrapped, wrapped,
		"[1,0,0,-15745932530829089880,24028219957095969426339278400]", g249, g249, "[[-1,1,-1],[1,0,0,1]]"}
	if diff := cmp.Diff(want, describeFile(t, testenv.Reference(t, "formats/printed_forms.txt"))); diff != "" {
		t.Error(diff)
	}
}

func TestReferenceTables(t *testing.T) {
	for name, want := range map[string]int{
		"high_rank.tsv": 1198, "hard_curves.tsv": 6, "genus2/lmfdb_curves.tsv": 66158,
		"genus2/ucd_100000_lmfdb.txt": 2597, "genus2/gce_delta_input.txt": 794,
	} {
		if want > testenv.Size(10_000, want) {
			continue
		}
		rows := fileRows(t, testenv.Reference(t, name))
		if len(rows) != want || rows[0].Known.Rank == nil && rows[0].Known.RootNumber == 0 {
			t.Errorf("%s has %d rows, and the first knows %+v", name, len(rows), rows[0].Known)
		}
	}
}

// fileRows reads a file whose every row must be a curve.
func fileRows(t *testing.T, path string) (rows []Row) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	for row, err := range Read(file) {
		if _, parseErr := notation.Parse(row.Curve); err != nil || row.Err != nil || parseErr != nil {
			t.Fatalf("%s:%d: %v, %v, %v", path, row.Line, err, row.Err, parseErr)
		}
		rows = append(rows, row)
	}
	return rows
}
