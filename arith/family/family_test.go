package family_test

import (
	"errors"
	"fmt"
	"math/big"
	"testing"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/family"
	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/arith/ratfunc"
)

func parse(t *testing.T, text string, sections ...string) *family.Family {
	t.Helper()
	f, err := notation.ParseFamily(text, sections...)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestPolesAndRootsOfTheDiscriminantHaveNoFibre(t *testing.T) {
	for text, missing := range map[string]string{
		"y^2 = x(x-1)(x-t)": "[0 1]", "[1/(t+2),t-3]": "[-2]", "(t-1)y^2 = x^3 - x": "[1]", "y^2 = t x^3 + x^2 + 1": "[0]",
		"y^2 = t x^5 + x^4 + 1": "[0]", "y^2 = t x^6 + x^5 + 1": "[]",
	} {
		f, got := parse(t, text), []int64{}
		for value := int64(-4); value <= 4; value++ {
			if _, err := f.Fibre(big.NewRat(value, 1)); errors.Is(err, family.ErrNoFibre) {
				got = append(got, value)
			}
		}
		if fmt.Sprint(got) != missing {
			t.Errorf("%s has no fibre at %v, want %s", text, got, missing)
		}
	}
}

func TestSectionsGivePointsOnEveryFibre(t *testing.T) {
	// The third is twice the first, and has a pole at t = 0.
	f := parse(t, "y^2 = x^3 - x + t^2", "0", "[1,-t]", "1/(4t^2)")
	for value, want := range map[*big.Rat]int{big.NewRat(0, 1): 2, big.NewRat(-7, 3): 3} {
		fibre, err := f.Fibre(value)
		if err != nil || len(fibre.Points()) != want {
			t.Fatalf("at %v: %v, %v", value, fibre, err)
		}
		for _, p := range fibre.Points() {
			if _, err := notation.ParseFamily(fmt.Sprintf("y^2 = x^3 - x + (%v)^2 + t(x - %v)", value, p.X), fmt.Sprintf("[%v,%v]", p.X, p.Y)); err != nil {
				t.Errorf("at %v: %v", value, err)
			}
		}
	}
}

func TestFormsAreMinimalAndGiveTheFibres(t *testing.T) {
	for text, k := range map[string]int{
		"[t,1]": 1, "[1-t,-t,-t,0,0]": 1, "[t^5(t+1)^8*7^4,t^6(t+1)^12*7^6/5^6]": 1, "(t^2+1)y^2 = x^3 - x": 1, "[0,t^7/3]": 1, "[0,t^7+1]": 2,
		"[1/t,0,(t+1)/(t-5)^2,0,0]": 2, "[t^4,t^6]": 0,
	} {
		f := parse(t, text)
		c4, c6 := f.Forms()
		if len(c4) != 4*k+1 || len(c6) != 6*k+1 {
			t.Errorf("%s: degrees %d and %d, want k = %d", text, len(c4)-1, len(c6)-1, k)
		}
		a, b, zero := big.NewInt(-11), big.NewInt(6), new(big.Int)
		x, y := ratfunc.Form(c4, a, b), ratfunc.Form(c6, a, b)
		curve, err := elliptic.FromBig([5]*big.Int{zero, zero, zero, x.Mul(x, big.NewInt(-27)), y.Mul(y, big.NewInt(-54))})
		fibre, fibreErr := f.Fibre(new(big.Rat).SetFrac(a, b))
		if err != nil || fibreErr != nil {
			t.Fatal(err, fibreErr)
		}
		if _, ok := curve.IsomorphismTo(fibre.Elliptic); !ok {
			t.Errorf("%s: the forms give %v, and the fibre is %v", text, curve, fibre)
		}
	}
}

func Example() {
	f, _ := notation.ParseFamily("y^2 = x^3 + t*x + 1", "0")
	fibre, _ := f.Fibre(big.NewRat(3, 8))
	fmt.Println(fibre, fibre.Points())
	// Output: [0,0,0,3/8,1] [[0,1]]
}
