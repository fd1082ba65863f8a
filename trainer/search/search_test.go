package search

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize/functions"

	"github.com/rootnum/rootnum/internal/testenv"
)

// testFunction is a standard function to minimise over a box.
type testFunction struct {
	name      string
	f         func([]float64) float64
	low, high []float64
	minimum   float64
}

func square(x float64) float64 { return x * x }

func hartmann6(x []float64) (sum float64) {
	scales := [4][6]float64{{10, 3, 17, 3.5, 1.7, 8}, {0.05, 10, 17, 0.1, 8, 14}, {3, 3.5, 1.7, 10, 17, 8}, {17, 8, 0.05, 10, 0.1, 14}}
	centres := [4][6]float64{{1312, 1696, 5569, 124, 8283, 5886}, {2329, 4135, 8307, 3736, 1004, 9991}, {2348, 1451, 3522, 2883, 3047, 6650}, {4047, 8828, 8732, 5743, 1091, 381}}
	for i, depth := range []float64{1, 1.2, 3, 3.2} {
		var distance float64
		for d := range x {
			distance += scales[i][d] * square(x[d]-centres[i][d]/1e4)
		}
		sum -= depth * math.Exp(-distance)
	}
	return sum
}

func cube(name string, f func([]float64) float64, dimensions int, low, high, minimum float64) testFunction {
	return testFunction{name, f, slices.Repeat([]float64{low}, dimensions), slices.Repeat([]float64{high}, dimensions), minimum}
}

var testFunctions = []testFunction{
	{"Branin", functions.BraninHoo{}.Func, []float64{-5, 0}, []float64{10, 15}, 0.397887},
	cube("Hartmann 6", hartmann6, 6, 0, 1, -3.32237),
	cube("Rosenbrock 4", functions.ExtendedRosenbrock{}.Func, 4, -2, 2, 0),
	cube("Levy 5", functions.Levy{}.Func, 5, -10, 10, 0),
}

// medianRegret is how far above the minimum a search ends, over several seeds.
func (f testFunction) medianRegret(t *testing.T, schedule Schedule, seeds int) float64 {
	var regrets []float64
	for seed := range uint64(seeds) {
		s := Search{Schedule: schedule, Seed: seed}
		for d := range f.low {
			s.Space = append(s.Space, Dimension{Name: strconv.Itoa(d), Low: f.low[d], High: f.high[d]})
		}
		var trials []Trial
		for range s.Trials {
			point, err := s.propose(trials)
			if err != nil {
				t.Fatal(err)
			}
			var x []float64
			for _, d := range s.Space {
				x = append(x, point[d.Name])
			}
			trials = append(trials, Trial{Point: point, Scores: []float64{-f.f(x)}})
		}
		regrets = append(regrets, -Best(trials).Score()-f.minimum)
	}
	slices.Sort(regrets)
	return regrets[seeds/2]
}

func compareWithRandom(t *testing.T, list []testFunction, schedule Schedule, seeds int) {
	for _, f := range list {
		guided := f.medianRegret(t, schedule, seeds)
		random := f.medianRegret(t, Schedule{Trials: schedule.Trials, Random: schedule.Trials, Parallel: 1}, seeds)
		t.Logf("%s: median regret %.3g, against %.3g for random search", f.name, guided, random)
		if guided < -1e-4 || guided > random/2 {
			t.Errorf("%s: regret is not between 0 and half that of random search", f.name)
		}
	}
}

func TestBeatsRandomSearch(t *testing.T) {
	compareWithRandom(t, testFunctions[:2], Schedule{Trials: 40, Random: 10, Parallel: 2}, 3)
}

func TestBeatsRandomSearchAtFullLength(t *testing.T) {
	compareWithRandom(t, testenv.Long(t, testFunctions[:1], testFunctions), Schedule{Trials: 128, Random: 32, Parallel: 4}, 3)
}

func TestLikelihoodGradient(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var positions [][]float64
	var values []float64
	for range 12 {
		positions = append(positions, []float64{random.Float64(), random.Float64()})
		values = append(values, random.NormFloat64())
	}
	surprise := func(logs, slopes []float64) float64 {
		p, err := condition(newMatern(logs), positions, values)
		if err != nil {
			t.Fatal(err)
		}
		return p.surprise(slopes)
	}
	logs, got := []float64{-1, -0.3, 0.2, -2}, make([]float64, 4)
	surprise(logs, got)
	want := fd.Gradient(nil, func(x []float64) float64 { return surprise(x, make([]float64, 4)) }, logs, &fd.Settings{Formula: fd.Central})
	if !floats.EqualApprox(got, want, 1e-6) {
		t.Errorf("gradient %v, want %v", got, want)
	}
}

// bowl is a search over every kind of dimension, with an infeasible corner.
func bowl(trials int) *Search {
	return &Search{
		Schedule: Schedule{Trials: trials, Random: 8, Parallel: 3, Grace: 2},
		Seed:     7,
		Space: Space{
			{Name: "filters", Low: 8, High: 32, Step: 1},
			{Name: "dropout", Low: 0.1, High: 0.3, Step: 0.1},
			{Name: "rate", Low: 1e-4, High: 1, Log: true},
		},
		Feasible: func(p Point) bool { return p["filters"] < 28 },
	}
}

const bowlSteps = 5

func bowlObjective(_ context.Context, trial Trial, report func(float64) bool) error {
	p := trial.Point
	loss := square(p["filters"]/10-2) + p["dropout"] + square(math.Log10(p["rate"])+2)
	for step := 1; step <= bowlSteps && report(-loss-1/float64(step)); step++ {
	}
	return nil
}

func mustRun(t *testing.T, s *Search, dir string) []Trial {
	t.Helper()
	trials, err := s.Run(t.Context(), dir, bowlObjective)
	if err != nil {
		t.Fatal(err)
	}
	return trials
}

func TestTrialsKeepToTheSpaceAndHopelessOnesStop(t *testing.T) {
	trials, stopped := mustRun(t, bowl(24), t.TempDir()), 0
	for _, trial := range trials {
		p := trial.Point
		if f := p["filters"]; f != math.Floor(f) || f < 8 || f >= 28 || !slices.Contains([]float64{0.1, 0.2, 0.3}, p["dropout"]) || p["rate"] < 1e-4 || p["rate"] > 1 {
			t.Errorf("trial %d is at %v", trial.Index, p)
		}
		if len(trial.Scores) < bowlSteps {
			stopped++
		}
	}
	if best := Best(trials); stopped == 0 || best.Stopped {
		t.Errorf("%d trials were stopped, and the best is %+v", stopped, best)
	}
}

func TestRefusals(t *testing.T) {
	dir := t.TempDir()
	mustRun(t, bowl(3), dir)
	other := bowl(3)
	other.Subject = "other data"
	if _, err := other.Run(t.Context(), dir, bowlObjective); err == nil {
		t.Error("a journal was resumed by another search")
	}
	other.Feasible = func(Point) bool { return false }
	if _, err := other.Run(t.Context(), t.TempDir(), bowlObjective); !errors.Is(err, errNoPoint) {
		t.Errorf("an infeasible space gave %v", err)
	}
	_, err := bowl(3).Run(t.Context(), t.TempDir(), func(_ context.Context, _ Trial, report func(float64) bool) error {
		report(math.NaN())
		return nil
	})
	if err == nil {
		t.Error("a score of NaN was accepted")
	}
}

func TestWorkersMatchASingleRun(t *testing.T) {
	want, dir := mustRun(t, bowl(20), t.TempDir()), t.TempDir()
	ran, results := make(chan int, 100), make(chan []Trial)
	for range 4 {
		go func() {
			s := bowl(20)
			s.Finished = func(trial Trial) { ran <- trial.Index }
			trials, err := s.Run(t.Context(), dir, bowlObjective)
			if err != nil {
				t.Error(err)
			}
			results <- trials
		}()
	}
	for range 4 {
		if diff := cmp.Diff(want, <-results); diff != "" {
			t.Error(diff)
		}
	}
	if len(ran) != 20 {
		t.Errorf("20 trials were run %d times", len(ran))
	}
}
