package elliptic_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/exact"
	"github.com/rootnum/rootnum/internal/testenv"
)

func TestRealPeriodIsPARIs(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	small := func() *big.Int { return big.NewInt(rng.Int64N(41) - 20) }
	var curves []*elliptic.Curve
	script := "default(realprecision,2000);\n"
	for i := range 150 {
		a := [5]*big.Int{small(), small(), small(), small(), small()}
		if i%2 == 0 { // a huge a2 makes two roots nearly equal
			k := rng.IntN(5)
			a[k] = exact.Mul(a[k], integer.Power(big.NewInt(10), rng.IntN(400)))
		}
		if c, err := elliptic.FromBig(a); err == nil {
			curves = append(curves, c)
			script += fmt.Sprintf("e=ellinit(%v);printf(\"%%.18f\\n\",log(e.omega[1]*if(e.disc>0,2,1)))\n", c)
		}
	}
	for i, line := range testenv.GP(t, script) {
		want, err := strconv.ParseFloat(line, 64)
		if got := curves[i].LogRealPeriod(); err != nil || !(math.Abs(got-want) < 1e-14*(1+math.Abs(want))) {
			t.Errorf("%v: got %v, want %s", curves[i], got, line)
		}
	}
}

func TestTamagawaProductAndPeriodGiveTheBSDFactor(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	var script strings.Builder
	var got []float64
	for range 50 {
		c, _ := elliptic.FromInt64([5]int64{rng.Int64N(2), 0, 0, 36 * rng.Int64N(99), 216 * (1 + rng.Int64N(99))})
		g, err := c.Global(t.Context(), nil, integer.DefaultBudget)
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, g.Minimal.RealPeriod()*float64(g.TamagawaProduct().Int64()))
		fmt.Fprintf(&script, "e=ellinit(%v);printf(\"%%.18f\\n\",ellbsd(e)*elltors(e)[1]^2)\n", g.Minimal)
	}
	for i, line := range testenv.GP(t, script.String()) {
		if want, _ := strconv.ParseFloat(line, 64); !(math.Abs(got[i]/want-1) < 1e-13) {
			t.Errorf("case %d: got %v, want %s", i, got[i], line)
		}
	}
}
