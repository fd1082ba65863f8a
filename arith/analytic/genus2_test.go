package analytic_test

import (
	"errors"
	"fmt"
	"math/big"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/genus2"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/internal/testenv"
)

var genus2Defaults = analytic.Genus2Options{Factoring: integer.DefaultBudget, Series: analytic.DefaultBudget}

// genus2Lines returns the lines of a reference file: all of them in a long run,
// and otherwise about sample of them, evenly spaced.
func genus2Lines(t *testing.T, name string, sample int) []string {
	text, err := os.ReadFile(testenv.Reference(t, "genus2/"+name))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimRight(string(text), "\n"), "\n")
	var some []string
	for chunk := range slices.Chunk(lines, testenv.Size(len(lines)/sample, 1)) {
		some = append(some, chunk[0])
	}
	return some
}

// coefficientsOf reads a polynomial in x with small integer coefficients.
func coefficientsOf(text string) []int64 {
	coefficients := make([]int64, 7)
	for _, term := range regexp.MustCompile(`[+-]?[^+-]+`).FindAllString(strings.ReplaceAll(text, "**", "^"), -1) {
		number, power, hasX := strings.Cut(strings.ReplaceAll(term, "*", ""), "x")
		c, err := strconv.ParseInt(number, 10, 64)
		if err != nil {
			c, _ = strconv.ParseInt(number+"1", 10, 64)
		}
		degree, _ := strconv.Atoi(strings.TrimPrefix(power, "^"))
		if hasX && power == "" {
			degree = 1
		}
		coefficients[degree] += c
	}
	return coefficients
}

func integersOf(text string) (values []int64) {
	for _, field := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("[],|", r) }) {
		value, _ := strconv.ParseInt(field, 10, 64)
		values = append(values, value)
	}
	return values
}

func genus2Curve(t testing.TB, f, h []int64) *genus2.Curve {
	t.Helper()
	c, err := genus2.FromInt64(f, h)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// genus2Tally counts the bases of answers, and fails if over 1% of the typical
// curves have none.
type genus2Tally struct{ exact, numerical, unknown, typical, typicalUnknown int }

func (n *genus2Tally) complete(t *testing.T, c *genus2.Curve, typical bool) (analytic.Genus2Result, bool) {
	if c.IsTypical() != typical {
		t.Errorf("%v: typical should be %t", c, typical)
	}
	result, err := analytic.CompleteGenus2(t.Context(), c, genus2Defaults)
	if typical {
		n.typical++
	}
	switch {
	case err != nil:
		t.Logf("%v: %v", c, err)
		if n.unknown++; typical {
			n.typicalUnknown++
		}
	case result.Exact:
		n.exact++
	default:
		n.numerical++
	}
	return result, err == nil
}

func (n *genus2Tally) check(t *testing.T) {
	t.Logf("%+v", *n)
	if n.typical == 0 || 100*n.typicalUnknown > n.typical {
		t.Errorf("%d of %d typical curves are unknown", n.typicalUnknown, n.typical)
	}
}

func TestGenus2AgainstSutherland(t *testing.T) {
	for _, name := range []string{"ucd_100000_lmfdb.txt", "gce_delta_input.txt"} {
		var tally genus2Tally
		for _, line := range genus2Lines(t, name, 200) {
			fields := strings.Split(line, ":")
			f, h, _ := strings.Cut(strings.Trim(fields[3], "[]"), ",")
			c := genus2Curve(t, coefficientsOf(f), coefficientsOf(h))
			if d := c.Discriminant(); fmt.Sprint(d.Sign(), new(big.Int).Abs(d)) != fields[4]+" "+fields[0] {
				t.Errorf("%v: discriminant %v, want %s times %s", c, d, fields[4], fields[0])
			}
			if len(fields) > 13 {
				checkGoodFactors(t, c, integersOf(fields[13]))
			}
			result, known := tally.complete(t, c, fields[8] == "USp(4)")
			if !known {
				continue
			}
			var bad [][4]int64
			for factor := range strings.SplitSeq(fields[7], ",") {
				bad = append(bad, [4]int64(coefficientsOf(factor)[1:]))
			}
			if result.L.Conductor().String() != fields[1] || strconv.Itoa(result.RootNumber) != fields[6] ||
				!slices.EqualFunc(result.Bad, bad, func(a arith.EulerFactor, b [4]int64) bool { return a.C == b }) {
				t.Errorf("%v: N = %v, w = %d, %v; want %s, %s, %v", c, result.L.Conductor(), result.RootNumber, result.Bad, fields[1], fields[6], bad)
			}
		}
		tally.check(t)
	}
}

func checkGoodFactors(t *testing.T, c *genus2.Curve, triples []int64) {
	for want := range slices.Chunk(triples, 3) {
		p := uint64(want[0])
		factor, _, err := c.GoodFactor(p)
		traces, traceErr := c.Traces(t.Context(), []uint64{p})
		if err := errors.Join(err, traceErr); err != nil {
			t.Fatal(err)
		}
		if factor[1] != want[1] || factor[2] != want[2] || int64(traces[0]) != -want[1] {
			t.Errorf("%v at %d: factor %v and trace %d, want %v", c, p, factor, traces[0], want[1:])
		}
	}
}

func TestGenus2AgainstLMFDB(t *testing.T) {
	var tally genus2Tally
	ranks := 0
	for _, line := range genus2Lines(t, "lmfdb_curves.tsv", 300)[1:] {
		fields := strings.Split(line, "\t")
		c := genus2Curve(t, integersOf(fields[2]), integersOf(fields[3]))
		result, known := tally.complete(t, c, fields[5] == "1")
		if !known {
			continue
		}
		if n := result.L.Conductor(); !slices.Contains(integersOf(fields[0]), n.Int64()) {
			t.Errorf("%v: conductor %v, want %s", c, n, fields[0])
		}
		if w := fields[6]; w != "" && w != strconv.Itoa(result.RootNumber) {
			t.Errorf("%v: root number %d, want %s", c, result.RootNumber, w)
		}
		rank, err := analytic.Rank(t.Context(), result.L, result.RootNumber, analytic.DefaultBudget)
		for _, want := range fields[7:] {
			if want != "" && (err != nil || want != strconv.Itoa(rank.Rank)) {
				t.Errorf("%v: rank %d (%v), want %s", c, rank.Rank, err, want)
			}
		}
		if fields[7]+fields[8] != "" {
			ranks++
		}
	}
	t.Logf("%d ranks compared", ranks)
	tally.check(t)
}

func TestGenus2RejectsANearMiss(t *testing.T) {
	// Some factors at 2 and 3 satisfy the equation for N = 486 to four digits.
	result, err := analytic.CompleteGenus2(t.Context(), genus2Curve(t, []int64{1, 5, 7, 1, -1, 1}, nil), genus2Defaults)
	if err != nil || result.L.Conductor().Int64() != 331776 || result.RootNumber != -1 {
		t.Errorf("got %+v, %v; want N = 331776 and w = -1", result, err)
	}
}
