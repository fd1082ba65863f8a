package rank_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/cremona"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/arith/rank"
	"github.com/rootnum/rootnum/arith/reduction"
	"github.com/rootnum/rootnum/internal/testenv"
)

var usual = rank.Options{Series: analytic.DefaultBudget, Scale: 1}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func study(curve *elliptic.Curve) reduction.Result {
	return must(reduction.Study(context.Background(), arith.Elliptic(curve, nil), reduction.Options{Factoring: integer.DefaultBudget}))
}

func subject(text string) reduction.Result { return study(must(notation.Parse(text)).Elliptic) }

func summary(e rank.Evidence) string {
	return fmt.Sprintf("%d..%d %s %v", e.AtLeast.Rank, e.AtMost.Rank, e.Interval.Basis(), e.Assumes().Names())
}

func Example() {
	curve, _ := notation.Parse("[0,0,1,-79,342]")
	reduced, _ := reduction.Study(context.Background(), arith.Elliptic(curve.Elliptic, nil), reduction.Options{})
	evidence, _ := rank.Narrow(context.Background(), reduced, rank.Options{Scale: 1, Certify: true})
	fmt.Println(evidence.AtLeast.Rank, evidence.AtLeast.Method, evidence.AtMost.Rank, evidence.AtMost.Method, evidence.Assumes().Names())
	// Output: 5 points 5 two_selmer [GRH]
}

// A Mestre-Nagao sum misleads on each of these.
func TestRanksThatModelsGetWrong(t *testing.T) {
	for curve, want := range map[string]int{
		"[-3002243^2,0]": 0, "[0,0,0,-16904443,0]": 2, "[0,0,0,-21748686^2,0]": 1, "[1,-9547/20144,-9547/20144,0,0]": 1, "[0,-432*3013193^2]": 0,
	} {
		if e := must(rank.Narrow(t.Context(), subject(curve), usual)); !e.Settled() || e.AtLeast.Rank != want {
			t.Errorf("%s has rank %d, and got %s", curve, want, summary(e))
		}
	}
}

func TestEachAnswerNamesWhatItAssumes(t *testing.T) {
	certify, noSeries := usual, rank.Options{Scale: 1}
	certify.Certify = true
	for _, c := range []struct {
		curve   string
		options rank.Options
		want    string
	}{
		{"37a1", usual, "1..1 numerical []"},
		{"389a1", usual, "2..2 numerical [BSD]"},
		{"389a1", certify, "2..2 bounds [GRH]"},
		{"[-34^2,0]", certify, "2..2 bounds []"},
		{"[-157^2,0]", rank.Options{Scale: 0.01}, "1..1 bounds [parity]"}, // Zagier's generator is large
		{"37a1", rank.Options{}, fmt.Sprintf("1..%d unknown [parity]", rank.Infinite)},
		{"[0,1,0,-1,0]", noSeries, "0..0 bounds []"},
	} {
		if got := summary(must(rank.Narrow(t.Context(), subject(c.curve), c.options))); got != c.want {
			t.Errorf("%s: got %s, want %s", c.curve, got, c.want)
		}
	}
}

func TestCremonasRanksAreSettledWithoutTheSeries(t *testing.T) {
	classes := cremona.Classes(20_000)
	for i := 0; i < len(classes); i += testenv.Size(211, 1) {
		e := must(rank.Narrow(t.Context(), study(classes[i].Curve()), rank.Options{Scale: 1}))
		if !e.Settled() || e.AtLeast.Rank != classes[i].Rank {
			t.Errorf("%s has rank %d, and got %s", classes[i].Label(), classes[i].Rank, summary(e))
		}
	}
}

func TestAnalyticShaAndLeadingCoefficient(t *testing.T) {
	options := usual
	options.Certify = true
	for _, c := range []struct {
		curve   string
		sha     int64
		leading float64 // from PARI
	}{{"11a1", 1, 0.2538418608559107}, {"571a1", 4, 1.729365025087444}, {"681b1", 9, 1.844815206126821}, {"389a1", 1, 0.7593165002884268}, {"5077a1", 1, 1.731849900119301}} {
		e := must(rank.Narrow(t.Context(), subject(c.curve), options))
		if sha := must(e.AnalyticSha(t.Context())); sha == nil || sha.Int64() != c.sha || math.Abs(e.Taylor.Leading-c.leading) > 1e-7 {
			t.Errorf("%+v: got %v and %+v", c, sha, e.Taylor)
		}
	}
}

func TestAnUnfactoredCurveIsBoundedOnBothSides(t *testing.T) {
	// It passes through (0, 1) and (1, 10^20).
	curve := must(notation.Parse("[10^40-2,1]"))
	reduced := must(reduction.Study(t.Context(), arith.Elliptic(curve.Elliptic, nil), reduction.Options{}))
	e := must(rank.Narrow(t.Context(), reduced, usual))
	if reduced.Global != nil || e.AtLeast.Rank < 2 || e.AtMost.Method != rank.ByExplicitFormula || e.Assumes() != rank.GRH|rank.BSD {
		t.Errorf("got %s", summary(e))
	}
}

func TestLongWorkPassesTheGateAndShortWorkDoesNot(t *testing.T) {
	options, closed := usual, errors.New("closed")
	options.Gate = func() error { return closed }
	for curve, want := range map[string]error{"389a1": nil, "[0,-432*3013193^2]": nil, "[0,0,1,200000000003,10000000000000061]": closed} {
		if _, err := rank.Narrow(t.Context(), subject(curve), options); !errors.Is(err, want) {
			t.Errorf("%s: got %v", curve, err)
		}
	}
}

func TestBoundsAndPointsAgreeWithPARI(t *testing.T) {
	testenv.NeedPARI217(t)
	random := rand.New(rand.NewPCG(14, 1))
	var (
		script strings.Builder
		found  []rank.Evidence
	)
	for i := range testenv.Size(40, 2000) {
		a, b := random.Int64N(400_000)+1, random.Int64N(100_000_000)+1
		text := []string{"[0,0,1,%d,%d]", "[0,%d,0,%d,0]", "[%d,0,%d,0,0]", "[0,0,0,0,%d+%d]"}[i%4]
		if i%4 == 1 || i%4 == 2 {
			a, b = a/100, b/100+1
		}
		e := must(rank.Narrow(t.Context(), subject(fmt.Sprintf(text, a, b)), usual))
		points := strings.ReplaceAll(fmt.Sprint(e.Group.Basis()), " ", ",")
		fmt.Fprintf(&script, "E = ellinit(%v); r = ellrank(E); print(r[1], \" \", r[2], \" \", matdet(ellheightmatrix(E, %s)) * 1.)\n", e.Minimal, points)
		found = append(found, e)
	}
	for i, line := range testenv.GP(t, script.String()) {
		var (
			lower, upper int
			regulator    float64
		)
		must(fmt.Sscan(line, &lower, &upper, &regulator))
		e := found[i]
		if e.AtLeast.Rank > upper || e.AtMost.Rank < lower || e.AtMost.Rank > upper || math.Abs(must(e.Group.Regulator(t.Context()))/regulator-1) > 1e-8 {
			t.Errorf("%v: PARI has %s, and got %s", e.Minimal, line, summary(e))
		}
	}
}

func TestAnIntervalKeepsTheSurerOfEqualEnds(t *testing.T) {
	i := rank.Any()
	for _, b := range []rank.Bound{
		{Rank: 2, Assumes: rank.BSD, Numerical: true}, {Rank: 4}, {Rank: 2, Method: "surer", Assumes: rank.GRH}, {Rank: 2, Assumes: rank.GRH | rank.BSD},
	} {
		i.Lower(b)
	}
	i.Raise(rank.Bound{Rank: 1, Method: rank.ByPoints})
	even := i.WithParity(1, rank.Bound{Assumes: rank.Parity})
	if i.Settled() || i.AtMost.Method != "surer" || !even.Settled() || !slices.Equal(even.Assumes().Names(), []string{"GRH", "parity"}) {
		t.Errorf("got %+v and %+v", i, even)
	}
}
