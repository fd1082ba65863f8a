package notation

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/internal/badinput"
	"github.com/rootnum/rootnum/internal/testenv"
)

func describe(c Curve) string {
	if c.Genus2 != nil {
		return c.Genus2.String()
	}
	return c.Elliptic.String()
}

// spellings lists, for each curve as it prints, other ways to write it.
var spellings = map[string][]string{
	"[0,0,1,-1,0]": {
		"[0,0,1,-1,0]", " [ 0 , 0 , +1 , -1 , 0 ] ", "(0, 0, 1, -1, 0)", "{0,0,1,-1,0}", "[*0, 0, 1, -1, 0*]",
		"0,0,1,-1,0", "0 0 1 -1 0", "[ 0  0  1 -1  0]", `["0","0","1","-1","0"]`, `"[0,0,1,-1,0]"`, "[0.0,0.0,1.0,-1.0,0.0]",
		"[0,\u00a00,1,−1,0]\u200b", "［0，0，1，－1，0］", "[0,0,2/2,-2^0,0]",
		"y^2 + y = x^3 - x", "Y**2+Y==X**3-X", "y² + y = x³ – x", "x^3 - x = y(y+1)", "y^2 + y + x - x^3 = 0",
		"(y+1)y = (x-1)x(x+1)", "-3y^2 - 3y = 3x - 3x^3", "$y^{2} + y = x^{3} - x$", "y2 + y = x3 − x", "E: y^2+y=x^3-x.",
		"ellinit([0,0,1,-1,0])", "E = ellinit([0,0,1,-1,0]);", "E := EllipticCurve([Rationals() | 0,0,1,-1,0]);",
		"EllipticCurve(QQ, [0,0,1,-1,0])", "EllipticCurve(y^2 + y == x^3 - x)", "[x^3-x,1]", `["37a1", [0,0,1,-1,0], [[0,0]]]`,
		"ellinit([0,0,1,-1,0],1)", "EllipticCurve(x^3-x, 1)", "EllipticCurve(y^2+y-x^3+x)", "EllipticCurve(R![0,-1,0,1], R![1])", "elliptic_curve(QQ, [0,0,1,-1,0])",
		"Elliptic Curve defined by y^2 + y =\n x^3 - x over Rational\nField",
		"%1 = [0, 0, 1, -1, 0, 0, -2, 1, -1, 48, -216, 37, 110592/37, Vecsmall([1]), [Vecsmall([128, 1])], [[2.99, -2.45*I], 0]]",
	},
	"[0,0,0,-16,16]": {"[-16,16]", "[-2^4,2^2^2]", "y^2 = x^3 - 1\\\n6x + 16", "y^2 = x^3 + -16*x + 16", "y^2 = x^3 - 4·4x + 32/2",
		"(y + x^2)^2 = x^3 - 16x + 16"},
	"[0,-1,1,-10,-20]":       {"11a1", "11A1", "11a", "11.a2", `"11.a2"`, `ellinit("11a1")`, "EllipticCurve('11.a2')"},
	"[0,-1,1,-7820,-263580]": {"11a2", "11.a1"},
	"[1,2,6,8,20]":           {"y^2 + xy + 3y = 2x^3 + 2x^2 + 4x + 5"},
	"[[0,1,1],[1,0,0,1]]": {
		"[x^2+x,x^3+1]", "[x**2+x, x**3+1]", "[[0,1,1,0,0,0,0],[1,0,0,1]]", `["x^2+x","x^3+1"]`, "y^2 + (x^3+1)y = x^2 + x",
		"y^2 + x^3y + y - x^2 = x", "HyperellipticCurve(x^2 + x, x^3 + 1)",
		"Hyperelliptic Curve over Rational Field defined by y^2 + (x^3 + 1)*y = x^2 + x",
		"R<x> := PolynomialRing(Rationals()); C := HyperellipticCurve(R![0, 1, 1], R![1, 0, 0, 1]);",
		"<P![0,1,1], P![1,0,0,1]>", "HyperellipticCurve([x^2+x, x^3+1])", "[Pol([1,1,0]), Polrev([1,0,0,1])]",
		"R.<x> = PolynomialRing(QQ); C = HyperellipticCurve(R([0, 1, 1]), R([1, 0, 0, 1]))",
	},
	"[0,1,1,-2,0]": {"ellinit([0,1,1,-2,0],1)"},
	"[[1,0,4,0,4,0,1],[]]": {
		"[1,0,4,0,4,0,1]", "HyperellipticCurve(R![1,0,4,0,4,0,1])", "HyperellipticCurve(Polynomial(Rationals(), [1,0,4,0,4,0,1]))",
		"HyperellipticCurve(PolynomialRing(Rationals())![1,0,4,0,4,0,1])",
	},
	"[[1,0,0,0,0,1],[]]": {"y^2 = x^5 + 1", "[x^5+1]", "[x^5+1,0]", "HyperellipticCurve(x^5+1)", "(y+x^4)^2 = x^5+1"},
}

func TestSpellings(t *testing.T) {
	for plain, texts := range spellings {
		want, err := Parse(plain)
		if err != nil || want.Elliptic != nil && describe(want) != plain {
			t.Fatalf("%s: %v, %v", plain, want, err)
		}
		for _, text := range texts {
			if got, err := Parse(text); err != nil {
				t.Errorf("%q: %v", text, err)
			} else if describe(got) != describe(want) {
				t.Errorf("%q is %s, want %s", text, describe(got), plain)
			}
		}
	}
}

var refusals = map[error][]string{
	ErrMalformed: {
		"", "[]", "[1]", "[0,0,1,-1]", "[0,0,1,-1,0,0]", "[0,0,1,-1,0", "[0,0,1,-1,0]]", "[0,0,1,-1,]", "[0,0,1,,0]", "[0,0,1,-1 0]",
		"[0,0,1,-1,O]", "[0,0,1,-1,0] 5", "[1,1/0]", "[1,0.333]", "[1,12.000]", "[0x10,1]", "[1_0,1]", "37", "x^5+1", "hello",
		"y^2 = x^3 + a", "y^2 = x^3 + 1 = 2", "y^2 = x^3 +", "y^2 = x^3 + 12...", "y^2 = x^3 + 12…", "y^2 = x^3 + x1", "y^2 = x^3 + 1/x", "y^2 = x^3 + x^-1", "y^2 = x^3 + x⁻¹",
		"y^2 = x^3 + x^(1/2)", "y = x^3 + 1", "y^3 = x^3 + 1", "xy^2 = x^3 + 1", "y^2 = x^2 + 1", "y^2 = x^4 + 1", "y^2 = x^7 + 1", "0 = 0",
		"[[0,0,1,-1,0],[0,1,1,-2,0]]", "[[0,0,1,-1,0]]", "[x^5+y,1]", "[x^5+1,1,1]", "[null,1]", "EllipticCurve(GF(7), [1,1])",
		"ellinit([0,0,0,1,0],103)", "ellinit([1,1],Mod(1,5))", "ellinit([1,1],1,1)", "ellinit([1728])", "ellinit(1,2)", "ellinit()", "ellinit([1,0,4,0,4,0,1])",
		"EllipticCurve(1,2)", "EllipticCurve(j=1728)", "EllipticCurve([1,1,0,1],[1])", "EllipticCurve([GF(7)|1,1])", "EllipticCurve(K,[1,1])",
		"HyperellipticCurve(R![1,0,0,0,1])", "HyperellipticCurve([1,0,0,0,1])", "HyperellipticCurve(1,2)", "HyperellipticCurve(x^5+1,0,2)", "HyperellipticCurve()",
		"HyperellipticCurve(PolynomialRing(GF(7))![1,0,0,0,0,1])", "HyperellipticCurve(Polynomial(GF(7),[1,0,0,0,0,1]))", "R![0,0,1,-1,0]", "Polynomial([1,1])",
		"[[0,1,1,-2,0],2]", "[37,[0,0,1,-1,0]]", "[[0,1,1,-2,0],[1,0]]", "[[0,1,1,-2,0],[]]", "0,0,1,-1,0,37,1",
		"Elliptic Curve defined by y^2 = x^3 + x + 1 over Finite Field of size 7", "Elliptic Curve defined by y^2 = x^3 + x",
		"[0, 0, 1, -1, 0, 0, -2, 1, -1, 48, -216, 37, 110592/37, Vecsmall([2]), [O(5^3)], [0, 0]]",
	},
	ErrSingular:     {"[0,0]", "[0,0,0,-3,2]", "y^2 = x^3 + x^2", "y^2 = x^2(x^3+1)", "[[0,0,0,0,0,1],[]]"},
	ErrRounded:      {"[1,1.23457E+18]", "[0,0,0,1e21,1]", "y^2 = x^3 + 1.2e30", "[1,1234567890123456800.0]", "1.14E+03"},
	ErrUnknownLabel: {"11a4", "011a1", "11b1", "11.b1", "12a1", "249.a.249.1", `ellinit("38z1")`, "99999999999999999999999a1"},
	ErrLimit: {
		"y^2 = x^999999999", "y^2 = (x+1)^64^64", "y^2 = ((x+1)^12)^12", "[1,9^9^9]", "[1,(10^9999)^9999]", "[1,10^10001]",
		"[1/2^30000,1/3^20000]", "[[1/2^30000,0,0,0,0,1/3^20000],[]]",
		"[1," + strings.Repeat("7", MaxDigits+1) + "]", strings.Repeat("7", 5<<20),
		strings.Repeat("(", 100_000), strings.Repeat("[", 100_000), strings.Repeat("-", 100_000), strings.Repeat("2^", 100_000),
		"[" + strings.Repeat("1,", 100_000), "y^2 = x^3" + strings.Repeat("+3^9000/7^9000", 15_000),
	},
}

func TestRefusals(t *testing.T) {
	for want, texts := range refusals {
		for _, text := range texts {
			if _, err := Parse(text); !errors.Is(err, want) || len(err.Error()) > 300 {
				t.Errorf("%s: got %v, want %v", badinput.Excerpt(text), err, want)
			}
		}
	}
}

func TestLongestNumbers(t *testing.T) {
	nines := strings.Repeat("9", MaxDigits)
	for _, text := range []string{"[1," + nines + "]", "y^2 = x^3 + x + " + nines, "[1,(10^9999-1)*10+9]"} {
		if c, err := Parse(text); err != nil || c.Elliptic.AInvariants()[4].String() != nines {
			t.Errorf("%s: %v", badinput.Excerpt(text), err)
		}
	}
}

func TestCommonCaseDoesNotAllocate(t *testing.T) {
	if n := testing.AllocsPerRun(10, func() { integerInvariants("[1, -1, 1, -54788, 369542]") }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

// Equal c4^3/c6^2 and a square ratio of c4 c6 make two curves isomorphic over Q.
func TestEquationsAgainstPARI(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	r := func() string {
		return "(" + big.NewRat(random.Int64N(1000)*2-999, 1+random.Int64N(12)).String() + ")"
	}
	var script strings.Builder
	const count = 300
	for range count {
		left := fmt.Sprintf("%s*(y+%s*x+%s)^2 + %s*x*y", r(), r(), r(), r())
		right := fmt.Sprintf("%s*(x+%s)^2*(x-%s) - y/%s", r(), r(), r(), r())
		c, err := Parse(strings.ReplaceAll(left+" = "+right, "*", ""))
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&script, "E=ellinit(ellfromeqn(%s-(%s)));F=ellinit(%s);print(E.j==F.j&&issquare(E.c4*E.c6/(F.c4*F.c6)))\n", left, right, c.Elliptic)
	}
	if got := strings.Join(testenv.GP(t, script.String()), ""); got != strings.Repeat("1", count) {
		t.Errorf("isomorphic: %s", got)
	}
}

func FuzzParse(f *testing.F) {
	for _, texts := range spellings {
		for _, text := range texts {
			f.Add(text)
		}
	}
	for _, texts := range refusals {
		for _, text := range texts {
			f.Add(text[:min(len(text), 200)])
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = Rational(text)
		c, err := Parse(text)
		if err != nil {
			for kind := range refusals {
				if errors.Is(err, kind) {
					return
				}
			}
			t.Fatalf("an error of no kind: %v", err)
		}
		// A trailing space takes the text off the fast path.
		for _, same := range []string{describe(c), describe(c) + " "} {
			if again, err := Parse(same); !errors.Is(err, ErrLimit) && (err != nil || describe(again) != describe(c)) {
				t.Fatalf("%q does not read back: %v", same, err)
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for name, text := range map[string]string{
		"small":    "[1,-1,1,-54788,369542]",
		"large":    "[1,0,0,-271568164801421919805097494520335727505515190,1673523352045742769296938739782713519216640490554763586630258973092]",
		"strings":  `["1","-1","1","-54788","369542"]`,
		"genus 2":  "[x^2+x,x^3+1]",
		"equation": "y^2 + xy + y = x^3 - x^2 - 54788x + 369542",
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Parse(text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
