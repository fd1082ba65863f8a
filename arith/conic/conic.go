package conic

import (
	"errors"
	"math/big"
)

// The ways in which [Form.Parametrise] fails.
var (
	ErrSingular   = errors.New("the conic is singular")
	ErrNoPoint    = errors.New("the conic has no rational point")
	ErrUnfactored = errors.New("the conic's determinant has primes that were not given")
)

// A Form is the quadratic form v' F v of a symmetric matrix F. Only the entries on and
// above the diagonal are read. Double a form whose cross terms are odd.
type Form [3][3]*big.Int

// A Vector is a point of the plane, in homogeneous coordinates.
type Vector [3]*big.Int

// Diagonal returns a x^2 + b y^2 + c z^2.
func Diagonal(a, b, c *big.Int) Form {
	zero := new(big.Int)
	return Form{{a, zero, zero}, {zero, b, zero}, {zero, zero, c}}
}

// Pair returns v' F w, which for v = w is the value of the form.
func (f Form) Pair(v, w Vector) *big.Int {
	var row, term big.Int
	sum := new(big.Int)
	for i := range 3 {
		row.SetInt64(0)
		for j := range 3 {
			row.Add(&row, term.Mul(f[min(i, j)][max(i, j)], w[j]))
		}
		sum.Add(sum, term.Mul(&row, v[i]))
	}
	return sum
}

// Parametrise returns all the rational zeros of the form.
//
// primes must hold only primes, and may hold more than are needed. It may leave out 2,
// one more prime, and every p at which the form's elementary divisors are all even
// powers of p. If that is not enough the error is [ErrUnfactored].
func (f Form) Parametrise(primes []*big.Int) (Parametrisation, error) {
	l := newLattice(f)
	defer l.release()
	if err := l.minimise(primes); err != nil {
		return Parametrisation{}, err
	}
	if !l.reduce() {
		return Parametrisation{}, ErrNoPoint
	}
	return l.parametrisation(), nil
}

// Point returns a small zero of the form, with coprime coordinates. primes is as in
// [Form.Parametrise].
func (f Form) Point(primes []*big.Int) (Vector, error) {
	p, err := f.Parametrise(primes)
	if err != nil {
		return Vector{}, err
	}
	p.Reduce()
	removeContent(p[0][:]...)
	return p[0], nil
}

// removeContent divides numbers that are not all 0 by their gcd.
func removeContent(numbers ...*big.Int) {
	var content, remainder big.Int
	for _, n := range numbers {
		if content.GCD(nil, nil, &content, n).BitLen() == 1 {
			return
		}
	}
	for _, n := range numbers {
		n.QuoRem(n, &content, &remainder)
	}
}
