package ratfunc

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/internal/testenv"
)

func randomPolynomial(random *rand.Rand) Function {
	size := int64(1) << random.IntN(60)
	p := Constant(big.NewRat(1+random.Int64N(size), 1+random.Int64N(3)))
	for range random.IntN(4) {
		p = p.Mul(T()).Add(Int(random.Int64N(2*size+1) - size))
	}
	return p
}

// randomPair returns functions whose polynomials share factors.
func randomPair(random *rand.Rand) (f, g Function) {
	shared := randomPolynomial(random)
	draw := func() Function {
		return randomPolynomial(random).Mul(shared.Pow(random.IntN(3))).Mul(randomPolynomial(random).Mul(shared).Inv())
	}
	return draw(), draw().Neg()
}

func TestFieldLawsHoldInTheNormalForm(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		f, g := randomPair(random)
		root, isSquare := f.Pow(2).Sqrt()
		for name, same := range map[string]Function{
			"sum": f.Add(g).Sub(g), "product": f.Mul(g).Mul(g.Inv()), "root": root.Mul(Int(int64(f.Content().Sign()))),
		} {
			if same.String() != f.String() || !isSquare {
				t.Fatalf("%s: %v became %v", name, f, same)
			}
		}
		for _, factor := range []Function{Int(2), Int(-1), T(), T().Pow(2).Add(Int(1)).Inv()} {
			if _, ok := f.Pow(2).Mul(factor).Sqrt(); ok {
				t.Fatalf("(%v)^2 (%v) has a root", f, factor)
			}
		}
	}
}

func TestAgainstPARI(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var script strings.Builder
	const count = 200
	for range count {
		f, g := randomPair(random)
		sum, p := f.Add(g), f.Denominator().Mul(Int(3))
		value, _ := sum.At(big.NewRat(-10007, 1009))
		degree, _ := sum.Denominator().Size()
		common, _ := GCD(p, g.Denominator()).Size()
		fmt.Fprintf(&script, "f=%v;g=%v;p=%v;print(f+g==%v&&f*g==%v&&subst(f+g,t,-10007/1009)==%v&&poldegree(denominator(f+g),t)==%d&&deriv(p,t)==%v&&poldegree(gcd(p,denominator(g)),t)==%d)\n",
			f, g, p, sum, f.Mul(g), value, degree, p.Derivative(), common)
	}
	if got := strings.Join(testenv.GP(t, script.String()), ""); got != strings.Repeat("1", count) {
		t.Errorf("agreement: %s", got)
	}
}

func Example() {
	t := T()
	f := t.Pow(2).Sub(Int(1)).Mul(Int(2).Mul(t).Add(Int(2)).Inv())
	fmt.Println(f)
	fmt.Println(f.At(big.NewRat(3, 8)))
	// Output:
	// 1/2*t - 1/2
	// -5/16 true
}
