package feature_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/big"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/dirichlet"
	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/arith/notation"
)

var record = flag.Bool("record", false, "record the values of each version of a feature that has none")

// recordedSpecs has every option of every kind.
var recordedSpecs = map[feature.Kind]map[string]feature.Spec{
	feature.Bins:     {"full": {Bins: 8}, "partial": {Bins: 16, Skip: 4}},
	feature.Fibre:    {"4096": {Bound: 4096}},
	feature.Nagao:    {"1000": {Bound: 1000}},
	feature.Prefix:   {"12": {Primes: 12}},
	feature.Window:   {"12": {Primes: 12}},
	feature.Interval: {"plain": {}},
	feature.Resonance: {
		"plain": {}, "sums": {Sums: true}, "extended": {Sums: true, Extend: true}, "signed": {Sums: true, Extend: true, RootNumber: true},
	},
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// recordedValues has each stage of each spec, on L-functions of each degree.
func recordedValues(t *testing.T, kind feature.Kind) map[string][]float32 {
	elliptic := func(model string, conductor int64) *arith.LFunction {
		return arith.Elliptic(must(notation.Parse(model)).Elliptic, big.NewInt(conductor))
	}
	ls := map[string]*arith.LFunction{
		"5077a":      elliptic("[0,0,1,-7,6]", 5077),
		"37a by -3":  must(elliptic("[0,0,1,-1,0]", 37).Times(must(dirichlet.NewQuadratic(-3)))),
		"genus 2":    arith.Genus2(must(notation.Parse("[x^2+x, x^3+1]")).Genus2, big.NewInt(249), nil),
		"few primes": elliptic("[1,1,0,-2582,48720]", 5187563742).Truncate(1000),
	}
	if kind != feature.Resonance {
		delete(ls, "few primes")
	}
	if kind == feature.Interval {
		return intervalValues(t)
	}
	if kind == feature.Fibre {
		delete(ls, "37a by -3")
		delete(ls, "genus 2")
	}
	values := map[string][]float32{}
	for options, spec := range recordedSpecs[kind] {
		spec.Kind = kind
		for name, l := range ls {
			for i, stage := range resonanceStages(t, spec, l, feature.Given{RootNumber: -1, Effort: 3}) {
				values[fmt.Sprintf("%s, %s, stage %d", options, name, i)] = stage
			}
		}
	}
	return values
}

func TestValuesChangeOnlyWithTheirVersion(t *testing.T) {
	for kind, version := range feature.Versions() {
		got, path := recordedValues(t, kind), fmt.Sprintf("testdata/%s-%d.json", kind, version)
		if _, err := os.Stat(path); err != nil && *record {
			if err := os.WriteFile(path, append(must(json.Marshal(got)), '\n'), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		var want map[string][]float32
		text, err := os.ReadFile(path)
		if err != nil || json.Unmarshal(text, &want) != nil || len(want) == 0 {
			t.Fatalf("give %s a case in recordedSpecs, and run this test with -record: %v", kind, err)
		}
		// A new option may add cases. Vector levels round differently.
		for name := range want {
			if diff := cmp.Diff(want[name], got[name], cmpopts.EquateApprox(1e-4, 1e-4)); diff != "" {
				t.Errorf("%s (%s) has changed, so raise its version in version.go and retrain its models:\n%s", kind, name, diff)
			}
		}
	}
}
