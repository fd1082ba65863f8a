package predict

import (
	"encoding/json"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/cremona"
	"github.com/rootnum/rootnum/arith/rank"
	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/serving"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/engine/stream"
)

var embeddedCatalog = sync.OnceValues(func() (*serving.Catalog, error) { return serving.NewCatalog(store.Open("")) })

func newEngine(t testing.TB) *Engine {
	t.Helper()
	catalog, err := embeddedCatalog()
	if err != nil {
		t.Fatal(err)
	}
	return NewEngine(catalog, configs.Budget{Factoring: 1, Analytic: 1})
}

func ask(t testing.TB, e *Engine, request input.Request) *Answer {
	t.Helper()
	a, err := stream.Do(t.Context(), e.Predict, request)
	if err != nil {
		t.Fatalf("%.80s: %v", request.Curve, err)
	}
	if root, r := a.RootNumber.Value, a.Rank.Value; root != nil && r != nil && rank.RootNumberOf(*r) != *root {
		t.Errorf("%.80s: rank %d contradicts root number %d", request.Curve, *r, *root)
	}
	for _, v := range []Verdict{a.RootNumber, a.Rank.Verdict} {
		if (v.Value == nil) != (v.Basis == arith.Unknown) || (v.Value == nil) != (v.Reason != "") || v.Basis == arith.Predicted && v.Probability == 0 {
			t.Errorf("%.80s: ill-formed verdict %+v", request.Curve, v)
		}
	}
	return a
}

func show(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func (v Verdict) is(value int, basis arith.Basis) bool {
	return v.Value != nil && *v.Value == value && v.Basis == basis
}

// asCoefficients hides a curve behind its conductor and its a_p up to maxPrime.
func asCoefficients(t testing.TB, e *Engine, request input.Request, maxPrime uint64) input.Request {
	t.Helper()
	s, err := e.Resolve(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	ap, err := s.L.Coefficients(t.Context(), maxPrime)
	if err != nil {
		t.Fatal(err)
	}
	return input.Request{LFunction: &input.Coefficients{Degree: s.Degree, Conductor: s.L.Conductor(), AP: ap}}
}

func TestTheMainJob(t *testing.T) {
	a := ask(t, newEngine(t), input.Request{Curve: "[0,0,1,-1,0]"})
	if a.Conductor.Big().Int64() != 37 || !a.RootNumber.is(-1, arith.Exact) || !a.Rank.is(1, arith.Numerical) ||
		a.MestreNagao.Rank != 1 || a.MestreNagao.Model == "" || len(a.Predictions) != 2 {
		t.Fatalf("got %s", show(a))
	}
	for i, task := range []store.Task{store.RootNumber, store.Rank} {
		if p := a.Predictions[i]; p.Task != task || !p.InRange || p.Value == nil {
			t.Errorf("got %s", show(p))
		}
	}
}

func TestAnswersAgreeWithCremona(t *testing.T) {
	e, classes, random := newEngine(t), cremona.Classes(1<<16), rand.New(rand.NewPCG(1, 2))
	for range 100 {
		class := classes[random.IntN(len(classes))]
		a := ask(t, e, input.Request{Curve: class.Curve().String()})
		if a.Conductor.Big().Int64() != int64(class.Conductor) || !a.RootNumber.is(class.RootNumber(), arith.Exact) || !a.Rank.is(class.Rank, arith.Numerical) {
			t.Errorf("%s: got %s", class.Label(), show(a))
		}
		if slices.ContainsFunc(a.Predictions, func(p serving.Prediction) bool { return !p.InRange }) {
			t.Errorf("%s: a model ran out of its range: %s", class.Label(), show(a.Predictions))
		}
	}
}

// A model's output must not depend on whether the exact answer was to be had.
func TestPredictionsAreTheSameFromCoefficientsAlone(t *testing.T) {
	e := newEngine(t)
	for _, request := range []input.Request{{Curve: "389a1"}, {Curve: "32a1"}, {Curve: "389a1", Character: -3}, {Curve: "[[0,-1,-1],[1,1,0,1]]"}} {
		hidden := asCoefficients(t, e, request, 1200)
		request.Models, request.MaxPrime = []string{"cnn-*", "gru-*", "nagao-*"}, 1200
		// In degree 4 resonance also reads a_(p^2), which a list of a_p lacks.
		if hidden.LFunction.Degree < 4 {
			request.Models = append(request.Models, "resonance-root", "resonance-rank")
		}
		hidden.Models, hidden.MaxPrime = request.Models, request.MaxPrime
		if got, want := ask(t, e, hidden).Predictions, ask(t, e, request).Predictions; len(want) < 17 || show(got) != show(want) {
			t.Errorf("%s: from coefficients\n%s\nfrom the curve\n%s", request.Curve, show(got), show(want))
		}
	}
}

func TestAModelOutOfRangeRunsOnlyWhenAsked(t *testing.T) {
	e := newEngine(t)
	for model, request := range map[string]input.Request{
		"cnn-d2-root-full-f3": {Curve: "27a1"},
		"cnn-d2-rank-full-f3": {Curve: "20202i1"},
		"cnn-d3-root-full-f3": {Curve: "37a1", Character: 5},
		"cnn-d4-root-full-f3": {Curve: "[x^5+x^4,x^3+x+1]"},
	} {
		for _, p := range ask(t, e, request).Predictions {
			if !strings.HasPrefix(p.Model, "resonance") {
				t.Errorf("%s: %s ran by default", request.Curve, p.Model)
			}
		}
		request.Models = []string{model}
		if got := ask(t, e, request).Predictions; len(got) != 1 || got[0].InRange || got[0].Caveat == "" {
			t.Errorf("%s: got %s", request.Curve, show(got))
		}
	}
}

func TestTooFewCoefficientsSaysHowMany(t *testing.T) {
	e := newEngine(t)
	request := asCoefficients(t, e, input.Request{Curve: "37a1"}, 7)
	ask(t, e, request)
	for _, request := range []input.Request{request, {Curve: "37a1", MaxPrime: 7}} {
		request.Models = []string{"cnn-d2-root-full-f3"}
		if _, err := stream.Do(t.Context(), e.Predict, request); err == nil || problem.Of(err).Code != problem.TooFewCoefficients || problem.Of(err).Needed != 12 {
			t.Errorf("got %v", err)
		}
	}
}

func TestAWrongConductorGetsNoAnswer(t *testing.T) {
	e := newEngine(t)
	request := asCoefficients(t, e, input.Request{Curve: "5077a1"}, 2000)
	request.LFunction.Conductor = big.NewInt(5081)
	if a := ask(t, e, request); a.RootNumber.Basis != arith.Unknown || a.Rank.Basis != arith.Unknown {
		t.Errorf("got %s", show(a))
	}
}

func TestACurveThatWillNotFactorStillGetsItsSums(t *testing.T) {
	// A twist of 37a by the product of two large primes.
	p, _ := new(big.Int).SetString("1000000000000000000000000000057", 10)
	q, _ := new(big.Int).SetString("2000000000000000000000000000071", 10)
	d := new(big.Int).Mul(p, q)
	request := input.Request{Curve: fmt.Sprintf("[-16*%v^2, 16*%v^3]", d, d), Models: []string{noModels}, Sums: []string{"s3", "bober"}}
	e := newEngine(t)
	e.Factoring /= 100
	a := ask(t, e, request)
	if a.Conductor != nil || a.RootNumber.Basis != arith.Unknown || a.MestreNagao.Sum == 0 || a.Sums[0].Value == nil || a.Sums[1].Reason == "" {
		t.Errorf("got %s", show(a))
	}
	request.BadPrimes = []*big.Int{p}
	if hinted := ask(t, e, request); hinted.RootNumber.Basis != arith.Exact || hinted.MestreNagao.Sum != a.MestreNagao.Sum {
		t.Errorf("with a hint, got %s", show(hinted))
	}
}

func TestPastTheSeriesAModelIsTheHeadline(t *testing.T) {
	e := newEngine(t)
	request := input.Request{Curve: "[0,0,0,401,3669]"}
	truth := ask(t, e, request)
	if a := ask(t, e, asCoefficients(t, e, request, 12000)); !a.RootNumber.is(-1, arith.Predicted) || a.RootNumber.Model != "resonance-root" {
		t.Errorf("from coefficients, got %s", show(a))
	}
	e.Analytic, e.RankScale = 0, 0
	if a := ask(t, e, request); !a.Rank.is(*truth.Rank.Value, arith.Predicted) || a.Rank.Model != "resonance-rank-signed" {
		t.Errorf("with no budget, got %s; the rank is %d", show(a), *truth.Rank.Value)
	}
	request.Models = []string{noModels}
	if a := ask(t, e, request); a.Rank.Basis != arith.Unknown || !a.RootNumber.is(-1, arith.Exact) {
		t.Errorf("with no model either, got %s", show(a))
	}
}

func TestRankIsReadWithinWhatIsKnown(t *testing.T) {
	card := &store.Card{OpenEnded: true, AbstainBelow: 0.6}
	for _, c := range []struct {
		probabilities []float32
		root          Verdict
		atLeast       int
		want          string
	}{
		{[]float32{.3, .6, .1, 0, 0, 0}, known(1, arith.Exact), 0, "0 predicted 0.75"},
		{[]float32{.3, .6, .1, 0, 0, 0}, known(1, arith.Exact), 2, "2 predicted 1.00"},
		{[]float32{.3, .6, 0, .1, 0, 0}, predicted(1, 0.9), 0, "0 predicted 0.90"},
		{[]float32{.3, .7, 0, 0, 0, 0}, unknown(""), 0, "1 predicted 0.70"},
		{[]float32{.5, .5, 0, 0, 0, 0}, unknown(""), 0, "at least 0"},
		{[]float32{.001, .999, 0, 0, 0, 0}, known(1, arith.Exact), 0, "at least 0"},
		{[]float32{0, 0, 0, 0, .1, .9}, known(1, arith.Exact), 0, "at least 6"},
	} {
		within := rank.Any()
		within.Raise(rank.Bound{Rank: c.atLeast})
		v, floor := rankFrom(card, serving.Prediction{Classes: []int{0, 1, 2, 3, 4, 5}, Probabilities: c.probabilities}, c.root, within)
		got := "at least " + strconv.Itoa(floor)
		if v.Value != nil {
			got = fmt.Sprintf("%d %s %.2f", *v.Value, v.Basis, v.Probability)
		}
		if got != c.want {
			t.Errorf("%v with root number %s: got %s, want %s", c.probabilities, show(c.root), got, c.want)
		}
	}
}

func TestTracesAreTheSameInAnyWindow(t *testing.T) {
	e := newEngine(t)
	for _, request := range []input.Request{{Curve: "[-1728,-100656]"}, {Curve: "37a1", Character: -4}, {Curve: "[[1,0,2,0,2,0,1],[]]"}, {Curve: "[x^2+x,x^3+1]"}} {
		want := asCoefficients(t, e, request, 100).LFunction.AP
		for lo, skipped := range map[uint64]int{0: 0, 3: 1, 80: 22, 98: 25} {
			request.MinPrime, request.MaxPrime = lo, 100
			if got, err := stream.Do(t.Context(), e.Traces, request); err != nil || show(got.AP) != show(want[skipped:]) {
				t.Errorf("%s from %d: got %s, %v; want %v", request.Curve, lo, show(got), err, want[skipped:])
			}
		}
	}
}

func TestEveryEmbeddedModelRuns(t *testing.T) {
	models := newEngine(t).Catalog.Models()
	if names, _ := store.Open("").Names(); len(models) != len(names) {
		t.Errorf("%d of %d models loaded", len(models), len(names))
	}
	for _, m := range models {
		if err := m.Check(); err != nil {
			t.Error(err)
		}
	}
}

func BenchmarkPredict(b *testing.B) {
	e := newEngine(b)
	for _, curve := range []string{"[0,0,1,-1,0]", "16381a1", "[0,0,0,401,3669]", "[0,0,1,-100003,10000007]"} {
		b.Run(curve, func(b *testing.B) {
			for b.Loop() {
				ask(b, e, input.Request{Curve: curve})
			}
		})
	}
}
