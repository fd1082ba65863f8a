package genus2

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/internal/testenv"
)

func trials(quick int) int {
	return testenv.Size(quick, 20*quick)
}

func gpSextic(c *Curve) string {
	return "Polrev(" + strings.ReplaceAll(fmt.Sprint(c.sextic), " ", ",") + ")"
}

// gpFactor prints a polynomial as fmt prints an EulerFactor.
const gpFactor = `show(P) = print("[", strjoin(Vecrev(P, 5), " "), "]");` + "\n"

func TestGoodFactorsAgainstPARI(t *testing.T) {
	random, primes := rand.New(rand.NewPCG(3, 4)), integer.Primes(2, 300)
	script, curves, got := gpFactor, []*Curve{}, []EulerFactor{}
	for n := trials(150); len(got) < n; {
		p := primes[random.IntN(1+random.IntN(len(primes)))]
		c := clustered(random, 2+5*random.Int64N(2))
		if integer.Residue(c.discriminant, p) == 0 {
			continue
		}
		other := disguised(t, random, c, int64(p))
		factor, _, _ := other.GoodFactor(p)
		if traces, err := other.Traces(t.Context(), []uint64{p}); err != nil || int64(traces[0]) != -factor[1] {
			t.Errorf("%v at %d: trace %v (%v), but factor %v", other, p, traces, err, factor)
		}
		script += fmt.Sprintf("show(polrecip(hyperellcharpoly(Mod(1, %d) * apply(Polrev, %v))))\n", p, c)
		curves, got = append(curves, other), append(got, factor)
	}
	for i, want := range testenv.GP(t, script) {
		if fmt.Sprint(got[i]) != want {
			t.Errorf("%v: factor %v, want %s", curves[i], got[i], want)
		}
	}
}

func TestBadPrimesAgainstPARI(t *testing.T) {
	testenv.NeedPARI217(t)
	random := rand.New(rand.NewPCG(5, 6))
	script := gpFactor
	var curves []*Curve
	var locals []Local
	for n := trials(100); len(curves) < n; {
		p := []int64{3, 3, 5, 7, 11}[len(curves)%5]
		c := clustered(random, p)
		if len(curves)%2 == 1 {
			c = crowded(random, p)
		}
		if _, rest := integer.Valuation(c.discriminant, big.NewInt(p)); rest.BitLen() > 100 {
			continue // PARI factors the discriminant
		}
		curves, locals = append(curves, c), append(locals, disguised(t, random, c, p).Local(big.NewInt(p)))
		script += fmt.Sprintf("P = %s; F = 1 / lfuneuler(lfungenus2(P), %d); print1(valuation(genus2red(P, %[2]d)[1], %[2]d), \" \"); show(F)\n", gpSextic(c), p)
	}
	lines, simple := testenv.GP(t, script), 0
	for i, l := range locals {
		got := candidatesOf(t, l)[0]
		// PARI 2.17 gives the factor 1 for some reductions with a loop, even of exponent 2 or 3,
		// which no curve can have. Only its exponent counts there.
		dropped := lines[i] == fmt.Sprint(got.ConductorExponent, EulerFactor{1}) && (got.ConductorExponent < 4 || got.Factor.degree() == 1)
		if fmt.Sprint(got.ConductorExponent, got.Factor) != lines[i] && !dropped {
			t.Errorf("%v at %v: %v, want %s", curves[i], l.Prime, got, lines[i])
		}
		if l.Simple {
			simple++
		}
	}
	t.Logf("%d of %d simple", simple, len(locals))
}
