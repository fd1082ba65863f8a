package mordellweil

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/internal/testenv"
)

type tabulated struct {
	curve      *elliptic.Curve
	generators []elliptic.Point
	regulator  float64
}

// cremonaCurves returns the curves of positive rank in a range of conductors.
func cremonaCurves(t *testing.T, from, to int) []tabulated {
	t.Helper()
	if testenv.GP(t, `print(iferr(#ellsearch(11),error,0))`)[0] == "0" {
		testenv.Missing(t, "PARI's elldata")
	}
	var curves []tabulated
	const script = `forell(c,%d,%d,if(#c[3],print(c[2],";",c[3],";",strprintf("%%.18f",matdet(ellheightmatrix(ellinit(c[2]),c[3]))))))`
	for _, line := range testenv.GP(t, fmt.Sprintf(script, from, to)) {
		fields := strings.Split(line, ";")
		curves = append(curves, tabulated{parseCurve(t, fields[0]), parsePoints(t, fields[1]), parseFloat(t, fields[2])})
	}
	t.Logf("%d curves", len(curves))
	return curves
}

func TestCombinationsSaturateToCremonasGenerators(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	curves := append(cremonaCurves(t, 1, testenv.Size(450, 3000)), cremonaCurves(t, 5077, 5077)...)
	for _, c := range curves {
		// A triangular matrix with small primes on its diagonal, and one point too many.
		var points []elliptic.Point
		torsion := TorsionOf(c.curve).Points
		for i, g := range c.generators {
			p := c.curve.Add(c.curve.Mul(g, []int64{1, 2, 3, 4, 5, 6, 7, 9}[rng.IntN(8)]), torsion[rng.IntN(len(torsion))])
			for _, earlier := range c.generators[:i] {
				p = c.curve.Add(p, c.curve.Mul(earlier, rng.Int64N(7)-3))
			}
			points = append(points, p)
		}
		s := spanOf(t, c.curve, append(points, c.curve.Add(points[0], points[len(points)-1]))...)
		if got := saturatedRegulator(t, s, 7); s.Rank() != len(c.generators) || !(math.Abs(got/c.regulator-1) < 1e-9) {
			t.Fatalf("%v from %v: rank %d and regulator %v, want %v", c.curve, points, s.Rank(), got, c.regulator)
		}
	}
}

func TestAddSaysWhetherTheRankGrew(t *testing.T) {
	c := parseCurve(t, "[0,0,1,-7,6]")
	g := parsePoints(t, "[0,2],[1,0],[2,0]")
	s := New(c)
	for i, step := range []struct {
		point elliptic.Point
		grew  bool
	}{
		{elliptic.Point{}, false}, {c.Mul(c.Add(g[0], g[1]), 3), true}, {c.Sub(g[0], g[1]), true}, {c.Mul(g[0], 41), false},
		{g[1], false}, {c.Mul(g[2], 32), true}, {g[2], false},
	} {
		if grew, err := s.Add(t.Context(), step.point); grew != step.grew || err != nil {
			t.Errorf("step %d: grew %v, error %v", i, grew, err)
		}
	}
	if got := saturatedRegulator(t, s, 2); math.Abs(got-0.417143558758384) > 1e-12 {
		t.Errorf("regulator %v", got)
	}
	if _, err := s.Add(t.Context(), parsePoints(t, "[0,1]")[0]); !errors.Is(err, ErrNotOnCurve) {
		t.Errorf("a false point gave %v", err)
	}
}

func TestSaturationGoesAsFarAsItSays(t *testing.T) {
	c := parseCurve(t, "[0,0,1,-1,0]")
	s := spanOf(t, c, c.Mul(parsePoints(t, "[0,0]")[0], 97))
	if ratio := saturatedRegulator(t, s, 96) / saturatedRegulator(t, s, 97); math.Abs(ratio-97*97) > 1e-6 || s.SaturatedTo() != 97 {
		t.Errorf("the regulator fell by %v, and is saturated to %d", ratio, s.SaturatedTo())
	}
}

// PARI checks the certificate by listing 2E(F_p), for every combination of the points.
func TestCertificateHoldsInPARI(t *testing.T) {
	script := `isdouble(e,q)=#q==1||sum(x=0,e.p-1,sum(j=1,#ellordinate(e,x),ellmul(e,[x,ellordinate(e,x)[j]],2)==q));` + "\n"
	for _, test := range [][2]string{{"[0,0,1,-7,6]", "[0,2],[1,0],[2,0]"}, {"[0,0,0,-1156,0]", "[-2,48],[-16,120]"}} {
		c := parseCurve(t, test[0])
		s := spanOf(t, c, parsePoints(t, test[1])...)
		primes, err := s.Certificate(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		script += strings.NewReplacer(" ", ",").Replace(fmt.Sprintf("e=ellinit(%v);g=%v;primes_=%v;", c, append(s.Basis(), s.Torsion().Generators...), primes)) +
			`print(sum(m=0,2^#g-1,q=[0];for(i=1,#g,if(bittest(m,i-1),q=elladd(e,q,g[i])));` +
			`prod(i=1,#primes_,p=primes_[i];#q==1||denominator(q[1])%p==0||isdouble(ellinit(e,p),q*Mod(1,p)))))` + "\n"
	}
	if got := fmt.Sprint(testenv.GP(t, script)); got != "[1 1]" {
		t.Errorf("combinations that are doubles at every prime: %s, want only 0", got)
	}
}

func TestCancelledAddChangesNothing(t *testing.T) {
	c := parseCurve(t, "[0,0,1,-1,0]")
	p := parsePoints(t, "[0,0]")[0]
	s := spanOf(t, c, p)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Add(ctx, c.Mul(p, 2)); !errors.Is(err, context.Canceled) || s.Rank() != 1 {
		t.Errorf("rank %d, error %v", s.Rank(), err)
	}
}
