package cremona_test

import (
	"bytes"
	"os"
	"testing"
	"testing/fstest"

	"github.com/rootnum/rootnum/arith/cremona"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/internal/testenv"
)

// The sizes of the datasets in "Predicting root numbers with neural networks".
func TestCountsOfClassesWithoutCM(t *testing.T) {
	count := func(lo, hi int) (total int, byRank [4]int) {
		for _, c := range cremona.Classes(hi) {
			if c.Conductor > lo && !c.CM {
				total++
				byRank[c.Rank]++
			}
		}
		return total, byRank
	}
	if total, byRank := count(0, 1<<14); total != 65_126 || byRank != [4]int{27_227, 33_787, 4_107, 5} {
		t.Errorf("N <= 2^14: %d classes, by rank %v", total, byRank)
	}
	if total, byRank := count(0, 1<<15/3); total != 41_844 || byRank != [4]int{17_927, 21_667, 2_249, 1} {
		t.Errorf("3N <= 2^15: %d classes, by rank %v", total, byRank)
	}
	for lo, want := range map[int]int{1 << 14: 72_130, 1 << 15: 145_071} {
		if total, _ := count(lo, 2*lo); total != want {
			t.Errorf("(%d, %d]: %d classes, want %d", lo, 2*lo, total, want)
		}
	}
}

// checkClass holds each curve's computed invariants to the table's.
func checkClass(t *testing.T, class cremona.Class) {
	for i, c := range class.Curves() {
		g, err := c.Global(t.Context(), nil, integer.DefaultBudget)
		if err != nil {
			t.Fatalf("%s%d: %v", class.Label(), i+1, err)
		}
		if g.Conductor.Int64() != int64(class.Conductor) || g.RootNumber != class.RootNumber() || g.Minimal != c || class.CM != (c.CM() != 0) {
			t.Fatalf("%s%d of rank %d: conductor %v, root number %d, minimal model %v, CM %d",
				class.Label(), i+1, class.Rank, g.Conductor, g.RootNumber, g.Minimal, c.CM())
		}
	}
}

func TestEmbeddedConductorsAndRootNumbers(t *testing.T) {
	for i, class := range cremona.Classes(cremona.MaxConductor) {
		if i%8 == 0 {
			checkClass(t, class)
		}
	}
}

func needElldata(t *testing.T) {
	if _, err := os.Stat(cremona.ElldataDir); err != nil {
		testenv.Missing(t, "pari-elldata")
	}
}

func TestAllOfCremonasTables(t *testing.T) {
	stride := testenv.Long(t, 100, 1)
	needElldata(t)
	classes, curves := 0, 0
	for class, err := range cremona.ReadElldata(os.DirFS(cremona.ElldataDir), 499_999) {
		if err != nil {
			t.Fatal(err)
		}
		if classes%stride == 0 {
			checkClass(t, class)
		}
		classes, curves = classes+1, curves+class.Size
	}
	if classes != 2_164_260 {
		t.Errorf("read %d classes, want 2,164,260", classes)
	}
	t.Logf("%d classes and %d curves, of which one class in %d was checked", classes, curves, stride)
}

func TestTableIsCurrent(t *testing.T) {
	if testing.Short() {
		t.Skip("reads 66 files")
	}
	needElldata(t)
	built, err := cremona.Build(os.DirFS(cremona.ElldataDir))
	if err != nil {
		t.Fatal(err)
	}
	if stored, err := os.ReadFile("curves.bin"); err != nil || !bytes.Equal(built, stored) {
		t.Errorf("curves.bin is not what go generate makes (%v)", err)
	}
}

func TestOfConductorMatchesClasses(t *testing.T) {
	counts := map[int]int{}
	for _, c := range cremona.Classes(1 << 30) {
		counts[c.Conductor]++
	}
	for _, n := range []int{-1, 0, 1, 11, 63, 64, 65, 127, 128, 5077, 65535, 65536, 65537} {
		if got := cremona.OfConductor(n); len(got) != counts[n] || len(got) > 0 && got[0].Conductor != n {
			t.Errorf("OfConductor(%d) has %d classes, want %d", n, len(got), counts[n])
		}
	}
}

func TestReadElldataRefusesDamage(t *testing.T) {
	for name, text := range map[string]string{
		"empty":          "",
		"cut short":      `[[11,["11a1",[0,-1,1,-10,-20],[`,
		"four numbers":   `[[11,["11a1",[0,-1,1,-10],[]]]]`,
		"not a number":   `[[11,["11a1",[0,-1,1,-10,x],[]]]]`,
		"singular":       `[[11,["11a1",[0,0,0,0,0],[]]]]`,
		"not reduced":    `[[11,["11a1",[0,5,1,-10,-20],[]]]]`,
		"no first curve": `[[11,["11a2",[0,-1,1,-10,-20],[]]]]`,
		"a gap":          `[[11,["11a1",[0,-1,1,-10,-20],[]],["11a3",[0,-1,1,0,0],[]]]]`,
	} {
		for class, err := range cremona.ReadElldata(fstest.MapFS{"ell0": {Data: []byte(text)}}, 999) {
			if err == nil {
				t.Errorf("%s: read %s", name, class.Label())
			}
		}
	}
	if _, err := cremona.Build(fstest.MapFS{}); err == nil {
		t.Error("built a table from an empty directory")
	}
}
