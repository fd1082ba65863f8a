package quartic

import (
	"math/big"
	"testing"

	"github.com/rootnum/rootnum/arith/internal/exact"
)

func TestModelsAreAChainAtEachPrime(t *testing.T) {
	primes := []*big.Int{big.NewInt(3), big.NewInt(5), big.NewInt(7), big.NewInt(11), big.NewInt(1_000_003)}
	// (x^2 + xy)^2 + n^2 (x + 3y) y^3 has two double roots modulo the primes of n. Its
	// discriminant has n^4, so there are 2 v(n) + 1 forms at each.
	n := exact.Times(25*7, primes[4], primes[4])
	g := FromInt64(1, 2, 1, 0, 0)
	g[3], g[4] = exact.Mul(n, n), exact.Times(3, n, n)
	for _, moved := range []Form{g, g.Transform(matrix(0, -1, 1, 0)), g.Transform(matrix(5, 2, 7, 3))} {
		for limit, want := range map[int]int{1000: 5 * 3 * 5, 10: 10} {
			models, seen, yielded := moved.Models(primes), map[string]bool{}, 0
			for form, m := range models.Sample(limit) {
				image, ok := moved.Transform(m).DividedBy(exact.Mul(m.Determinant(), m.Determinant()))
				if !ok || form.String() != image.String() || form.J().Cmp(g.J()) != 0 {
					t.Fatalf("%v is not %v under %v", form, moved, m)
				}
				seen[form.String()] = true
				yielded++
			}
			if models.Count(limit) != want || yielded != want || want < limit && len(seen) != want {
				t.Errorf("%v: %d forms, %d yielded and %d distinct, want %d", moved, models.Count(limit), yielded, len(seen), want)
			}
		}
	}
}

func TestBoxFollowsTheSkew(t *testing.T) {
	for _, test := range []struct {
		form       Form
		maxX, maxY int64
	}{
		{FromInt64(3, 1, 0, 1, 3), 1024, 1024}, {FromInt64(1, 0, 0, 0, 1<<16), 4096, 256},
		{FromInt64(1<<16, 0, 0, 0, 1), 256, 4096}, {FromInt64(0, 1, 0, 1<<60, 0), 1 << 20, 1},
	} {
		if x, y := test.form.Box(1024); x != test.maxX || y != test.maxY {
			t.Errorf("%v: got %d by %d", test.form, x, y)
		}
	}
}

// p times a quartic with four roots modulo p has one form beyond each root.
func TestModelsAtAdditivePrimes(t *testing.T) {
	const n = 7 * 1009
	g := FromInt64(n, 0, -5*n, 0, 4*n)
	models := g.Models([]*big.Int{big.NewInt(7), big.NewInt(1009)})
	if count := models.Count(100); count != 16 {
		t.Fatalf("%d forms, want 16", count)
	}
	for h := range models.Sample(100) {
		if _, imprimitive := h.DividedBy(big.NewInt(1009)); imprimitive || h.I().Cmp(g.I()) != 0 || h.J().Cmp(g.J()) != 0 {
			t.Errorf("%v is not a primitive model of %v", h, g)
		}
	}
}
