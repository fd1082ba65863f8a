package predict

import (
	"math"
	"math/big"
	"testing"

	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/stream"
)

func decoded(t *testing.T, text string) input.Request {
	t.Helper()
	request, err := input.DecodeRequest([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	request.Models = []string{noModels}
	return request
}

func TestTheCallersPointsCountOnAnyModel(t *testing.T) {
	e := newEngine(t)
	e.Analytic, e.RankScale = 0, 0
	// Each is 5077a1, with (0,2), (1,0) and a point that depends on them.
	for _, text := range []string{
		`{"curve": "[0,0,1,-7,6]", "points": [["0","2"], "1", [3,-4]]}`,
		`{"curve": "[0,0,1,-7,6]", "points": "[(0 : 2 : 1), (2 : 0 : 2), (0 : -3 : 1)]"}`,
		`{"curve": "[0,0,1/8,-7/16,6/64]", "points": [[0,"1/4"], "1/4"]}`,
		`{"curve": "9y^2 + 3y = 8x^3 - 14x + 6", "points": [[0,"2/3"], ["1/2",0]]}`,
	} {
		if r := ask(t, e, decoded(t, text)).Rank; len(r.Points) != 2 || r.AtLeast != 3 || show(r.Assumes) != `["parity"]` {
			t.Errorf("%s: got %s", text, show(r))
		}
	}
	for _, text := range []string{
		`{"curve": "5077a1", "points": [[0,1]]}`, `{"curve": "5077a1", "points": [5]}`, `{"curve": "[x^2+x,x^3+1]", "points": [0]}`,
	} {
		if _, err := stream.Do(t.Context(), e.Predict, decoded(t, text)); problem.CodeOf(err) != problem.InvalidRequest {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestWithoutAMinimalModelPointsLieOnTheCurveAsGiven(t *testing.T) {
	e := newEngine(t)
	e.Factoring, e.RankScale = 0, 0
	// n divides c4 and c6, and does not factor.
	const n = "(10^40+121)*(10^41+109)"
	a := ask(t, e, decoded(t, `{"curve": "9y^2 = 8x^3 + 2x*`+n+` + (`+n+`)^2", "points": [0]}`))
	want, _ := new(big.Rat).SetString("1000000000000000000000000000000000000013190000000000000000000000000000000000013189/3")
	if a.MinimalModel != nil || len(a.Rank.Points) != 1 || a.Rank.Points[0][0] != "0" {
		t.Fatalf("got %s", show(a))
	}
	if y, _ := new(big.Rat).SetString(a.Rank.Points[0][1]); y.Abs(y).Cmp(want) != 0 {
		t.Errorf("got y = %v", y)
	}
}

func TestOnlyRightDigitsArePrinted(t *testing.T) {
	for _, c := range [][3]float64{{0.8716445747, 1e-2, 0.9}, {0.8716445747, 3e-7, 0.871645}, {1234.5678, 0.4, 1235}, {0.3, 0.07, 0.3}, {-1.4603545, 2e-4, -1.46}} {
		if got, within := rightDigits(c[0], c[1]); got != c[2] || within < c[1]+math.Abs(got-c[0]) {
			t.Errorf("%v +/- %v: got %v +/- %v", c[0], c[1], got, within)
		}
	}
}
