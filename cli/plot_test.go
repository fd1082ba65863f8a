package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func wantPicture(t *testing.T, path string, texts ...string) {
	t.Helper()
	svg, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range texts {
		if !strings.Contains(string(svg), ">"+text+"<") {
			t.Errorf("%s lacks the text %q", filepath.Base(path), text)
		}
	}
}

func wantLeftOut(t *testing.T, o outcome, complaints ...string) {
	t.Helper()
	outcome{status: o.status, stdout: o.stderr}.want(t, statusBadRows, complaints...)
}

func TestPlotGroupsByDegreeAndLeavesOutBadRows(t *testing.T) {
	const curves = "11a1\n37a1\n389a1\n[0,0]\n[x^2+x, x^3+1]\n[0,0,0,401,3669]\n"
	out := filepath.Join(t.TempDir(), "plot.svg")
	wantLeftOut(t, rootnum(t, curves, "plot", "--file", "-", "--out", out), "line 4: singular", "give a --range nearer 0", "2 of 6")
	wantPicture(t, out, "degree 2: 3 L-functions", "degree 4: 1 L-function", "w = +1", "w = -1", "p / N")

	wantLeftOut(t, rootnum(t, curves, "plot", "--file", "-", "--out", out, "--by", "rank", "--max-prime", "100"), "1 of 6")
	wantPicture(t, out, "degree 2: 4 L-functions", "rank 0", "rank 1", "rank 2", "p")
}

func TestPlotTakesARankFromTheFileOrFromBounds(t *testing.T) {
	out := filepath.Join(t.TempDir(), "plot.svg")
	const curves = "A,B,rank\n200003,33000007,8\n200003,33000009,\n"
	args := []string{"plot", "-f", "-", "-o", out, "--by", "rank", "--max-prime", "50"}
	rootnum(t, curves, args...).want(t, 0)
	wantPicture(t, out, "rank ≥ 6", "degree 2: 2 L-functions")
	// The file's rank is not that of a twist.
	rootnum(t, "curve,rank\n11a1,0\n", append(args, "--twist=-47")...).want(t, 0)
	wantPicture(t, out, "rank 2")
}

func TestPlotWritesTheNumbersOfARange(t *testing.T) {
	out := filepath.Join(t.TempDir(), "plot.svg")
	// 37a1 has no prime in (3.7, 4.625], a_5 = -2 and w = -1. 389a1 has a_41 = -3, a_43 = 12, a_47 = -2 and a_53 = -6.
	args := []string{"plot", "37a1", "389a1", "-o", out, "--range=0.1..0.15", "--bins", "2", "--table", "-"}
	rootnum(t, "", args...).want(t, 0, "degree,root_number,from,to,count,mean,standard_error\n2,-1,0.1,0.125,0,,\n2,-1,0.125,0.15,1,-2,\n2,1,0.1,0.125,1,2.3333333,\n")
	rootnum(t, "", append(args, "--by", "signed")...).want(t, 0, "\n2,0.125,0.15,2,-2,4")
	rootnum(t, "", "plot", "37a1", "-o", out, "--max-prime", "3", "--table", "-").want(t, 0, "p,count,mean,standard_error\n2,-1,2,1,-2,\n2,-1,3,1,-3,\n")
	// The conductor is near 10^10.
	rootnum(t, "", "plot", "[401,3669]", "-o", out, "--range=1..1.00001", "--bins", "1", "--table", "-").want(t, 0, ",1,1.00001,1,")
}

func TestPicturesRefuseBadOptionsBeforeAnyWork(t *testing.T) {
	for _, args := range []string{
		"plot 11a1 --out a.txt", "plot 11a1 --out absent/a.svg", "plot 11a1 --by colour", "plot 11a1 --bins 0", "plot 11a1 --max-prime 99999999",
		"plot 11a1 --range 0.1", "plot 11a1 --table a.xlsx", "plot 11a1 --table absent/a.csv",
		"reproduce figures 4", "reproduce figures --format gif", "reproduce --format gif",
	} {
		rootnum(t, "", strings.Fields(args)...).want(t, statusUsage)
	}
}

func TestFigure3HasTheTrueCurves(t *testing.T) {
	dir := t.TempDir()
	rootnum(t, "", "reproduce", "figures", "3", "--out", dir).want(t, 0)
	wantPicture(t, filepath.Join(dir, "figure-3.svg"), "528b3 = [0,-1,0,-704,-6960], rank 0", "524a1 = [0,1,0,-309,1991], rank 1")
}
