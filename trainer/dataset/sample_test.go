package dataset

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/internal/testenv"
)

func windowOf(t *testing.T, low, high string) Window {
	parse := func(text string) *big.Int {
		n, ok := new(big.Rat).SetString(text)
		if !ok {
			t.Fatal(text)
		}
		return n.Num()
	}
	return Window{parse(low), parse(high)}
}

// The counts were found with PARI.
func TestWindowsHoldTheKnownCounts(t *testing.T) {
	for _, c := range []struct {
		low, high string
		holds     int
		long      bool
	}{
		{"1", "100", 0, false}, {"1e9", "1.001e9", 89, false}, {"1e10", "1.001e10", 508, false},
		{"1e10", "1.047997e10", 24386, true}, {"1e11", "1.009138e11", 31595, true},
		{"1e12", "1.001697e12", 40451, true}, {"1e13", "1.000311e13", 50146, true},
		{"1e14", "1.000061e14", 66778, true}, {"1e15", "1.000012e15", 91131, true},
	} {
		t.Run(c.high, func(t *testing.T) {
			if c.long && testenv.Long(t, c.low != "1e10", false) {
				t.Skip("not in the sample")
			}
			_, err := Sample(t.Context(), windowOf(t, c.low, c.high), c.holds+1, 1)
			if tooFew, ok := errors.AsType[*TooFewError](err); !ok || tooFew.Holds != c.holds {
				t.Errorf("got %v, want a window of %d curves", err, c.holds)
			}
		})
	}
}

// checkWithPARI checks the minimal model, conductor and root number of each
// curve, and that no two are isogenous.
func checkWithPARI(t *testing.T, w Window, curves []Sampled) {
	t.Helper()
	var script strings.Builder
	var want []string
	for _, c := range curves {
		if !w.Contains(c.Conductor) {
			t.Errorf("%v is outside %v", c, w)
		}
		model := strings.ReplaceAll(fmt.Sprint(c.AInvariants), " ", ",")
		fmt.Fprintf(&script, "E=ellinit(%s);print(ellminimalmodel(E).disc==E.disc,\" \",ellglobalred(E)[1],\" \",ellrootno(E));print(ellan(E,100))\n", model)
		want = append(want, fmt.Sprint(1, c.Conductor, c.RootNumber))
	}
	lines, seen := testenv.GP(t, script.String()), map[string]bool{}
	for i, c := range curves {
		if series := lines[2*i+1]; lines[2*i] != want[i] || seen[series] {
			t.Errorf("%v: PARI has %s; repeated class: %v", c, lines[2*i], seen[series])
		}
		seen[lines[2*i+1]] = true
	}
}

func TestSampleAgreesWithPARI(t *testing.T) {
	for _, ends := range [][2]string{{"1", "1e6"}, {"1e12", "1.001697e12"}, {"1e18", "1.1e18"}, {"1e25", "1.1e25"}} {
		w := windowOf(t, ends[0], ends[1])
		curves, err := Sample(t.Context(), w, 60, 3)
		if err != nil || len(curves) != 60 {
			t.Fatalf("%v: %d curves, %v", w, len(curves), err)
		}
		checkWithPARI(t, w, curves)
	}
}

func TestSampleDependsOnTheSeedAlone(t *testing.T) {
	for _, w := range []Window{windowOf(t, "1e9", "1.1e9"), windowOf(t, "1e14", "2e14")} {
		sample := func(cores int, seed uint64) []Sampled {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
			curves, err := Sample(t.Context(), w, 300, seed)
			if err != nil {
				t.Fatal(err)
			}
			return curves
		}
		if first := sample(1, 1); !reflect.DeepEqual(first, sample(4, 1)) || reflect.DeepEqual(first, sample(1, 2)) {
			t.Errorf("%v: the sample changes with the cores, or not with the seed", w)
		}
	}
}

func TestSampleRefusesBadWindows(t *testing.T) {
	for _, w := range []Window{{}, windowOf(t, "0", "9"), windowOf(t, "9", "8"), windowOf(t, "1", "1e31"), windowOf(t, "1e29", "1e29")} {
		if _, err := Sample(t.Context(), w, 1, 1); err == nil {
			t.Errorf("%v was accepted", w)
		}
	}
}
