package report

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/stat"

	"github.com/rootnum/rootnum/engine/store"
)

func TestScoreOfAWorkedExample(t *testing.T) {
	got := Score([]float32{0.9, 0.1, 0.9, 0.1, 0.3, 0.7, 0.3, 0.7, 0.3, 0.7}, 2, []int{0, 0, 1, 1, 0})
	want := store.Metrics{
		Rows: 5, Accuracy: 0.8, Interval: [2]float64{0.37553, 0.96378},
		// With two classes it is the correlation of the truths with the answers.
		Matthews:         stat.Correlation([]float64{0, 0, 1, 1, 0}, []float64{0, 0, 1, 1, 1}, nil),
		LogLoss:          -math.Log(0.9*0.9*0.7*0.7*0.3) / 5,
		CalibrationError: 0.4*0.1 + 0.6*(0.7-2.0/3),
		Confusion:        [][]int{{2, 1}, {0, 2}},
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-5)); diff != "" {
		t.Error(diff)
	}
}

func TestMatthews(t *testing.T) {
	for want, confusion := range map[float64][][]int{
		1:         {{3, 0, 0}, {0, 5, 0}, {0, 0, 1}},
		-1:        {{0, 4}, {2, 0}},
		0:         {{4, 0}, {2, 0}},
		0.5:       {{2, 1, 0}, {0, 2, 1}, {1, 0, 2}},
		1.0 / 3.0: {{2, 1}, {1, 2}},
	} {
		if got := Matthews(confusion); math.Abs(got-want) > 1e-12 {
			t.Errorf("%v: %v, want %v", confusion, got, want)
		}
	}
}
