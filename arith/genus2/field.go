package genus2

import (
	"math/big"
	"slices"
	"sync"

	"github.com/rootnum/rootnum/arith/integer"
)

// An element of a field is a polynomial modulo p, held as digits in base p.
type element uint8

const maxFieldSize = 64

// A field is a finite field that holds every point that a resolution blows up.
type field struct {
	p, size      int
	modulus      polynomial
	sum, product [maxFieldSize][maxFieldSize]element
	// degree is that of an element over F_p.
	degree [maxFieldSize]int
	// roots lists the z with z^2 + z = a if p is 2, and otherwise those with z^2 = a.
	roots [maxFieldSize][]element
}

// fields are those of the primes that can be wild. The points are multiple roots of forms of
// degree at most 6, and cubic ones arise only at 2. There the modulus is cyclotomic, so that
// lifting digits takes F_4 into Z[x^3], and the curves over a quadratic point are defined over F_4.
var fields = map[int64]func() *field{
	2: sync.OnceValue(func() *field { return newField(2, 1, 0, 0, 1, 0, 0, 1) }),
	3: sync.OnceValue(func() *field { return newField(3, 1, 0, 1) }),
	5: sync.OnceValue(func() *field { return newField(5, 2, 0, 1) }),
}

func newField(p int, modulus ...int64) *field {
	k := &field{p: p, size: 1, modulus: bigInts(modulus)}
	for range modulus[1:] {
		k.size *= p
	}
	timesX := make([]element, k.size)
	for a := range k.size {
		_, shifted := k.lift(element(a)).times(bigInts([]int64{0, 1})).divide(k.modulus, big.NewInt(int64(p)))
		timesX[a] = k.residue(shifted)
		for b := range k.size {
			k.sum[a][b] = element((a+b)%p) + element(p)*k.sum[a/p][b/p]
		}
	}
	for a := range k.size {
		for b := 1; b < k.size; b++ {
			if b%p == 0 {
				k.product[a][b] = timesX[k.product[a][b/p]]
			} else {
				k.product[a][b] = k.sum[k.product[a][b-1]][a]
			}
		}
	}
	for z := range element(k.size) {
		k.degree[z] = len(k.orbit(z))
		value := k.product[z][z]
		if p == 2 {
			value = k.sum[value][z]
		}
		k.roots[value] = append(k.roots[value], z)
	}
	return k
}

func (k *field) lift(a element) polynomial {
	var digits []int64
	for n := int64(a); n > 0; n /= int64(k.p) {
		digits = append(digits, n%int64(k.p))
	}
	return bigInts(digits)
}

func (k *field) residue(a polynomial) (e element) {
	for _, c := range slices.Backward(a) {
		e = e*element(k.p) + element(integer.Residue(c, uint64(k.p)))
	}
	return e
}

func (k *field) power(a element, n int) element {
	result := element(1)
	for range n {
		result = k.product[result][a]
	}
	return result
}

// orbit returns the conjugates of a, starting with a.
func (k *field) orbit(a element) (orbit []element) {
	for b := a; len(orbit) == 0 || b != a; b = k.power(b, k.p) {
		orbit = append(orbit, b)
	}
	return orbit
}

// A form is a binary form over a field, with the coefficient of u^(n-j) v^j at index j.
type form []element

func (a form) isZero() bool { return slices.Max(a) == 0 }

func (a form) reversed() form {
	a = slices.Clone(a)
	slices.Reverse(a)
	return a
}

// at returns the value and the derivative of a(1, v) at v = c.
func (k *field) at(a form, c element) (value, slope element) {
	for _, coefficient := range slices.Backward(a) {
		value, slope = k.sum[k.product[value][c]][coefficient], k.sum[k.product[slope][c]][value]
	}
	return value, slope
}

// order returns that of the zero of a(1, v) at v = c. The form is not zero.
func (k *field) order(a form, c element) int {
	a = slices.Clone(a)
	for order := 0; ; order++ {
		for j := len(a) - 2; j >= order; j-- {
			a[j] = k.sum[a[j]][k.product[a[j+1]][c]]
		}
		if a[order] != 0 {
			return order
		}
	}
}

// squareRoot returns that of a form of even degree in characteristic 2, if it has one.
func (k *field) squareRoot(a form) (root form, ok bool) {
	for j, c := range a {
		if j%2 == 0 {
			root = append(root, k.power(c, k.size/2))
		} else if c != 0 {
			return nil, false
		}
	}
	return root, true
}
