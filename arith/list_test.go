package arith_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/cremona"
	"github.com/rootnum/rootnum/arith/dirichlet"
)

func TestFromCoefficientsRefusesTheImpossible(t *testing.T) {
	for _, test := range []struct {
		degree    int
		conductor int64
		values    []float64
		want      string
	}{
		{5, 37, []float64{0}, "must be 2, 3 or 4"},
		{2, 0, []float64{0}, "positive conductor"},
		{2, 7, []float64{0}, "at least 11"},
		{2, 37, nil, "no coefficients"},
		{2, 37, []float64{-2, 0.5}, "p = 3 is 0.5, which is not an integer"},
		{2, 37, []float64{math.NaN()}, "not an integer"},
		{2, 37, []float64{math.Inf(1)}, "Hasse-Weil"},
		{2, 37, []float64{-2, -3, 5}, "p = 5 is 5, which is past the Hasse-Weil bound of 4"},
		{2, 14, []float64{0}, "forces 1 or -1"},
		{2, 27, []float64{0, 1}, "3 has exponent 3 in the conductor, which forces 0"},
		{2, 125, []float64{0, 0, 0}, "5^3 divides"},
		{2, 1 << 60, []float64{0}, "2^9 divides"},
		{4, 249, []float64{6}, "bound of 5"},
		{4, 249, []float64{0, 5}, "forces |a_p| <= 4"},
		{4, 343, []float64{0, 0, 0, 2}, "forces 1 or -1"},
		{3, 111, []float64{-2.41, -1.73}, "p = 2 is -2.41, which is not chi(p)"},
		{3, 111, []float64{math.NaN()}, "which is not chi(p)"},
		{3, 37 * 7, []float64{-2.41421, -1.73205, -1.89443}, "fit no quadratic character"},
		{3, 111, []float64{-2.41421}, "alike"},
	} {
		_, err := arith.FromCoefficients(test.degree, big.NewInt(test.conductor), test.values)
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}

func TestRealCoefficientsAreAccepted(t *testing.T) {
	for _, class := range cremona.Classes(1000) {
		conductor := big.NewInt(int64(class.Conductor))
		curve := arith.Elliptic(class.Curve(), nil)
		listed, err := arith.FromCoefficients(2, conductor, must(curve.Coefficients(t.Context(), 50)))
		if err != nil {
			t.Fatalf("%s: %v", class.Label(), err)
		}
		if !slices.Equal(must(listed.EulerFactors(t.Context(), 50)), must(curve.EulerFactors(t.Context(), 50))) {
			t.Fatalf("%s: the Euler factors differ", class.Label())
		}
	}
}

func TestDegreeThreeIsRecoveredFromFourDecimals(t *testing.T) {
	random, classes := rand.New(rand.NewPCG(1, 2)), cremona.Classes(2000)
	for _, d := range []int64{-3, -4, 5, 8, -8, 12, -15, -24, 28, -163, 1365, -1000003, 4 * 1000003} {
		for range 10 {
			class, chi := classes[random.IntN(len(classes))], must(dirichlet.NewQuadratic(d))
			want := must(arith.Elliptic(class.Curve(), big.NewInt(int64(class.Conductor))).Times(chi))
			values := must(want.Coefficients(t.Context(), 5000))
			for i := range values {
				values[i] = math.Round(values[i]*1e4) / 1e4
			}
			got, err := arith.FromCoefficients(3, want.Conductor(), values)
			if err != nil {
				t.Fatalf("%s times %d: %v", class.Label(), d, err)
			}
			if got.Character() != chi || got.Base().Conductor().Int64() != int64(class.Conductor) ||
				!slices.Equal(must(got.Traces(t.Context(), 5000)), must(want.Traces(t.Context(), 5000))) {
				t.Fatalf("%s times %d came back changed", class.Label(), d)
			}
		}
	}
}

func TestFromProductChecksTheStatedCharacter(t *testing.T) {
	values := []float64{-2.41421, -1.73205}
	for d, want := range map[int64]string{-3: "", 5: "does not divide", 37: "p = 3"} {
		_, err := arith.FromProduct(big.NewInt(111), must(dirichlet.NewQuadratic(d)), values)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%d: got %v", d, err)
		}
	}
}
