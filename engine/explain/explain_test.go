package explain

import (
	"encoding/json"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/serving"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/engine/stream"
)

func newEngine(t *testing.T) *predict.Engine {
	t.Helper()
	catalog, err := serving.NewCatalog(store.Open(""))
	if err != nil {
		t.Fatal(err)
	}
	return predict.NewEngine(catalog, configs.Budget{Factoring: 1, Analytic: 1})
}

func show(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func explain(t *testing.T, e *predict.Engine, request input.Request) *Explanation {
	t.Helper()
	x, err := stream.Do(t.Context(), Job(e), request)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func TestTheSeriesAgreeWithTheOtherJobs(t *testing.T) {
	e := newEngine(t)
	for _, request := range []input.Request{{Curve: "389a1"}, {Curve: "37a1", Character: -3}, {Curve: "[x^2+x, x^3+1]"}} {
		request.MaxPrime = 3000
		x := explain(t, e, request)
		if want, err := stream.Do(t.Context(), e.Predict, request); err != nil || show(x.Answer) != show(want) {
			t.Errorf("got %s, want %s", show(x.Answer), show(want))
		}
		features, err := stream.Do(t.Context(), e.Features, request)
		if err != nil || !slices.Equal(x.Bins.Values, features.Full) || x.Bins.Murmuration == nil || x.Bins.Murmuration.Degree != x.Answer.Degree {
			t.Errorf("%s: bins %s, %v", request.Curve, show(x.Bins), err)
		}
		last := len(x.RunningSum.Bounds) - 1
		if x.RunningSum.Bounds[last] != request.MaxPrime || math.Abs(x.RunningSum.Values[last]-x.Answer.MestreNagao.Sum) > 1e-9 {
			t.Errorf("%s: the sum ends at %v, and the answer has %v", request.Curve, x.RunningSum.Values[last], x.Answer.MestreNagao)
		}
	}
}

func TestEvidenceBuildsTowardsTheExactRootNumber(t *testing.T) {
	x := explain(t, newEngine(t), input.Request{Curve: "[0,0,0,200003,33000007]", MaxPrime: 100_000, Models: []string{"none"}})
	stages, w := x.Resonance.Stages, float64(*x.Answer.RootNumber.Value)
	if len(stages) < 3 || x.Bins.Values != nil || x.Bins.Reason == "" {
		t.Fatalf("got %s and %s", show(x.Resonance), x.Bins.Reason)
	}
	first, last := stages[0], stages[len(stages)-1]
	if last.Samples <= first.Samples || w*last.LogOdds < max(10, w*first.LogOdds) || last.MaxPrime > 100_000 {
		t.Errorf("w = %v: from %s to %s", w, show(first), show(last))
	}
	if (last.Probability != nil) != (x.Resonance.Model != "") || last.Probability != nil && w*float64(*last.Probability-0.5) < 0.4 {
		t.Errorf("w = %v: %s gives %s", w, x.Resonance.Model, show(last))
	}
}

func TestASeriesThatCannotBeHadSpoilsNoOther(t *testing.T) {
	e := newEngine(t)
	short := explain(t, e, input.Request{LFunction: &input.Coefficients{Degree: 2, Conductor: big.NewInt(389), AP: []float64{-2}}})
	if short.Bins.Reason == "" || !slices.Equal(short.RunningSum.Bounds, []uint64{2}) {
		t.Errorf("one a_p: %s", show(short))
	}
	e.Factoring = 1
	hard := explain(t, e, input.Request{Curve: "[0,0,0,100000000000000000039,1000000000000000000000000000057]", MaxPrime: 100})
	if hard.Answer.Conductor != nil || hard.Bins.Reason == "" || hard.Resonance.Reason == "" || len(hard.RunningSum.Values) == 0 {
		t.Errorf("no conductor: %s", show(hard))
	}
}
