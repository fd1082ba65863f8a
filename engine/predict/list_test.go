package predict

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/stream"
)

func TestANewformFromItsList(t *testing.T) {
	// The newform of weight 26 and level 1, with a_p past 2^53.
	const ap = `[-48,-195804,-741989850,39080597192,8419515299052,-81651045335314,-2519900028948078,-6082056370308940,-94995280296320424]`
	request, err := input.DecodeRequest([]byte(`{"lfunction": {"conductor": 1, "gamma": [0,1], "weight": 25, "ap": ` + ap + `}, "max_prime": 23}`))
	if err != nil {
		t.Fatal(err)
	}
	e := newEngine(t)
	answer, err := stream.Do(t.Context(), e.Predict, request)
	if err != nil || answer.RootNumber.Basis != arith.Numerical || *answer.RootNumber.Value != -1 || *answer.Rank.Value != 1 || math.Abs(answer.Rank.LeadingCoefficient-1.376248) > 1e-6 {
		t.Fatalf("got %+v, %v", answer, err)
	}
	traces, err := stream.Do(t.Context(), e.Traces, request)
	if err != nil {
		t.Fatal(err)
	}
	if text, err := json.Marshal(traces.AP); string(text) != ap {
		t.Errorf("got %s, %v", text, err)
	}
}
