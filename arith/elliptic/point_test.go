package elliptic_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/internal/testenv"
)

// modelThrough returns a random rational model and a point of it.
func modelThrough(rng *rand.Rand) (elliptic.Model, elliptic.Point) {
	random := func() *big.Rat { return big.NewRat(rng.Int64N(199)-99, 1+rng.Int64N(6)) }
	m, x, y := elliptic.Model{random(), random(), random(), random()}, random(), random()
	left, right := new(big.Rat).Mul(m[0], x), new(big.Rat).Add(x, m[1])
	left.Add(left, y).Add(left, m[2]).Mul(left, y)
	right.Mul(right, x).Add(right, m[3]).Mul(right, x)
	m[4] = left.Sub(left, right)
	return m, elliptic.Point{X: x, Y: y}
}

func TestPointsMoveAndAddAsInPARI(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var script strings.Builder
	var got []string
	for range 100 {
		model, given := modelThrough(rng)
		c, err := elliptic.New(model)
		if err == nil {
			c, err = c.Minimal(t.Context(), nil, 1e8)
		}
		if err != nil {
			t.Fatal(err)
		}
		f, ok := model.IsomorphismTo(c)
		if !ok {
			t.Fatalf("%v is not carried to %v", model, c)
		}
		p := f.Apply(given)
		lifted, ok := c.Lift(f.ApplyX(given.X))
		if !c.Contains(p) || !f.Inverse().Apply(p).Equal(given) || !ok || !lifted.Equal(p) && !lifted.Equal(c.Neg(p)) {
			t.Fatalf("%v on %v became %v on %v, and lifted to %v", given, model, p, c, lifted)
		}
		if off := (elliptic.Point{X: p.X, Y: new(big.Rat).Add(p.Y, big.NewRat(1, 7))}); c.Contains(off) || !c.Sub(p, p).IsZero() {
			t.Fatalf("%v: contains %v, or P - P is not 0", c, off)
		}
		n := rng.Int64N(15) - 7
		got = append(got, c.Sub(c.Mul(p, n), c.Mul(p, 2)).String())
		fmt.Fprintf(&script, "e=ellinit([%v,%v,%v,%v,%v]);m=ellminimalmodel(e,&v);print(ellmul(m,ellchangepoint(%v,v),%d))\n",
			model[0], model[1], model[2], model[3], model[4], given, n-2)
	}
	for i, want := range testenv.GP(t, script.String()) {
		if got[i] != strings.ReplaceAll(want, " ", "") {
			t.Errorf("case %d: got %s, want %s", i, got[i], want)
		}
	}
}

func TestTwistsAreNotIsomorphic(t *testing.T) {
	for _, pair := range [][2][5]int64{
		{{0, 0, 0, 1, 1}, {0, 0, 0, 1, -1}}, {{0, 0, 0, 1, 1}, {0, 0, 0, 4, 8}},
		{{0, 0, 0, 1, 0}, {0, 0, 0, 4, 0}}, {{0, 0, 0, 0, 1}, {0, 0, 0, 0, -1}}, {{0, 0, 0, 1, 0}, {0, 0, 0, -1, 0}},
	} {
		a, _ := elliptic.FromInt64(pair[0])
		b, _ := elliptic.FromInt64(pair[1])
		if _, ok := a.IsomorphismTo(b); ok {
			t.Errorf("%v is carried to %v", a, b)
		}
	}
}
