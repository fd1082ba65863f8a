package predict

import (
	"slices"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/stream"
)

const intervalModel = "interval-rank"

// The bounds on both are 0 and 2. Tunnell's theorem gives the first rank 0, and PARI's ellrank
// finds two points on the second.
const (
	largeSha        = "[0,0,0,-173700435^2,0]"
	largeGenerators = "[0,0,0,-16904443,0]"
)

func TestTheIntervalModelChoosesBetweenOpenBounds(t *testing.T) {
	e := newEngine(t)
	for curve, want := range map[string]int{largeSha: 0, largeGenerators: 2} {
		// A low effort keeps the bounds apart.
		a := ask(t, e, input.Request{Curve: curve, Effort: 5})
		if r := a.Rank; !r.is(want, arith.Predicted) || r.Model != intervalModel || r.AtLeast != 0 || *r.AtMost != 2 {
			t.Errorf("%s has rank %d, and got %s", curve, want, show(r))
		}
	}
}

func TestTheIntervalModelSaysWhereItIsOutOfRange(t *testing.T) {
	e := newEngine(t)
	for caveat, request := range map[string]input.Request{
		"they meet":     {Curve: "5077a1"},
		"up to N^(1/7.": {Curve: largeSha, Effort: 5, MaxPrime: 50},
	} {
		request.Models = []string{intervalModel}
		a := ask(t, e, request)
		if p := a.Predictions[0]; p.InRange || !strings.Contains(p.Caveat, caveat) || p.Classes[0] != a.Rank.AtLeast || a.Rank.Model == intervalModel {
			t.Errorf("%s: %s, beside %s", request.Curve, show(p), show(a.Rank))
		}
	}
	_, err := stream.Do(t.Context(), e.Predict, input.Request{Curve: "[x^2+x, x^3+1]", Models: []string{intervalModel}})
	if problem.CodeOf(err) != problem.InvalidRequest {
		t.Errorf("in genus 2, the error is %v", err)
	}
}

func TestAModelsFeaturesGiveItsListedPrediction(t *testing.T) {
	e, checked := newEngine(t), map[string]bool{}
	for _, request := range []input.Request{
		{Curve: "389a1"}, {Curve: "389a1", Character: -3}, {Curve: "[x^2+x, x^3+1]"},
		{Curve: largeSha, Effort: 5}, {Curve: "[0,0,1,20000,1000003]", MaxPrime: 3000},
	} {
		request.Models = []string{allModels}
		if len(checked) == 0 { // a pattern passes over these when they are out of range
			request.Models = append(request.Models, "large-high-10", "large-medium-8", "fibre-rank")
		}
		for _, p := range ask(t, e, request).Predictions {
			request.Models, checked[p.Model] = []string{p.Model}, true
			f, err := stream.Do(t.Context(), e.Features, request)
			if err != nil {
				t.Fatal(err)
			}
			got, err := e.Catalog.Models().Named(p.Model).Run(f.Inputs)
			if err != nil || !slices.Equal(got, p.Probabilities) || f.Version != p.Version {
				t.Errorf("%s on the features of %s gives %v (%v), and lists %v", p.Model, request.Curve, got, err, p.Probabilities)
			}
		}
	}
	if all := e.Catalog.Models(); len(checked) != len(all) {
		t.Errorf("%d of %d models were checked", len(checked), len(all))
	}
	if _, err := stream.Do(t.Context(), e.Features, input.Request{Curve: "11a1", Models: []string{"gru-*"}}); problem.CodeOf(err) != problem.InvalidRequest {
		t.Errorf("for many models, the error is %v", err)
	}
}
