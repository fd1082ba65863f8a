package rank_test

import (
	"math"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/cremona"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/rank"
	"github.com/rootnum/rootnum/arith/reduction"
	"github.com/rootnum/rootnum/internal/testenv"
)

// The Birch and Swinnerton-Dyer formula checks the unit and the Sha that descent claims: what is
// left of L(1) must be a whole square.
func TestCentralValueIsASquareInTheGapsUnit(t *testing.T) {
	withSha := 0
	for _, class := range cremona.Classes(testenv.Size(1000, 10000)) {
		if class.Rank != 0 {
			continue
		}
		subject, err := reduction.Study(t.Context(), arith.Elliptic(class.Curve(), nil), reduction.Options{Factoring: integer.DefaultBudget})
		if err != nil {
			t.Fatal(err)
		}
		value, _, err := analytic.Leading(t.Context(), subject.L, 0, 1e-9, analytic.DefaultBudget)
		if err != nil {
			t.Fatal(err)
		}
		for e, err := range rank.Unfold(t.Context(), subject, []rank.Step{{}, {Pair: true, Search: 1e5}}) {
			if err != nil {
				t.Fatal(err)
			}
			gap, err := e.Gap(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			root := math.Sqrt(value / math.Exp(gap.LogUnit(0)))
			if math.Abs(root-math.Round(root)) > 1e-5 || root < 0.5 || gap.IsOpen() == e.Settled() {
				t.Errorf("%v has L(1) = %v^2 units, and the gap %+v", class.Curve(), root, gap)
			}
			if gap.LogUnit(0) > gap.LogUnit(2)+1 {
				withSha++
			}
		}
	}
	if withSha == 0 {
		t.Error("descent showed no Sha")
	}
}
