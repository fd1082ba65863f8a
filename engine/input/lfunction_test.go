package input

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith"
)

func TestComplexCoefficientsInAnySpelling(t *testing.T) {
	decode := func(item string) (Request, error) {
		return DecodeRequest([]byte(`{"lfunction": {"conductor": 13, "gamma": [0,1], "weight": 1, "ap": [1,` + item + `,2]}}`))
	}
	for _, item := range []string{
		`[-1.5, 0.866]`, `["-1.5","0.866"]`, `{"re": -1.5, "im": 0.866}`, `{"imag": 1, "real": 0}`, `"-1.5+0.866i"`, `"(-1.5+0.866j)"`, `"-1.5 - 0.866*I"`,
		`"1 + 2im"`, `"I"`, `"-i"`, `"2*I - 1"`, `"1/2 + 1/2*I"`, `"-zeta6 - 1"`, `"sqrt(-3)"`, `"E(3)"`, `"complex(1, 2)"`, `"(1, 2)"`, `"1.5 E-3 + 2.1*I"`,
	} {
		if _, err := decode(item); !errors.Is(err, arith.ErrNotSelfDual) {
			t.Errorf("%s: got %v", item, err)
		}
	}
	for _, item := range []string{`-1.5`, `"-1.5"`, `[-1.5, 0]`, `{"im": 0.0, "re": -1.5}`, `"-1.5+0j"`, `"-1.5 + 1.2 E-38*I"`, `"-0.15 E1"`} {
		if r, err := decode(item); err != nil || !slices.Equal(r.LFunction.AP, []float64{1, -1.5, 2}) {
			t.Errorf("%s: got %+v, %v", item, r.LFunction, err)
		}
	}
}

func TestEulerFactorsInEachForm(t *testing.T) {
	const large = "123456789012345678901234567890"
	for _, text := range []string{
		`{"3": [1], "2": [1, -1, ` + large + `]}`, `[[2, [1, -1, "` + large + `"]], ["3", [1]]]`, `[[1, -1, ` + large + `], [1]]`, `[[[1,0], [-1,0], ` + large + `], [[1,0]]]`,
	} {
		factors, err := eulerFactors(text)
		if err != nil || len(factors) != 2 || factors[2].Text(1) != "-1" || factors[2].Text(2) != large || len(factors[3].Values) != 1 {
			t.Errorf("%s: got %v, %v", text, factors, err)
		}
	}
}

func TestAnUncomputedFactorIsAnOpenPrime(t *testing.T) {
	for row, err := range Read(strings.NewReader(`{"label": "4-2e2-1.1-c1e2-0-0", "first_lfactors": [[2,[1]], [3,[1,1,null]]], "bad_lfactors": [[2,[1,null]]]}`)) {
		if c := row.LFunction; err != nil || row.Err != nil || !slices.Equal(c.OpenPrimes, []uint64{2}) || !math.IsNaN(c.AP[0]) || c.AP[1] != -1 || len(c.Factors) != 0 {
			t.Errorf("got %+v, %v", c, row.Err)
		}
	}
}

func TestListsThatAreRefused(t *testing.T) {
	const list = `{"lfunction": {"conductor": 5, "ap": [-4,2], `
	for text, want := range map[string]string{
		list + `"weight": 3}}`:                                                "go together",
		list + `"degree": 2, "weight": 3}}`:                                   "go together",
		list + `"degree": 3, "gamma": [0,1], "weight": 3}}`:                   "2 gamma shifts",
		list + `"gamma": [1.5,2.5], "weight": 3}}`:                            "arithmetic normalisation",
		list + `"gamma": [0,0,0,0,0,0,0,0,0], "weight": 0}}`:                  "largest degree",
		list + `"degree": 2, "euler_factors": [[2,[1]], [2,[1]]]}}`:           "twice",
		list + `"degree": 2, "euler_factors": 7}}`:                            "by prime",
		`{"label": "13.2.e.a", "char_order": 6, "traces": [2,-3,-2,1,0]}`:     "not self-dual",
		`{"label": "13.2.e.a.4.1", "an_normalized": [[1,0],[-1.06,0]]}`:       "not self-dual",
		`{"label": "2-13-13.3-c3-0-2", "an": [1,2]}`:                          "not self-dual",
		`{"label": "2-1-1.1-r0e2-c9.53-0", "an": [1,-1.07]}`:                  "Maass",
		`{"label": "23.2.a.a", "traces": [2,-1,0,-1,-2]}`:                     "2 conjugate forms",
		`{"label": "23.2.a.a", "an": [[1,0],[0,-1]]}`:                         "number field",
		`{"label": "5.4.a.a", "traces": [1,2,-5,6]}`:                          "only 4",
		"# Trace form for 23.2.a, downloaded from the LMFDB\n[0,1,2,3,4]":     "one newform",
		"# Zeros of 2-11-1.1-c1-0-0 downloaded from the LMFDB on 1 May 2025.": "Euler factors",
		"labels = [\\\n5.4.a.a, 6.4.a.a]\ntraces = [\\\n[1,-4,2,8,-5]]":       "more labels",
	} {
		var got error
		for row, err := range Read(strings.NewReader(text)) {
			got = errors.Join(got, err, row.Err)
		}
		if got == nil || !strings.Contains(got.Error(), want) {
			t.Errorf("%s: got %v", text, got)
		}
	}
}
