package input

import (
	"encoding/json"
	"math/big"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestDecodeRequest(t *testing.T) {
	const large = "123456789012345678901234567891"
	n, _ := new(big.Int).SetString(large, 10)
	for text, want := range map[string]Request{
		`{"curve":[0,"-1/3",` + large + `], "id":null}`: {Curve: `[0,"-1/3",` + large + `]`},
		`{"id":` + large + `,"curve":"x\u00b2","character":-3,"conductor":` + large + `,"bad_primes":[2,"` + large + `"],
		  "models":["a","b"],"min_prime":5,"max_prime":"9007199254740993","effort":2,"bins":64,"sums":"bober"}`: {
			ID: json.RawMessage(large), Curve: "x²", Character: -3, Conductor: n, BadPrimes: []*big.Int{big.NewInt(2), n},
			Models: []string{"a", "b"}, MinPrime: 5, MaxPrime: 1<<53 + 1, Effort: 2, Bins: 64, Sums: []string{"bober"},
		},
		`{"lfunction":{"degree":3,"conductor":"` + large + `","ap":[-2, 0.5,1e-1]}}`: {
			LFunction: &Coefficients{Degree: 3, Conductor: n, AP: []float64{-2, 0.5, 0.1}},
		},
	} {
		got, err := DecodeRequest([]byte(text))
		if err != nil {
			t.Errorf("%s: %v", text, err)
		}
		if diff := cmp.Diff(want, got, cmp.Transformer("digits", (*big.Int).String)); diff != "" {
			t.Error(diff)
		}
	}
}

// badRequests gives each one's kind of error, and something that the message must name.
var badRequests = map[string][2]string{
	``:                                            {"malformed", "JSON"},
	`[1,1]`:                                       {"malformed", "object"},
	`null`:                                        {"malformed", "object"},
	`{}`:                                          {"malformed", "exactly one"},
	`{"curve":[1,1]} {}`:                          {"malformed", "JSON"},
	`{"Curve":[1,1]}`:                             {"malformed", `"Curve": `},
	`{"curve":[1,1],"curve":[1,2]}`:               {"malformed", "twice"},
	`{"curve":37}`:                                {"malformed", `"curve"`},
	`{"curve":[1,1],"id":{}}`:                     {"malformed", `"id"`},
	`{"curve":[1,1],"character":0}`:               {"malformed", `"character"`},
	`{"curve":[1,1],"conductor":-37}`:             {"malformed", "positive"},
	`{"curve":[1,1],"conductor":1.5}`:             {"malformed", "decimal"},
	`{"curve":[1,1],"conductor":1.2e+21}`:         {"rounded", "1.2E+21"},
	`{"curve":[1,1],"bad_primes":[[2]]}`:          {"malformed", `"bad_primes"`},
	`{"curve":[1,1],"bad_primes":["2,3"]}`:        {"malformed", `"bad_primes"`},
	`{"curve":[1,1],"max_prime":0}`:               {"malformed", `"max_prime"`},
	`{"curve":[1,1],"bins":4294967296}`:           {"limit", `"bins"`},
	`{"curve":[1,1],"models":[1]}`:                {"malformed", `"models"`},
	`{"lfunction":{"degree":2,"ap":[1]}}`:         {"malformed", "conductor"},
	`{"lfunction":{"degree":2,"an":[1]}}`:         {"malformed", `"an"`},
	`{"lfunction":{"ap":[1,null]}}`:               {"malformed", `"null"`},
	`{"lfunction":{"ap":[1e999]}}`:                {"malformed", "finite"},
	`{"id":"` + strings.Repeat("a", maxID) + `"}`: {"limit", `"id"`},
}

func TestBadRequests(t *testing.T) {
	for text, want := range badRequests {
		if _, err := DecodeRequest([]byte(text)); err == nil || kindOf(err) != want[0] || !strings.Contains(err.Error(), want[1]) {
			t.Errorf("%.80s: got %v, want %v", text, err, want)
		}
	}
}

// An answer repeats its curve, which must not depend on how the JSON was laid out.
func TestIndentingLeavesTheCurveAlone(t *testing.T) {
	const indented = "[\n    0,\n    0,\n    1,\n    -1,\n    0\n  ]"
	for _, text := range []string{"{\n  \"curve\": " + indented + "\n}", "{\n  \"ainvs\": " + indented + "\n}", "[\n  " + indented + "\n]"} {
		var curves []string
		for row, err := range Read(strings.NewReader(text)) {
			if err != nil {
				t.Fatal(err)
			}
			curves = append(curves, row.Curve)
		}
		if !cmp.Equal(curves, []string{e37}) {
			t.Errorf("%q gave %q", text, curves)
		}
	}
}
