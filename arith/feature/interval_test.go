package feature_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/arith/rank"
	"github.com/rootnum/rootnum/arith/reduction"
)

var intervalSpec = feature.Spec{Kind: feature.Interval}

// paired returns a curve, and the gap that the pairing leaves.
func paired(t *testing.T, model string) (*arith.LFunction, *rank.Gap) {
	subject := must(reduction.Study(t.Context(), arith.Elliptic(must(notation.Parse(model)).Elliptic, nil), reduction.Options{Factoring: integer.DefaultBudget}))
	for e, err := range rank.Unfold(t.Context(), subject, []rank.Step{{Pair: true}}) {
		return subject.L, must(must(&e, err).Gap(t.Context()))
	}
	panic("no evidence")
}

// intervalValues leaves out the search, whose budgets may change without changing the feature.
func intervalValues(t *testing.T) map[string][]float32 {
	values := map[string][]float32{}
	for _, model := range []string{"[0,0,0,-16904443,0]", "[0,0,1,-7,6]", "[0,-1,1,-929,-10595]", "[0,-1,1,-7820,-263580]"} {
		l, gap := paired(t, model)
		gap.Sieved = 1e6
		for i, stage := range resonanceStages(t, intervalSpec, l, feature.Given{Gap: gap}) {
			values[fmt.Sprintf("%s, stage %d", model, i)] = stage
		}
	}
	return values
}

func TestIntervalMeasuresTheProductInTheLeastSha(t *testing.T) {
	// Each has rank 0, and descent shows all of its Sha, which has order 1 and 4.
	for _, model := range []string{"[0,-1,1,-10,-20]", "[0,-1,1,-929,-10595]"} {
		l, gap := paired(t, model)
		if room := feature.LogShaRoom(must(intervalSpec.Compute(t.Context(), l, feature.Given{Gap: gap}))); math.Abs(room) > 1 {
			t.Errorf("%s leaves room for a Sha that is e^%v times the least", model, room)
		}
	}
	// This has rank 2 and small generators.
	l, gap := paired(t, "[0,1,1,-2,0]")
	if room := feature.LogShaRoom(must(intervalSpec.Compute(t.Context(), l, feature.Given{Gap: gap}))); room > -4 {
		t.Errorf("a curve of rank 2 has room %v", room)
	}
}

func TestIntervalAllowsForTheShaOfAnOddIsogeny(t *testing.T) {
	// A curve with a point of order 5 or 3 shares L(1) with its quotient, so their rooms differ
	// by one factor at most.
	for _, pair := range [][2]string{{"[-29,-30,-30,0,0]", "[-29,-30,-30,-143850,-32278470]"}, {"[1,0,770,0,0]", "[1,0,770,-3850,-4151070]"}} {
		var rooms [2]float64
		for i, model := range pair {
			l, gap := paired(t, model)
			gap.AtLeast = 0
			rooms[i] = feature.LogShaRoom(must(intervalSpec.Compute(t.Context(), l, feature.Given{Gap: gap})))
		}
		if math.Abs(rooms[0]-rooms[1]) > math.Log(5)+1e-3 {
			t.Errorf("%v have the rooms %v", pair, rooms)
		}
	}
}

func TestIntervalStagesFollowTheEffort(t *testing.T) {
	l, gap := paired(t, "[0,0,0,-16904443,0]")
	for effort, want := range map[int]int{1: 1, 7: 2, 8: 3, 9: 4} {
		stages := resonanceStages(t, intervalSpec, l, feature.Given{Gap: gap, Effort: effort})
		if len(stages) != want || len(stages[0]) != intervalSpec.Size() {
			t.Errorf("effort %d gives %d stages of %d inputs", effort, len(stages), len(stages[0]))
		}
	}
	if _, err := intervalSpec.Compute(t.Context(), l, feature.Given{}); !errors.Is(err, feature.ErrNoGap) {
		t.Errorf("without a gap, the error is %v", err)
	}
}
