package field

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/exact"
	"github.com/rootnum/rootnum/internal/testenv"
)

// randomFields returns fields, and the forms of large index that gave them.
func randomFields(t *testing.T, n int) (fields []*Field, forms []Form) {
	random := rand.New(rand.NewPCG(1, 1))
	number := func(size int64) *big.Int { return big.NewInt(random.Int64N(2*size+1) - size) }
	for len(fields) < n {
		f := Form{number(30), number(30), number(300), number(300)}
		f = f.transform(substitution{{number(50), number(50)}, {number(50), number(50)}})
		if f.discriminant().Sign() == 0 {
			continue
		}
		factors, err := integer.Factor(t.Context(), f.discriminant(), nil, integer.DefaultBudget)
		if err != nil {
			t.Fatal(err)
		}
		var primes []*big.Int
		for _, factor := range factors.Factors {
			primes = append(primes, factor.Prime)
		}
		if k, err := New(Maximal(f, primes)); err == nil {
			fields, forms = append(fields, k), append(forms, f)
		} else if !errors.Is(err, ErrReducible) {
			t.Fatal(err)
		}
	}
	return fields, forms
}

var testPrimes = []int64{2, 3, 5, 7, 11, 101, 103, 65537, 1<<30 - 35, 1<<61 - 1}

func TestDiscriminantsAndPrimesMatchPARI(t *testing.T) {
	fields, forms := randomFields(t, 100)
	var script strings.Builder
	var got []string
	for i, k := range fields {
		f := forms[i]
		fmt.Fprintf(&script, "K = nfinit(polredbest(Pol([%v,%v,%v,%v]))); print(K.disc);\n", f[0], f[1], f[2], f[3])
		got = append(got, k.Form.discriminant().String())
		for _, p := range testPrimes {
			fmt.Fprintf(&script, "print(fromdigits(vecsort([P.e | P <- idealprimedec(K, %d), P.f == 1], , 4)));\n", p)
			digits := 0
			for _, q := range k.PrimesAbove(big.NewInt(p)) {
				digits = 10*digits + q.Ramification
			}
			got = append(got, fmt.Sprint(digits))
		}
	}
	if want := testenv.GP(t, script.String()); !slices.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

// The coefficients of a reduced form are bounded by its discriminant.
func TestFormsAreReduced(t *testing.T) {
	fields, _ := randomFields(t, 200)
	for _, k := range fields {
		a, b, c, d := k.Form[0], k.Form[1], k.Form[2], k.Form[3]
		for _, n := range []*big.Int{exact.Mul(a, a), exact.Mul(a, d), exact.Quo(exact.Mul(b, c), big.NewInt(9))} {
			if exact.Mul(n, n).CmpAbs(k.Discriminant) > 0 {
				t.Errorf("%v, of discriminant %v, is not reduced", k.Form, k.Discriminant)
			}
		}
	}
}

func TestPrimeTimesItsInverseIsRational(t *testing.T) {
	fields, _ := randomFields(t, 50)
	for _, k := range fields {
		for _, p := range testPrimes {
			for _, q := range k.PrimesAbove(big.NewInt(p)) {
				prime := k.MulIdeal(Whole, k.PairOf(q, false).Generators())
				product := k.MulIdeal(prime, k.PairOf(q, true).Generators())
				if norm := exact.Mul(prime[0][0], prime[1][1], prime[2][2]); norm.CmpAbs(q.P) != 0 {
					t.Errorf("%v: a prime above %d has the norm %v", k.Form, p, norm)
				}
				for i, x := range product {
					if x[i].CmpAbs(q.P) != 0 || !exact.Divides(q.P, exact.Content(x[:]...)) {
						t.Errorf("%v: the product above %d is %v", k.Form, p, product)
					}
				}
			}
		}
	}
}
