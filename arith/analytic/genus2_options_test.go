package analytic_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/genus2"
	"github.com/rootnum/rootnum/arith/integer"
)

func ExampleCompleteGenus2() {
	// y^2 = x^5 + x^4 + x^3 + x^2 + x + 1 has wild reduction at 2.
	c, err := genus2.FromInt64([]int64{1, 1, 1, 1, 1, 1}, nil)
	if err != nil {
		log.Fatal(err)
	}
	options := analytic.Genus2Options{Factoring: integer.DefaultBudget, Series: analytic.DefaultBudget}
	result, err := analytic.CompleteGenus2(context.Background(), c, options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.L.Conductor(), result.Exact)
	// Output: 27648 false
}

func TestGenus2ClaimsAndLimits(t *testing.T) {
	nodal := genus2Curve(t, []int64{0, 1, 1}, []int64{1, 0, 0, 1})
	wild := genus2Curve(t, []int64{1, 1, 1, 1, 1, 1}, nil)
	largeNodal := genus2Curve(t, []int64{102, -58, 96, 14, -72, 40, 62}, []int64{1, 1, 0, 1})
	largeWild := genus2Curve(t, []int64{101, -57, 93, 14, -71, 1}, nil)
	type options = analytic.Genus2Options
	const plenty = analytic.DefaultBudget
	for name, test := range map[string]struct {
		curve   *genus2.Curve
		options options
		want    error
	}{
		"right claim, exact":       {nodal, options{Conductor: big.NewInt(249)}, nil},
		"wrong claim, exact":       {nodal, options{Conductor: big.NewInt(498)}, analytic.ErrWrongConductor},
		"zero claim":               {wild, options{Conductor: new(big.Int)}, analytic.ErrWrongConductor},
		"right claim, wild":        {wild, options{Conductor: big.NewInt(27648), Series: plenty}, nil},
		"claim of half":            {wild, options{Conductor: big.NewInt(27648 / 2), Series: plenty}, analytic.ErrWrongConductor},
		"claim of double":          {wild, options{Conductor: big.NewInt(27648 * 2), Series: plenty}, analytic.ErrWrongConductor},
		"claim with a good prime":  {wild, options{Conductor: big.NewInt(27648 * 5), Series: plenty}, analytic.ErrWrongConductor},
		"limit":                    {wild, options{MaxConductor: big.NewInt(27647), Series: plenty}, analytic.ErrLargeConductor},
		"no series budget":         {wild, options{}, analytic.ErrOverBudget},
		"large, needing no series": {largeNodal, options{Factoring: integer.DefaultBudget}, nil},
		"large and wild":           {largeWild, options{Factoring: integer.DefaultBudget, Series: plenty}, analytic.ErrOverBudget},
	} {
		if _, err := analytic.CompleteGenus2(t.Context(), test.curve, test.options); !errors.Is(err, test.want) {
			t.Errorf("%s: %v, want %v", name, err, test.want)
		}
	}
}

// The sign from local root numbers must be that of the functional equation. Twists
// bring in the additive reduction that small curves seldom have.
func TestGenus2ExactAnswersSatisfyTheEquation(t *testing.T) {
	random, options := rand.New(rand.NewPCG(1, 2)), analytic.Genus2Options{MaxConductor: big.NewInt(3_000_000)}
	for checked := 0; checked < 150; {
		f, h := make([]int64, 7), make([]int64, 4)
		for i := range h {
			h[i] = random.Int64N(2)
		}
		for i := range f {
			f[i] = random.Int64N(5) - 2
		}
		// The twist by d = 1 mod 4 is y^2 + h y = d f + (d - 1)/4 h^2.
		d := []int64{1, -3, -3, 5, 5, -7}[random.IntN(6)]
		for i := range f {
			f[i] *= d
		}
		for i, x := range h {
			for j, y := range h {
				f[i+j] += (d - 1) / 4 * x * y
			}
		}
		c, err := genus2.FromInt64(f, h)
		if err != nil {
			continue
		}
		result, err := analytic.CompleteGenus2(t.Context(), c, options)
		if err != nil {
			continue // with no budget for a series, only exact answers come back
		}
		checked++
		if equation, err := analytic.RootNumber(t.Context(), result.L, analytic.DefaultBudget); err != nil || equation.RootNumber != result.RootNumber {
			t.Errorf("%v: N = %v and w = %d, but the series gives %+v, %v", c, result.L.Conductor(), result.RootNumber, equation, err)
		}
	}
}
