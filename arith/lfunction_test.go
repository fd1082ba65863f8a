package arith_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"sync"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/cremona"
	"github.com/rootnum/rootnum/arith/dirichlet"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/genus2"
	"github.com/rootnum/rootnum/internal/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func curve37() *arith.LFunction {
	return arith.Elliptic(must(elliptic.FromInt64([5]int64{0, 0, 1, -1, 0})), big.NewInt(37))
}

var bad249 = []arith.EulerFactor{{Prime: 3, C: [4]int64{2, 0, -3}}, {Prime: 83, C: [4]int64{-1, 83, -83}}}

func curve249(bad []arith.EulerFactor) *arith.LFunction {
	return arith.Genus2(must(genus2.FromInt64([]int64{0, 1, 1}, []int64{1, 0, 0, 1})), big.NewInt(249), bad)
}

// Every prime divides 0, so as a conductor it would empty the sums, and leave no twist to find.
func TestConductorThatIsNotPositiveIsUnknown(t *testing.T) {
	for _, n := range []*big.Int{new(big.Int), big.NewInt(-37)} {
		for _, l := range []*arith.LFunction{arith.Elliptic(curve37().Elliptic(), n), arith.Genus2(curve249(nil).Genus2(), n, nil)} {
			if l.Conductor() != nil || l.IsBad(5) {
				t.Errorf("degree %d, given %v: conductor %v, bad at 5: %v", l.Degree(), n, l.Conductor(), l.IsBad(5))
			}
		}
	}
}

func TestDirichletAgreesWithPARI(t *testing.T) {
	// The second model is not minimal at 2, 3 or 5, and comes with no conductor.
	ls := []*arith.LFunction{
		curve37(),
		arith.Elliptic(must(elliptic.FromInt64([5]int64{0, 0, 0, -82 * 810000, 0})), nil),
		arith.Elliptic(must(elliptic.FromInt64([5]int64{1, 0, 0, -1070, 7812})), nil),
	}
	for _, l := range ls {
		var want []float64
		line := testenv.GP(t, fmt.Sprintf("print(ellan(ellinit(%v), 5000))", l.Elliptic()))[0]
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		for _, limit := range []uint64{0, 1, 2, 3, 4, 8, 9, 120, 121, 2310, 4096, 5000} {
			if got := must(l.EulerProduct(t.Context(), limit)).Dirichlet()[1:]; !slices.Equal(got, want[:limit]) {
				t.Errorf("%v: a_n up to %d differ", l.Elliptic(), limit)
			}
		}
	}
}

// The Dirichlet coefficients and the power sums are computed apart, and are tied
// by a_n log n = sum over p^k | n of c(p^k) log p a_(n/p^k).
func TestPowerSumsAreTheLogarithmicDerivative(t *testing.T) {
	const limit = 1000
	for _, l := range []*arith.LFunction{curve37(), curve249(bad249)} {
		a := must(l.EulerProduct(t.Context(), limit)).Dirichlet()
		sums, complete, err := l.PowerSums(t.Context(), limit, limit)
		if err != nil || !complete {
			t.Fatal(complete, err)
		}
		got := make([]float64, limit+1)
		for _, sum := range sums {
			power := int(math.Round(math.Pow(float64(sum.Prime), float64(sum.K))))
			for n := power; n <= limit; n += power {
				got[n] += sum.Value * math.Sqrt(float64(power)) * math.Log(float64(sum.Prime)) * a[n/power]
			}
		}
		for n := 1; n <= limit; n++ {
			if want := a[n] * math.Log(float64(n)); math.Abs(got[n]-want) > 1e-9 {
				t.Fatalf("degree %d, n = %d: got %v, want %v", l.Degree(), n, got[n], want)
			}
		}
	}
}

func TestDegreeThreeAddsTheCharacter(t *testing.T) {
	l := must(curve37().Times(must(dirichlet.NewQuadratic(-3))))
	if l.Degree() != 3 || l.Conductor().Int64() != 111 || l.Base().Degree() != 2 || l.Base().Conductor().Int64() != 37 {
		t.Errorf("degree %d, conductor %v", l.Degree(), l.Conductor())
	}
	sums, _, err := l.PowerSums(t.Context(), 3, 4)
	want := []arith.PowerSum{{Prime: 2, K: 1, Value: -1 - math.Sqrt2}, {Prime: 2, K: 2, Value: 1}, {Prime: 3, K: 1, Value: -math.Sqrt(3)}}
	if err != nil || !slices.EqualFunc(sums, want, func(a, b arith.PowerSum) bool {
		return a.Prime == b.Prime && a.K == b.K && math.Abs(a.Value-b.Value) < 1e-14
	}) {
		t.Errorf("got %v, %v", sums, err)
	}
	if _, err := l.Times(l.Character()); err == nil {
		t.Error("a second character was accepted")
	}
}

func TestWhatIsUnknownIsNotPadded(t *testing.T) {
	short := must(arith.FromCoefficients(2, big.NewInt(37), []float64{-2, -3, -2, -1}))
	for _, l := range []*arith.LFunction{short, curve37().Truncate(7)} {
		if traces, err := l.Traces(t.Context(), 10); err != nil || len(traces) != 4 {
			t.Errorf("got %v, %v", traces, err)
		}
		_, err := l.Traces(t.Context(), 100)
		if tooFew, ok := errors.AsType[*arith.TooFewError](err); !ok || tooFew.Need != 25 || tooFew.Have != 4 {
			t.Errorf("got %v", err)
		}
	}
	if _, err := curve37().Traces(t.Context(), math.MaxUint64); err == nil {
		t.Error("no limit on the primes")
	}
	if _, err := curve249(bad249).EulerFactors(t.Context(), genus2.MaxFactorPrime+100); err == nil {
		t.Error("no limit on genus 2 Euler factors")
	}
	listed := must(arith.FromCoefficients(4, big.NewInt(249), must(curve249(bad249).Coefficients(t.Context(), 100))))
	for _, l := range []*arith.LFunction{listed, curve249(nil), curve249(bad249[:1])} {
		if _, err := l.EulerProduct(t.Context(), 100); !errors.Is(err, arith.ErrPartialFactor) {
			t.Errorf("got %v", err)
		}
		if _, complete, err := l.PowerSums(t.Context(), 100, 100); complete || err != nil {
			t.Errorf("got %v, %v", complete, err)
		}
	}
}

func TestPrefetchAndConcurrentUseAgree(t *testing.T) {
	var fetched, asked []*arith.LFunction
	var bounds []uint64
	for i, class := range cremona.Classes(150) {
		fetched = append(fetched, arith.Elliptic(class.Curve(), nil))
		asked = append(asked, arith.Elliptic(class.Curve(), nil))
		bounds = append(bounds, uint64(3*i))
	}
	fetched, asked, bounds = append(fetched, curve249(bad249)), append(asked, curve249(bad249)), append(bounds, 100)
	if err := arith.Prefetch(t.Context(), append(fetched, nil), append(bounds, 5)); err != nil {
		t.Fatal(err)
	}
	for i, l := range asked {
		var group sync.WaitGroup
		for _, bound := range []uint64{bounds[i] / 2, bounds[i], 2 * bounds[i]} {
			group.Go(func() {
				if !slices.Equal(must(l.Traces(t.Context(), bound)), must(fetched[i].Traces(t.Context(), bound))) {
					t.Errorf("%v differs up to %d", l.Elliptic(), bound)
				}
			})
		}
		group.Wait()
	}
}

func TestLogConductor(t *testing.T) {
	huge := new(big.Int).Exp(big.NewInt(10), big.NewInt(400), nil)
	if got := arith.Elliptic(curve37().Elliptic(), huge).LogConductor(); math.Abs(got-400*math.Ln10) > 1e-11 {
		t.Errorf("got %v", got)
	}
}
