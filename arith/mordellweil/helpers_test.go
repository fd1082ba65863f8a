package mordellweil

import (
	"math/big"
	"strconv"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith/elliptic"
)

// rationals reads the numbers of a GP vector, however it is nested.
func rationals(t testing.TB, text string) []*big.Rat {
	t.Helper()
	var numbers []*big.Rat
	for _, field := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("[], ", r) }) {
		x, ok := new(big.Rat).SetString(field)
		if !ok {
			t.Fatalf("%q is not a number", field)
		}
		numbers = append(numbers, x)
	}
	return numbers
}

func parseCurve(t testing.TB, text string) *elliptic.Curve {
	t.Helper()
	c, err := elliptic.New([5]*big.Rat(rationals(t, text)))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func parsePoints(t testing.TB, text string) []elliptic.Point {
	t.Helper()
	var points []elliptic.Point
	for xy := rationals(t, text); len(xy) > 0; xy = xy[2:] {
		points = append(points, elliptic.Point{X: xy[0], Y: xy[1]})
	}
	return points
}

func parseFloat(t testing.TB, text string) float64 {
	t.Helper()
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func spanOf(t testing.TB, c *elliptic.Curve, points ...elliptic.Point) *Subgroup {
	t.Helper()
	s := New(c)
	for _, p := range points {
		if _, err := s.Add(t.Context(), p); err != nil {
			t.Fatalf("%v, %v: %v", c, p, err)
		}
	}
	return s
}

func saturatedRegulator(t testing.TB, s *Subgroup, bound int) float64 {
	t.Helper()
	if err := s.Saturate(t.Context(), bound); err != nil {
		t.Fatal(err)
	}
	regulator, err := s.Regulator(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return regulator
}
