package arith_test

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/cremona"
	"github.com/rootnum/rootnum/arith/integer"
)

func reals(values ...float64) arith.Numbers { return arith.Numbers{Values: values} }

// tau returns Ramanujan's tau(n) at index n - 1, from the product q prod (1 - q^n)^24.
func tau(count int) []float64 {
	series := make([]int64, count)
	series[0] = 1
	for n := 1; n < count; n++ {
		for range 24 {
			for i := count - 1; i >= n; i-- {
				series[i] -= series[i-n] // what overflows on the way cancels
			}
		}
	}
	values := make([]float64, count)
	for i, c := range series {
		values[i] = float64(c)
	}
	return values
}

func atPrimes(an []float64, f func(a, p float64) float64) (ap arith.Numbers) {
	for _, p := range integer.Primes(2, uint64(len(an))) {
		ap.Values = append(ap.Values, f(an[p-1], float64(p)))
	}
	return ap
}

func TestFromListNamesWhatIsWrong(t *testing.T) {
	an := tau(300)
	delta := atPrimes(an, func(a, _ float64) float64 { return a })
	form := func(weight int, conductor int64, ap arith.Numbers) arith.List {
		return arith.List{Gamma: []int{1, 0}, Weight: weight, Conductor: big.NewInt(conductor), AP: ap}
	}
	withFactor := func(p uint64, c ...float64) arith.List {
		list := form(11, 1, delta)
		list.Factors = map[uint64]arith.Numbers{p: reals(c...)}
		return list
	}
	quartic := arith.List{Gamma: []int{0, 0, 1, 1}, Conductor: big.NewInt(283), AP: reals(0), Factors: map[uint64]arith.Numbers{2: reals(1, 0, 0, 1, 1)}}
	for want, list := range map[string]arith.List{
		"as in the analytic one":        form(11, 1, atPrimes(an, func(a, p float64) float64 { return a / math.Pow(p, 5.5) })),
		"size of weight 11, not 12":     form(12, 1, delta),
		"size of weight 11, not 1;":     form(1, 1, delta),
		"look like a_n":                 form(11, 1, reals(an...)),
		"p = 3 is 1000, which is past":  form(11, 1, reals(-24, 1000, 4830)),
		"p = 2 is NaN":                  form(11, 1, reals(math.NaN())),
		"which forces +/-p^1":           form(3, 5, reals(-4, 2, 4)),
		"not self-dual, or":             form(2, 7, reals(1, 1, 1)),
		"1, -1 or 0":                    {Gamma: []int{0}, Conductor: big.NewInt(7), AP: reals(-0.50001)},
		"no motive of weight 1":         {Gamma: []int{0, 0}, Weight: 1, Conductor: big.NewInt(7), AP: reals(0)},
		"from 1 to 8":                   {Gamma: make([]int, 9), Conductor: big.NewInt(7), AP: reals(0)},
		"open prime 4":                  {Gamma: []int{0}, Conductor: big.NewInt(7), AP: reals(0), OpenPrimes: []uint64{4}},
		"constant term":                 withFactor(2, 2048, 24, 1),
		"has degree 1":                  withFactor(2, 1, 24),
		"the a_p of the list":           withFactor(2, 1, -24, 2048),
		"wrong normalisation: it must":  withFactor(2, 1, 24, 1),
		"given at 4, which is not":      withFactor(4, 1, 24, 2048),
		"its own reverse, so the L-fun": quartic,
	} {
		if _, err := arith.FromList(list); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	if _, err := arith.FromCoefficients(2, big.NewInt(37), delta.Values); err == nil || !strings.Contains(err.Error(), "size of weight 11") {
		t.Errorf("with a degree alone: %v", err)
	}
	a := must(must(arith.FromList(withFactor(2, 1, 24, 2048))).Dirichlet(t.Context(), 300))
	for i, want := range an {
		if got := a[i+1] * math.Pow(float64(i+1), 5.5); math.Abs(got/want-1) > 1e-10 {
			t.Fatalf("tau(%d) is %v, want %v", i+1, got, want)
		}
	}
}

func TestNoRealListIsRefusedAtAnyLength(t *testing.T) {
	primes := integer.Primes(2, 300)
	for _, class := range cremona.Classes(300) {
		n := big.NewInt(int64(class.Conductor))
		ap := must(arith.Elliptic(class.Curve(), n).Coefficients(t.Context(), 300))
		square := make([]float64, len(ap))
		for i, p := range primes {
			if square[i] = ap[i]*ap[i] - float64(p); integer.Residue(n, p) == 0 {
				square[i] = 1
			}
		}
		semistable := !slices.ContainsFunc(primes, func(p uint64) bool { return integer.Residue(n, p*p) == 0 })
		for length := 1; length <= len(ap); length += 3 {
			l, err := arith.FromList(arith.List{Gamma: []int{0, 1}, Weight: 1, Conductor: n, AP: reals(ap[:length]...)})
			if err != nil || !l.IsIntegral() {
				t.Fatalf("%s with %d a_p: %v", class.Label(), length, err)
			}
			_, err = arith.FromList(arith.List{Gamma: []int{0, 0, 1}, Weight: 2, Conductor: new(big.Int).Mul(n, n), AP: reals(square[:length]...)})
			if semistable && err != nil {
				t.Fatalf("the square of %s with %d a_p: %v", class.Label(), length, err)
			}
		}
	}
}

func TestOpenPrimesHideTheConductor(t *testing.T) {
	for _, weight := range []int{1, 3} {
		l := must(arith.FromList(arith.List{Gamma: []int{0, 1}, Weight: weight, Conductor: big.NewInt(4 * 37), AP: reals(99, -3, -2), OpenPrimes: []uint64{2}}))
		open, closed := l.OpenPrimes()
		values, factors := must(l.Normalised(t.Context(), []uint64{2, 3})), must(l.LocalFactors(t.Context(), 3))
		if l.Conductor() != nil || !slices.Equal(open, []uint64{2}) || closed.Int64() != 37 || !l.IsBad(2) || !math.IsNaN(values[0]) || !factors[0].Partial || factors[1].Partial {
			t.Errorf("weight %d: got %v, %v, %v, %v", weight, open, closed, values, factors)
		}
		if _, err := l.Dirichlet(t.Context(), 3); !errors.Is(err, arith.ErrPartialFactor) {
			t.Errorf("weight %d: %v", weight, err)
		}
	}
}

// The list is that of zeta(s - 150).
func TestIntegersPastFloat64AreNormalised(t *testing.T) {
	primes := integer.Primes(2, 2000)
	var ap arith.Numbers
	for _, p := range primes {
		ap.AppendInteger(integer.Power(new(big.Int).SetUint64(p), 150))
	}
	l := must(arith.FromList(arith.List{Gamma: []int{-150}, Weight: 300, Conductor: big.NewInt(1), AP: ap}))
	for i, a := range must(l.Normalised(t.Context(), primes)) {
		if math.Abs(a-1) > 1e-14 || l.Precision() != 0 {
			t.Fatalf("at %d: %v within %v", primes[i], a, l.Precision())
		}
	}
}
