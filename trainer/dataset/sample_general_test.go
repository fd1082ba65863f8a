package dataset

import (
	"errors"
	"fmt"
	"testing"

	"github.com/rootnum/rootnum/arith/cremona"
	"github.com/rootnum/rootnum/arith/integer"
)

func TestGeneralCurvesAgreeWithPARI(t *testing.T) {
	for _, ends := range [][2]string{{"5000", "5400"}, {"99999000", "1e8"}, {"99999980000", "1e11"}} {
		w := windowOf(t, ends[0], ends[1])
		curves, err := SampleGeneral(t.Context(), w, 100, 1)
		if err != nil || len(curves) != 100 {
			t.Fatalf("%v: %d curves, %v", w, len(curves), err)
		}
		checkWithPARI(t, w, curves)
	}
}

// Where the tables are complete, the search must meet every curve that it covers.
func TestGeneralSearchMissesNothingInCremonasTables(t *testing.T) {
	const low, high, maxIndex = 20000, 20500, 12
	found, covered := map[string]bool{}, 0
	for _, k := range indices() {
		if k.value <= maxIndex {
			for _, a := range k.models(t.Context(), low, high) {
				found[fmt.Sprint(a)] = true
			}
		}
	}
	for _, class := range cremona.Classes(high) {
		curve := class.Curve()
		c4, _ := curve.C4().Float64()
		discriminant, _ := curve.Discriminant().Float64()
		size := max(discriminant, -discriminant)
		if class.Conductor < low || size > maxIndex*float64(class.Conductor) || c4*c4*c4 > heightRatio*heightRatio*heightRatio*1728*size {
			continue
		}
		if covered++; !found[fmt.Sprint(curve.AInvariants())] {
			t.Errorf("%s was missed", class.Label())
		}
	}
	if covered < 100 {
		t.Errorf("only %d curves were compared", covered)
	}
}

func TestGeneralWindowWithTooFewCurves(t *testing.T) {
	// The conductors 11, 14, 15, 17 and 19 have one class each.
	_, err := SampleGeneral(t.Context(), windowOf(t, "1", "19"), 6, 1)
	if tooFew, ok := errors.AsType[*TooFewError](err); !ok || tooFew.Holds != 5 {
		t.Errorf("got %v, want a window of 5 classes", err)
	}
}

func TestFigure5ReadsPrimesToTheCubeOfTheLogarithm(t *testing.T) {
	for power, logarithm := range map[int]uint64{10: 23, 11: 25, 12: 27, 13: 29, 14: 32, 15: 34} {
		if set, err := PaperSet(fmt.Sprint("high-", power)); err != nil || set.Primes != integer.PrimeCount(logarithm*logarithm*logarithm) {
			t.Errorf("%+v, %v", set, err)
		}
	}
}
