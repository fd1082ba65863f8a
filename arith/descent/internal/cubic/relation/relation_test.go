package relation

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith/descent/internal/cubic/field"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/internal/testenv"
)

var testForms = [][4]int64{
	{1, 0, -3, 1}, {1, 0, 0, -100003}, {2, 1, -5, -2}, {6, 1, -70001, 1234567}, {210, -11, 3001, 99991},
	{1, -1000, -1003, -1}, {1, 1, -2345678, 987654321},
}

func fieldOf(t *testing.T, c [4]int64) *field.Field {
	t.Helper()
	form := field.Form{big.NewInt(c[0]), big.NewInt(c[1]), big.NewInt(c[2]), big.NewInt(c[3])}
	factors, err := integer.Factor(t.Context(), field.Maximal(form, nil).Discriminant, nil, integer.DefaultBudget)
	if err != nil {
		t.Fatal(err)
	}
	var primes []*big.Int
	for _, f := range factors.Factors {
		primes = append(primes, f.Prime)
	}
	k, err := field.New(field.Maximal(form, primes))
	if err != nil {
		t.Fatal(err)
	}
	return k
}

// PARI evaluates the explicit formula itself, with its own primes and numerical integrals.
// The criterion must hold at the bound, and fail a little below it.
func TestBoundMeetsTheExplicitFormula(t *testing.T) {
	var script strings.Builder
	script.WriteString(`holds(K, T) = my(L = log(T), S = 0); ` +
		`forprime(p = 2, T, foreach(idealprimedec(K, p), P, my(n = p^P.f); ` +
		`for(m = 1, logint(T, n), S += log(n) / n^(m/2) * (1 - m * log(n) / L)))); ` +
		`2 * S > log(abs(K.disc)) - 3 * (Euler + log(8 * Pi)) - K.r1 * Pi / 2 ` +
		`+ intnum(x = 0, [oo, 1/2], x / L * (3 / (2 * sinh(x / 2)) + K.r1 / (2 * cosh(x / 2))));` + "\n")
	for _, c := range testForms {
		bound := NewBase(fieldOf(t, c), 2, nil).Bound
		fmt.Fprintf(&script, "K = nfinit(polredbest(Pol([%d,%d,%d,%d]))); print(holds(K, %d), holds(K, %d));\n",
			c[0], c[1], c[2], c[3], bound, bound*9/10)
	}
	if got := strings.Join(testenv.GP(t, script.String()), " "); got+" " != strings.Repeat("10 ", len(testForms)) {
		t.Errorf("got %s", got)
	}
}

func TestRelationsFactorTheirNorms(t *testing.T) {
	var chosen []*big.Int
	for _, p := range append(integer.Primes(5000, 5020), integer.Primes(1<<46, 1<<46+100)...) {
		chosen = append(chosen, new(big.Int).SetUint64(p))
	}
	for _, c := range testForms {
		base, work := NewBase(fieldOf(t, c), 500, chosen), integer.DefaultBudget
		finder := NewFinder(base, Meter{t.Context(), &work})
		for i := range base.Len() {
			if 10 < i && i < base.Small()-10 {
				continue
			}
			found := 0
			for r := range finder.Through(i, 1<<16) {
				checkRelation(t, base, i, r)
				if found++; found == 3 {
					break
				}
			}
			if found == 0 {
				t.Errorf("%v: no relation holds %v", c, base.Prime(i))
			}
		}
	}
}

func checkRelation(t *testing.T, base *Base, through int, r Relation) {
	t.Helper()
	rest, holds := new(big.Rat).SetInt(r.Terms[0].Value), false
	if len(r.Terms) == 2 {
		rest.SetFrac(r.Terms[0].Value, r.Terms[1].Value)
	}
	for _, power := range r.Powers {
		q, n := base.Prime(int(power.Prime)), int(power.Exponent)
		rest.Mul(rest, new(big.Rat).SetFrac(integer.Power(q.P, max(-n, 0)), integer.Power(q.P, max(n, 0))))
		holds = holds || int(power.Prime) == through && n != 0
		if n > 0 && !q.Divides(r.Terms[0].Point) {
			t.Errorf("%v does not divide %v", q, r.Terms[0])
		}
	}
	if !holds && len(r.Terms) == 1 || rest.Abs(rest).Cmp(big.NewRat(1, 1)) != 0 {
		t.Errorf("%v, through prime %d, leaves %v", r, through, rest)
	}
}
