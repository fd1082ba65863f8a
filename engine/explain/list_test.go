package explain

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/stream"
	"github.com/rootnum/rootnum/internal/testenv"
)

func requestOf(t *testing.T, text string) input.Request {
	t.Helper()
	request, err := input.DecodeRequest([]byte(text))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return request
}

func TestAnyListIsAnsweredOrRefusedClearly(t *testing.T) {
	e, random, answered := newEngine(t), rand.New(rand.NewPCG(1, 2)), 0
	descriptions := []struct {
		gamma  string
		weight int
	}{{"0", 0}, {"0,1", 0}, {"0,1", 1}, {"0,1", 2}, {"0,1", 99}, {"0,0,1", 2}, {"0,0,0", 0}, {"0,0,1,1", 1}, {"-1,0,0,1", 3}, {"0,0,0,0,1,1,1,1", 1}, {"0,0,0,0,0,0,0,1", 0}}
	for range testenv.Size(30, 1000) {
		d, integers := descriptions[random.IntN(len(descriptions))], random.IntN(2) == 0
		var ap []string
		for _, p := range integer.Primes(2, 2+random.Uint64N(1<<random.IntN(10))) {
			a := (2*random.Float64() - 1) * math.Pow(float64(p), float64(d.weight)/2)
			if integers {
				a = math.Round(a)
			}
			ap = append(ap, fmt.Sprint(a))
		}
		conductor := []string{"1", "1009", "100003", "1000000007", "1" + strings.Repeat("0", 400) + "1"}[random.IntN(5)]
		text := fmt.Sprintf(`{"lfunction": {"conductor": %s, "gamma": [%s], "weight": %d, "ap": [%s], "open_primes": [%s]}, "effort": 2, "sums": ["s2", "s3", "bober"], "models": [%s]}`,
			conductor, d.gamma, d.weight, strings.Join(ap, ","), []string{"", "", "2", "1013"}[random.IntN(4)], []string{"", `"nagao-*"`, `"resonance-*"`}[random.IntN(3)])
		request := requestOf(t, text)
		check := func(reply any, err error) {
			if err == nil {
				answered++
				_, err = json.Marshal(reply)
			}
			if err != nil && problem.CodeOf(err) == problem.Internal {
				t.Errorf("%.300s: %v", text, err)
			}
		}
		check(stream.Do(t.Context(), e.Predict, request))
		check(stream.Do(t.Context(), Job(e), request))
		check(stream.Do(t.Context(), e.Features, request))
		request.MaxPrime = 5
		check(stream.Do(t.Context(), e.Traces, request))
		check(stream.Do(t.Context(), e.Score(analytic.Sums()[random.IntN(len(analytic.Sums()))], 5), request))
	}
	if answered < 30 {
		t.Errorf("only %d replies", answered)
	}
}
