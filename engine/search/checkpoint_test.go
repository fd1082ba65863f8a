package search

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/rootnum/rootnum/arith/family/sieve"
	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
)

func newSearch(t *testing.T, r input.Search) *Search {
	t.Helper()
	s, err := New(predict.NewEngine(nil, configs.Budget{Factoring: 0.001, Analytic: 1}), r)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAKilledSearchResumesFromItsOwnCheckpoint(t *testing.T) {
	request := input.Search{Family: input.Family{Equation: "[t,1]"}, Height: 200, MaxPrime: 500}
	want, _ := newSearch(t, request).Run(t.Context())

	prefix, killed := filepath.Join(t.TempDir(), "x."), errors.New("killed")
	s := newSearch(t, request)
	checkpoint := s.KeepCheckpoint(prefix)
	s.Save = func(state *sieve.State) error {
		if state.Next < 9 {
			return nil
		}
		checkpoint.due = time.Time{}
		return errors.Join(checkpoint.save(state), killed)
	}
	if _, err := s.Run(t.Context()); !errors.Is(err, killed) {
		t.Fatal(err)
	}

	s = newSearch(t, request)
	if s.KeepCheckpoint(prefix); s.Resume == nil || s.Resume.Next != 9 {
		t.Fatalf("resumed from %+v", s.Resume)
	}
	if got, err := s.Run(t.Context()); err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}

	for name, change := range map[string]func(*Search){
		"shard": func(s *Search) { s.Shards = 2 }, "sum": func(s *Search) { s.Sum = "log" }, "top": func(s *Search) { s.Top++ },
		"region": func(s *Search) { s.Region.MinA++ }, "primes": func(s *Search) { s.MaxPrime++ }, "effort": func(s *Search) { s.Effort *= 4 },
		"family": func(s *Search) { s.Family, _ = input.Family{Equation: "[t,2]"}.Parse() },
	} {
		s = newSearch(t, request)
		change(s)
		if s.KeepCheckpoint(prefix); s.Resume != nil {
			t.Errorf("a search with another %s resumed", name)
		}
	}

	state := &sieve.State{Next: 3, Pairs: 1e21, Pending: make([]sieve.Candidate, 5000), Pool: []sieve.Candidate{{A: -sieve.MaxNumerator, B: 7, Score: 9}}}
	state.Quotas = []sieve.Quota{{Survivors: 4000, Finalists: 8}, {Survivors: 1000, Finalists: 9}}
	state.Pending[4999] = sieve.Candidate{A: 1, B: 2, Score: 3}
	err := checkpoint.write(state)
	if got, loadErr := checkpoint.load(); err != nil || loadErr != nil || !reflect.DeepEqual(got, state) {
		t.Errorf("the state does not read back: %v, %v", err, loadErr)
	}

	data, _ := os.ReadFile(checkpoint.path)
	data[len(data)/2]++
	if err := os.WriteFile(checkpoint.path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	s = newSearch(t, request)
	if s.KeepCheckpoint(prefix); s.Resume != nil {
		t.Error("a damaged checkpoint was read")
	}
}

func TestARootNumberThatCannotBeFoundEndsTheSearch(t *testing.T) {
	s := newSearch(t, input.Search{Family: input.Family{Equation: "[3^200t,5^200+1]"}, Numerators: "1..200", MaxPrime: 100, RootNumber: 1})
	if _, err := s.Find(t.Context()); problem.CodeOf(err) != problem.ConductorUnknown {
		t.Errorf("got %v", err)
	}
}
