package conic

import "math/big"

// A Parametrisation P gives each point of a conic once, as P[0] s^2 + P[1] st + P[2] t^2
// for (s : t) on the projective line. So P[0] and P[2] are points. Its nine numbers are
// coprime, and their determinant has only the primes of twice the form's.
type Parametrisation [3]Vector

// At returns the point with parameter (s : t).
func (p Parametrisation) At(s, t *big.Int) Vector {
	var v Vector
	var term, square big.Int
	square.Mul(t, t)
	for i := range v {
		x := new(big.Int).Mul(p[0][i], s)
		x.Add(x, term.Mul(p[1][i], t)).Mul(x, s)
		v[i] = x.Add(x, term.Mul(p[2][i], &square))
	}
	return v
}

// Substitute returns the binary quartic that another form becomes on the conic, from the
// coefficient of s^4 down to that of t^4.
func (p Parametrisation) Substitute(f Form) [5]*big.Int {
	twice := func(n *big.Int) *big.Int { return n.Lsh(n, 1) }
	middle := twice(f.Pair(p[0], p[2]))
	middle.Add(middle, f.Pair(p[1], p[1]))
	return [5]*big.Int{f.Pair(p[0], p[0]), twice(f.Pair(p[0], p[1])), middle, twice(f.Pair(p[1], p[2])), f.Pair(p[2], p[2])}
}

// Reduce changes the parameter, in place, to make P[0] short. As in Gauss's reduction of
// a binary form, it shifts s to shorten the middle vector, and swaps s and t while that
// shortens the first.
func (p *Parametrisation) Reduce() {
	var first, other, shift, term, remainder big.Int
	dot := func(sum *big.Int, v, w Vector) *big.Int {
		sum.SetInt64(0)
		for i := range v {
			sum.Add(sum, term.Mul(v[i], w[i]))
		}
		return sum
	}
	dot(&first, p[0], p[0])
	for {
		dot(&other, p[0], p[1])
		nearest(&shift, &other, term.Lsh(&first, 1), &remainder)
		for i := range 3 {
			other.Mul(&shift, p[0][i])
			p[1][i].Sub(p[1][i], &other)
			p[2][i].Sub(p[2][i], term.Mul(&shift, p[1][i]))
			p[1][i].Sub(p[1][i], &other)
		}
		if dot(&other, p[2], p[2]).Cmp(&first) >= 0 {
			return
		}
		p[0], p[2] = p[2], p[0]
		first.Set(&other)
	}
}

// parametrisation brings a unimodular form whose first basis vector is a zero to
// 2xz + e y^2, with e = 1 or -1, whose zeros are (2s^2, 2st, -e t^2).
func (l *lattice) parametrisation() Parametrisation {
	k := &l.multiplier
	for l.gram[0][1].Sign() != 0 {
		l.subtract(2, nearest(k, l.gram[0][2], l.gram[0][1], &l.remainder), 1)
		l.swap(1, 2)
	}
	// The cross term is now 1 or -1, and so is its own inverse.
	cross := l.gram[0][2]
	if l.gram[2][2].Bit(0) == 1 {
		l.subtract(2, one, 1)
	}
	l.subtract(1, k.Mul(l.gram[1][2], cross), 0)
	l.subtract(2, k.Rsh(k.Mul(l.gram[2][2], cross), 1), 0)

	var p Parametrisation
	numbers := make([]*big.Int, 0, 9)
	for i := range 3 {
		p[0][i] = new(big.Int).Lsh(l.basis[0][i], 1)
		p[1][i] = new(big.Int).Lsh(l.basis[1][i], 1)
		p[2][i] = new(big.Int).Set(l.basis[2][i])
		if cross.Sign() == l.gram[1][1].Sign() {
			p[2][i].Neg(p[2][i])
		}
		numbers = append(numbers, p[0][i], p[1][i], p[2][i])
	}
	removeContent(numbers...)
	return p
}
