package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/serving"
	"github.com/rootnum/rootnum/engine/store"
)

func engineWithModels(t *testing.T) *predict.Engine {
	t.Helper()
	catalog, err := serving.NewCatalog(store.Open(""))
	if err != nil {
		t.Fatal(err)
	}
	return predict.NewEngine(catalog, configs.Budget{Factoring: 1, Analytic: 1})
}

func find(t *testing.T, r input.Search) (*Search, *Winners) {
	t.Helper()
	s, err := New(engineWithModels(t), r)
	if err != nil {
		t.Fatal(err)
	}
	s.Finalists = min(s.Finalists, 1) // each unit still sends a few
	w, err := s.Find(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return s, w
}

func TestTheLearnedScoreIsNearTheRankAndKeepsTheSum(t *testing.T) {
	s, w := find(t, input.Search{Family: input.Family{Equation: "y^2 = x^3 - x + t^2"}, Height: 100, MaxPrime: 1000, Top: 3, Learned: true})
	if len(w.Notes) > 0 || len(w.Results) != 3 {
		t.Fatalf("got %+v", w)
	}
	for row, err := range w.Rows {
		if err != nil {
			t.Fatal(err)
		}
		winner := w.Of(&row)
		plan, err := s.engine.Predict(t.Context(), row.Request)
		if err != nil {
			t.Fatal(err)
		}
		answer, err := plan.Finish(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if rank := float64(answer.Rank.AtLeast); rank < 5 || winner.Merit < rank-1 || winner.Merit > rank+1 {
			t.Errorf("%+v has rank %v", winner, rank)
		}
	}
	for _, result := range w.Results {
		fibre, _ := s.Family.Fibre(result.T)
		if want, _ := analytic.MestreNagao(t.Context(), arith.Elliptic(fibre.Elliptic, nil), analytic.S0, 1000); result.Sum != want {
			t.Errorf("%+v has the sum %v", result, want)
		}
	}
	if !strings.Contains(s.Description(), s.model.Card.Version) {
		t.Errorf("a checkpoint would not know the model: %s", s.Description())
	}
}

func TestOutOfRangeTheOrderIsTheSums(t *testing.T) {
	for cause, r := range map[string]input.Search{
		"conductors up to":  {Family: input.Family{Equation: "[3^100t,5^100+1]"}, Numerators: "1..100", MaxPrime: 300},
		"primes only up to": {Family: input.Family{Equation: "[t,1]"}, Numerators: "1..20", MaxPrime: 70_000},
		// Every fibre is one curve of high rank, whose conductor has 17 digits.
		"families of rank": {Family: input.Family{Equation: "[0,0,t^3,-3835819t^4,2889890730t^6]"}, Numerators: "1..5", MaxPrime: 300},
	} {
		_, want := find(t, r)
		r.Learned = true
		if _, got := find(t, r); fmt.Sprint(got.Results) != fmt.Sprint(want.Results) || len(got.Notes) != 1 || !strings.Contains(got.Notes[0], cause) {
			t.Errorf("%s: got %v with %q, want %v", cause, got.Results, got.Notes, want.Results)
		}
	}
}

func TestPredictRunsTheLearnedScoreOnlyByName(t *testing.T) {
	e := engineWithModels(t)
	predictWith := func(models ...string) (*predict.Answer, error) {
		plan, err := e.Predict(t.Context(), input.Request{Curve: "[0,0,1,-7,6]", Models: models})
		if err != nil {
			return nil, err
		}
		return plan.Finish(t.Context())
	}
	if answer, err := predictWith(LearnedModel); err != nil || answer.Predictions[0].InRange || answer.Rank.Model != "" {
		t.Errorf("by name: %+v, %v", answer, err)
	}
	answer, err := predictWith("*-rank")
	if err != nil {
		t.Fatal(err)
	}
	if len(answer.Predictions) == 0 || slices.ContainsFunc(answer.Predictions, func(p serving.Prediction) bool { return p.Model == LearnedModel }) {
		t.Errorf("by pattern: %+v", answer.Predictions)
	}
}
