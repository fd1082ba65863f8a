package cremona_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith/cremona"
	"github.com/rootnum/rootnum/internal/testenv"
)

func TestLookup(t *testing.T) {
	for label, want := range map[string]string{
		"11a1": "[0,-1,1,-10,-20]", "11a3": "[0,-1,1,0,0]", "11a": "[0,-1,1,-10,-20]", "11.a": "[0,-1,1,-10,-20]",
		"11.a2": "[0,-1,1,-10,-20]", "11.a3": "[0,-1,1,0,0]", "14.a6": "[1,0,1,4,-6]", "27.a3": "[0,0,1,0,-7]",
		"389a1": "[0,1,1,-2,0]", "389.a1": "[0,1,1,-2,0]", "5077.a1": "[0,0,1,-7,6]",
	} {
		if entry, err := cremona.Lookup(label); err != nil || entry.Curve.String() != want {
			t.Errorf("%s: got %v, %v; want %s", label, entry.Curve, err, want)
		}
	}
}

// These pairs are from the published concordance of the two systems.
func TestLMFDBLabelsGiveCremonas(t *testing.T) {
	for label, want := range map[string]string{
		"90.c7": "90c3", "990.h3": "990j1", "10011.a1": "10011f1", "10032.m4": "10032o2", "10050.bf1": "10050bm1",
		"10050.bk2": "10050bf4", "10065.f3": "10065l8", "10080.a1": "10080bo1", "10080.cf2": "10080g2", "10112.d1": "10112x1",
	} {
		if entry, err := cremona.Lookup(label); err != nil || entry.Label() != want {
			t.Errorf("%s: got %s, %v; want %s", label, entry.Label(), err, want)
		}
	}
}

func TestLabelsThatNameNothing(t *testing.T) {
	malformed := []string{"", "11", "11.", "a1", "11A1", "011a1", "11a01", "11a0", "11aa1", "11a1 ", "11..a1", "11.a.1", "-11a1", "11a1b", "249.a.249.1"}
	for _, label := range append(malformed, "1a1", "12a1", "11b1", "11.b", "11a4", "11.a4", "65537a1", "234446.a1",
		strings.Repeat("9", 40)+"a1", "11"+strings.Repeat("z", 40), "11a"+strings.Repeat("9", 40)) {
		entry, err := cremona.Lookup(label)
		if !errors.Is(err, cremona.ErrUnknownLabel) || strings.Contains(err.Error(), "labels look like") != slices.Contains(malformed, label) {
			t.Errorf("%q: got %v, %v", label, entry.Curve, err)
		}
	}
}

// These conductors have historical letters, letters past z, and the most classes.
var labelledConductors = []int{56, 57, 114, 162, 210, 446, 990, 1728, 14400, 65520}

func TestCremonaLabelsAgainstPARI(t *testing.T) {
	needElldata(t)
	var script strings.Builder
	for _, n := range labelledConductors {
		fmt.Fprintf(&script, "if(iferr(#ellsearch(11), e, 0), foreach(ellsearch(%d), e, print(e[1], \" \", e[2], \" \", #e[3])))\n", n)
	}
	lines := testenv.GP(t, script.String())
	if len(lines) == 1 {
		testenv.Missing(t, "elldata for this gp")
	}
	for _, line := range lines {
		want := strings.Fields(strings.ReplaceAll(line, ", ", ","))
		entry, err := cremona.Lookup(want[0])
		if err != nil || !slices.Equal(want, []string{entry.Label(), entry.Curve.String(), fmt.Sprint(entry.Class.Rank)}) {
			t.Fatalf("%s: got %v, %v", line, entry.Curve, err)
		}
	}
}

// The LMFDB orders classes by their q-expansions, which PARI computes here.
func TestLMFDBLettersAgainstPARI(t *testing.T) {
	var script strings.Builder
	var got []string
	for _, n := range labelledConductors[:9] {
		var curves []string
		for _, class := range cremona.OfConductor(n) {
			entry, err := cremona.Lookup(fmt.Sprint(n, ".", class.Letter()))
			if err != nil {
				t.Fatal(err)
			}
			curves, got = append(curves, class.Curve().String()), append(got, fmt.Sprint(entry.Class.Index+1))
		}
		fmt.Fprintf(&script, "foreach(Vec(vecsort([ellan(ellinit(a), 500) | a <- [%s]], lex, 1)), i, print(i))\n", strings.Join(curves, ","))
	}
	if want := testenv.GP(t, script.String()); !slices.Equal(got, want) {
		t.Errorf("got the order %v, want %v", got, want)
	}
}

func BenchmarkLookup(b *testing.B) {
	for _, label := range []string{"389a1", "389.a1", "57600ba1", "57600.ba1"} {
		b.Run(label, func(b *testing.B) {
			for b.Loop() {
				if _, err := cremona.Lookup(label); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
