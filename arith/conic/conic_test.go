package conic

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/internal/testenv"
)

func determinant(f Form) *big.Int {
	l := newLattice(f)
	defer l.release()
	return new(big.Int).Set(&l.det)
}

func primesOf(t testing.TB, numbers ...*big.Int) (primes []*big.Int) {
	for _, n := range numbers {
		factors, err := integer.Factor(context.Background(), n, nil, integer.DefaultBudget)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range factors.Factors {
			primes = append(primes, f.Prime)
		}
	}
	return primes
}

func checkParametrisation(t *testing.T, f Form, p Parametrisation) {
	t.Helper()
	for _, c := range p.Substitute(f) {
		if c.Sign() != 0 {
			t.Fatalf("%v does not lie on %v", p, f)
		}
	}
	if f.Pair(p[0], p[2]).Sign() == 0 {
		t.Fatalf("%v is degenerate", p)
	}
	if v := p.At(big.NewInt(3), big.NewInt(-5)); f.Pair(v, v).Sign() != 0 {
		t.Fatalf("%v does not lie on %v", v, f)
	}
}

func TestSolubilityMatchesPARI(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var script strings.Builder
	var soluble []bool
	for len(soluble) < 3000 {
		var f Form
		size := int64(2) << random.IntN(10)
		for i := range 3 {
			for j := i; j < 3; j++ {
				f[i][j] = big.NewInt((random.Int64N(2*size+1) - size) * []int64{1, 1, 2, 3, 4, 9}[random.IntN(6)])
				f[j][i] = f[i][j]
			}
		}
		if determinant(f).Sign() == 0 {
			if _, err := f.Parametrise(nil); !errors.Is(err, ErrSingular) {
				t.Fatalf("%v: %v", f, err)
			}
			continue
		}
		p, err := f.Parametrise(primesOf(t, determinant(f)))
		if err == nil {
			checkParametrisation(t, f, p)
			p.Reduce()
			checkParametrisation(t, f, p)
		} else if !errors.Is(err, ErrNoPoint) {
			t.Fatalf("%v: %v", f, err)
		}
		soluble = append(soluble, err == nil)
		fmt.Fprintf(&script, "print(type(qfsolve(%s)))\n", strings.NewReplacer("] [", ";", " ", ",", "[[", "[", "]]", "]").Replace(fmt.Sprint(f)))
	}
	for i, line := range testenv.GP(t, script.String()) {
		if soluble[i] != (line == "t_COL") {
			t.Fatalf("form %d: soluble = %v, and PARI gives a %s", i, soluble[i], line)
		}
	}
}

// legendreForm returns a soluble diagonal form whose coefficients are primes of that size.
func legendreForm(t testing.TB, random *rand.Rand, bits int) (Form, []*big.Int) {
	for {
		var primes []*big.Int
		for len(primes) < 3 {
			if p := random.Uint64N(1<<(bits-1)) + 1<<(bits-1); integer.IsPrime(p) {
				primes = append(primes, new(big.Int).SetUint64(p))
			}
		}
		f := Diagonal(primes[0], primes[1], new(big.Int).Neg(primes[2]))
		if _, err := f.Point(primes); err == nil {
			return f, primes
		} else if !errors.Is(err, ErrNoPoint) {
			t.Fatal(err)
		}
	}
}

// By Holzer's theorem there is a point whose coordinates are no larger than the coefficients.
func TestPointsAreSmall(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for bits := 8; bits <= 64; bits++ {
		f, primes := legendreForm(t, random, bits)
		v, _ := f.Point(primes)
		if size := max(v[0].BitLen(), v[1].BitLen(), v[2].BitLen()); f.Pair(v, v).Sign() != 0 || size == 0 || size > bits+2 {
			t.Errorf("%v has the point %v", f, v)
		}
	}
}

func TestSquareFactorsNeedNoFactoring(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for range 200 {
		f, primes := legendreForm(t, random, 20)
		var scale [3]*big.Int
		for i := range scale {
			scale[i] = big.NewInt(1)
			for range 4 {
				scale[i].Mul(scale[i], big.NewInt([]int64{1, 3, 5, 7, 1<<31 - 1, 1<<61 - 1}[random.IntN(6)]))
			}
		}
		// The rows of a unimodular matrix, with its columns scaled.
		a, b, c := random.Int64N(999), random.Int64N(999), random.Int64N(999)
		var basis [3]Vector
		for i, row := range [3][3]int64{{1, a, b}, {c, 1 + a*c, b * c}, {1, a, b + 1}} {
			for j, x := range row {
				basis[i][j] = new(big.Int).Mul(big.NewInt(x), scale[j])
			}
		}
		var g Form
		for i := range 3 {
			for j := range 3 {
				g[i][j] = f.Pair(basis[i], basis[j])
			}
		}
		p, err := g.Parametrise(primes)
		if err != nil {
			t.Fatalf("%v: %v", g, err)
		}
		checkParametrisation(t, g, p)
	}
}

func TestMissingPrimes(t *testing.T) {
	f := Diagonal(big.NewInt(1), big.NewInt(1), big.NewInt(-13*17))
	if _, err := f.Point(nil); !errors.Is(err, ErrUnfactored) {
		t.Errorf("with no primes: %v", err)
	}
	if _, err := f.Point([]*big.Int{big.NewInt(13)}); err != nil {
		t.Errorf("with all but one: %v", err)
	}
}

func BenchmarkParametrise(b *testing.B) {
	f, primes := legendreForm(b, rand.New(rand.NewPCG(1, 1)), 30)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := f.Parametrise(primes); err != nil {
			b.Fatal(err)
		}
	}
}
