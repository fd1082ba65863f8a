package notation

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/internal/badinput"
)

func TestFamilySpellings(t *testing.T) {
	for plain, texts := range map[string][]string{
		"[0,0,0,t,1]": {
			"[t,1]", "y^2 = x^3 + t*x + 1", "y² = x³ + Tx + 1", "y2 = x3 + xt + 1", "E_t: y^2 = x^3 + 𝑡x + 1", "[(t^2+t)/(t+1),t^0]",
			"ellinit([0,0,0,t,1])", "K<t> := FunctionField(Rationals()); E := EllipticCurve([t, 1]);", "R.<t> = QQ[]; E = EllipticCurve([t,1])",
			"Elliptic Curve defined by y^2 = x^3 + t*x + 1 over Fraction Field of Univariate Polynomial Ring in t over Rational Field",
			"Elliptic Curve defined by y^2 = x^3 + t*x + 1 over Univariate rational function field over Rational Field",
		},
		"[-t + 1,-t,-t,0,0]":              {"y^2 + (1-t)xy - ty = x^3 - t x^2"},
		"[0,0,0,(-1)/(t^2),0]":            {"t y^2 = x^3 - x", "[-t^-2,0]"},
		"[0,0,0,(1/2*t)/(t + 1),3/4*t^2]": {"[t/(2t+2), 3t^2/4]"},
		"[[1,t,0,0,0,1],[0]]":             {"y^2 = x^5 + tx + 1", "[x^5+t*x+1]"},
	} {
		for _, text := range append(texts, plain) {
			if f, err := ParseFamily(text); err != nil || f.String() != plain {
				t.Errorf("%q is %v, %v; want %s", text, f, err, plain)
			}
		}
	}
}

// A fibre is the curve that the same text gives with the number in place of t.
func TestFibresAreTheSubstitutedText(t *testing.T) {
	for _, text := range []string{"(t+1)y^2 + txy = 3t x^3 - x/(t-7) + t^5", "[1-t,t/3,t^2,0,1/t]", "y^2 + ty = (t+2)x^6 + x/t + 1"} {
		f, err := ParseFamily(text)
		if err != nil {
			t.Fatal(err)
		}
		for _, value := range []*big.Rat{big.NewRat(3, 8), big.NewRat(-5, 1), big.NewRat(-2, 377)} {
			fibre, err := f.Fibre(value)
			want, wantErr := Parse(strings.ReplaceAll(text, "t", "("+value.String()+")"))
			if err != nil || wantErr != nil || describe(Curve{Elliptic: fibre.Elliptic, Genus2: fibre.Genus2}) != describe(want) {
				t.Errorf("%s at %v: %v, %v; want %v, %v", text, value, fibre, err, want, wantErr)
			}
		}
	}
}

func TestSectionsLieOnTheEquationAsWritten(t *testing.T) {
	f, err := ParseFamily("y^2 = t x^3 - t x + t^2", "0", "(1, -t)", `["-1","t"]`)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := fmt.Sprint(f, f.Sections()), "[0,0,0,-t^2,t^4] [{0 t^2} {t -t^2} {-t t^2}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFamilyRefusals(t *testing.T) {
	for want, cases := range map[error][][]string{
		ErrMalformed: {
			{""}, {"11a1"}, {"[1,t-t]"}, {"[u,1]"}, {"[2^t,1]"}, {"[t,1/(t-t)]"}, {"y^2 = x^3 + t/x"}, {"y^2 = x^4 + t"},
			{"Elliptic Curve defined by y^2 = x^3 + t over Rational function field in t over Finite Field of size 7"},
			{"[t,1]", "1"}, {"[t,1]", "[0,2]"}, {"[t,1]", "x"}, {"[t,1]", ""}, {"[t,1]", "[]"}, {"[t,1]", "[0,1,1]"}, {"[x^5+t]", "0"},
		},
		ErrSingular: {{"[-3t^2,2t^3]"}, {"y^2 = (x-t)^2(x^3+1)"}},
		ErrLimit: {
			{"[t^401,1]"}, {"[t^200,0,0,0,1]"}, {"[(10^900t+1)^99,1]"}, {"[t" + strings.Repeat("+1/(t^99+3^999t+1)-1/(t^98+5^999)", 5000) + ",1]"},
			append([]string{"[t,1]"}, slices.Repeat([]string{"0"}, MaxSections+1)...),
		},
	} {
		for _, texts := range cases {
			if _, err := ParseFamily(texts[0], texts[1:]...); !errors.Is(err, want) {
				t.Errorf("%s: got %v, want %v", badinput.Excerpt(fmt.Sprint(texts)), err, want)
			}
		}
	}
	if _, err := Parse("y^2 = x^3 + t*x + 1"); !errors.Is(err, ErrMalformed) || !strings.Contains(err.Error(), "family") {
		t.Errorf("a family as a curve: %v", err)
	}
}

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		"6/16, −2/377": "[3/8 -2/377]", "-1..1,5": "[-1/1 0/1 1/1 5/1]", `["1/2", 3]`: "[1/2 3/1]", "2 .. 2": "[2/1]",
	} {
		values, err := ParseValues(text)
		if got := slices.Collect(values.All()); err != nil || fmt.Sprint(got) != want || values.Len() != int64(len(got)) {
			t.Errorf("%q is %v, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "1,,2", "1/0", "0.5", "2..1", "1/2..3", "1..", "1...3", "1..2..3", "1 2", "t", "1..99999999999999999999"} {
		if _, err := ParseValues(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
