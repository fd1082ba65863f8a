package analytic

import (
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/internal/testenv"
)

// Curves of high rank strain the error estimate most: their a_p are biased, and
// the sums for their higher derivatives cancel heavily.
func TestRankOfRecordCurves(t *testing.T) {
	conductorBits := testenv.Long(t, 40, 48)
	const budget = 1 << 27
	lines := []string{"[1,1,0,-2582,48720]\t6", "[0,0,0,-10012,346900]\t7", "[1,-1,0,-106384,13075804]\t8"}
	lines = append(lines, strings.Split(strings.TrimSpace(string(must(os.ReadFile(testenv.Reference(t, "high_rank.tsv"))))), "\n")[1:]...)
	ranks, worst := map[int]int{}, 0.0
	for _, line := range lines {
		fields := strings.Split(line, "\t")
		if len(fields[0]) > 60 {
			continue
		}
		curve := parseInvariants(fields[0])
		global, err := curve.Global(t.Context(), nil, integer.DefaultBudget/1000)
		if err != nil || global.Conductor.BitLen() > conductorBits {
			continue
		}
		l := arith.Elliptic(curve, global.Conductor)
		got, err := Rank(t.Context(), l, global.RootNumber, budget)
		if err != nil || strconv.Itoa(got.Rank) != fields[1] {
			t.Errorf("%s: got %+v, %v", line, got, err)
			continue
		}
		ranks[got.Rank]++
		t.Logf("N = %v: %+v", global.Conductor, got)
		// The lower coefficients are 0, so what a sum gives for them is its error.
		s := must(newSeries(l, budget))
		for order := got.Rank - 2; order >= 0; order -= 2 {
			for _, terms := range []uint64{must(s.firstTerms()), got.Terms / 2, got.Terms} {
				c := must(s.coefficient(t.Context(), order, terms))
				worst = max(worst, math.Abs(c.value)/c.error())
			}
		}
	}
	t.Logf("curves by rank: %v; worst error %.3f of its estimate", ranks, worst)
	if worst > 1 || len(ranks) < 2 {
		t.Fail()
	}
}
