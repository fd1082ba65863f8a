//go:build linux

package main

import (
	"bufio"
	"cmp"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/rootnum/rootnum/arith/cremona"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/genus2"
	"github.com/rootnum/rootnum/arith/integer"
)

// A population is a kind of random elliptic curve. Its draw fails on a singular one.
type population struct {
	name string
	draw func(*rand.Rand) (*elliptic.Curve, error)
}

var (
	smallCurves = population{"small coefficients", func(r *rand.Rand) (*elliptic.Curve, error) {
		return elliptic.FromInt64([5]int64{r.Int64N(2), within(r, 1), r.Int64N(2), within(r, 1000), within(r, 30_000)})
	}}
	hugeCurves = population{"100-digit coefficients", func(r *rand.Rand) (*elliptic.Curve, error) {
		return shortModel(r, 100, 100)
	}}
	mordellCurves = population{"CM with j = 0", func(r *rand.Rand) (*elliptic.Curve, error) {
		return elliptic.FromInt64([5]int64{4: within(r, 1e6)})
	}}
	cm7Curves = population{"CM by -7", func(r *rand.Rand) (*elliptic.Curve, error) {
		twist := within(r, 1e4)
		return elliptic.FromInt64([5]int64{3: -35 * twist * twist, 4: 98 * twist * twist * twist})
	}}
	// y^2 = x (x + a^4) (x + b^4), where a and b are the legs of a right triangle.
	torsionCurves = population{"torsion Z/2 x Z/8", func(r *rand.Rand) (*elliptic.Curve, error) {
		m, n := within(r, 100), within(r, 100)
		a, b := big.NewInt(m*m-n*n), big.NewInt(2*m*n)
		a.Exp(a, big.NewInt(4), nil)
		b.Exp(b, big.NewInt(4), nil)
		zero := new(big.Int)
		return elliptic.FromBig([5]*big.Int{zero, new(big.Int).Add(a, b), zero, new(big.Int).Mul(a, b), zero})
	}}
)

// withDiscriminant is the population of short models whose discriminants have so many digits.
func withDiscriminant(digits int) population {
	return population{draw: func(r *rand.Rand) (*elliptic.Curve, error) {
		for {
			c, err := shortModel(r, digits/3, (digits-1)/2)
			if err != nil || len(new(big.Int).Abs(c.Discriminant()).String()) == digits {
				return c, err
			}
		}
	}}
}

func within(r *rand.Rand, bound int64) int64 { return r.Int64N(2*bound+1) - bound }

// shortModel returns y^2 = x^3 + A x + B, with at most so many digits in A and B.
func shortModel(r *rand.Rand, digitsA, digitsB int) (*elliptic.Curve, error) {
	draw := func(digits int) *big.Int {
		text := []byte{"+-"[r.IntN(2)]}
		for range digits {
			text = append(text, byte('0'+r.IntN(10)))
		}
		n, _ := new(big.Int).SetString(string(text), 10)
		return n
	}
	zero := new(big.Int)
	return elliptic.FromBig([5]*big.Int{zero, zero, zero, draw(digitsA), draw(digitsB)})
}

func (f population) one(r *rand.Rand) *elliptic.Curve {
	for {
		if c, err := f.draw(r); err == nil {
			return c
		}
	}
}

func (f population) many(r *rand.Rand, n int) []*elliptic.Curve {
	curves := make([]*elliptic.Curve, n)
	for i := range curves {
		curves[i] = f.one(r)
	}
	return curves
}

// randomGenus2 returns y^2 = f(x), with small coefficients and of degree 5 or 6.
func randomGenus2(r *rand.Rand, degree int) (c *genus2.Curve, f string) {
	for {
		coefficients := make([]int64, degree+1)
		coefficients[degree], f = 1, fmt.Sprintf("x^%d", degree)
		for i := degree - 1; i >= 0; i-- {
			coefficients[i] = within(r, 50)
			f += fmt.Sprintf("%+d*x^%d", coefficients[i], i)
		}
		if c, err := genus2.FromInt64(coefficients, nil); err == nil {
			return c, f
		}
	}
}

// paperClasses returns the paper's isogeny classes: those without CM with N <= 2^14.
func paperClasses() []cremona.Class {
	return slices.DeleteFunc(slices.Clone(cremona.Classes(1<<14)), func(c cremona.Class) bool { return c.CM })
}

// upToConductor returns a class's curve with the primes that its bins read.
func upToConductor(class cremona.Class) span {
	return span{class.Curve().String(), integer.Primes(2, uint64(class.Conductor))}
}

func spans(curves []*elliptic.Curve, primes []uint64) []span {
	return each(curves, func(c *elliptic.Curve) span { return span{c.String(), primes} })
}

func texts(curves []*elliptic.Curve) []string { return each(curves, (*elliptic.Curve).String) }

func each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// curveFile writes n curves, one a line, without holding them: Linux counts this
// process's peak memory in that of a child.
func (b *bench) curveFile(n int, curve func(i int) *elliptic.Curve) (path string) {
	file := must(os.CreateTemp(b.dir, "curves*.txt"))
	w := bufio.NewWriter(file)
	for i := range n {
		fmt.Fprintln(w, curve(i))
	}
	check(cmp.Or(w.Flush(), file.Close()))
	return file.Name()
}
