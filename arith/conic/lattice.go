package conic

import (
	"math/big"
	"sync"
)

var one = big.NewInt(1)

// A lattice is a basis, and the Gram matrix of a multiple of the form on it. Every step
// works in place, and lattices are pooled, so that their digits are allocated once.
type lattice struct {
	gram  [3][3]*big.Int // [i][j] and [j][i] are one integer
	basis [3]Vector
	det   big.Int // of gram

	numbers                        [6 + 9]big.Int // behind gram and basis
	multiplier, product, remainder big.Int
	x, y, z                        big.Int
}

var latticePool = sync.Pool{New: func() any { return new(lattice) }}

func newLattice(f Form) *lattice {
	l := latticePool.Get().(*lattice)
	free := l.numbers[:]
	next := func() *big.Int {
		n := &free[0]
		free = free[1:]
		return n
	}
	for i := range 3 {
		for j := range 3 {
			l.basis[i][j] = next().SetInt64(0)
			if i <= j {
				l.gram[i][j] = next().Set(f[i][j])
				l.gram[j][i] = l.gram[i][j]
			}
		}
		l.basis[i][i].SetInt64(1)
	}
	l.det.SetInt64(0)
	for j := range 3 {
		l.det.Add(&l.det, l.y.Mul(l.gram[0][j], l.cofactor(&l.x, 0, j)))
	}
	return l
}

func (l *lattice) release() { latticePool.Put(l) }

// cofactor sets z to the entry (i, j) of the Gram matrix's adjugate.
func (l *lattice) cofactor(z *big.Int, i, j int) *big.Int {
	a, b, c, d := (i+1)%3, (i+2)%3, (j+1)%3, (j+2)%3
	z.Mul(l.gram[a][c], l.gram[b][d])
	return z.Sub(z, l.product.Mul(l.gram[a][d], l.gram[b][c]))
}

// subtract takes k times basis vector j from basis vector i.
func (l *lattice) subtract(i int, k *big.Int, j int) {
	if k.Sign() == 0 {
		return
	}
	g, other := &l.gram, 3-i-j
	less := func(z, x *big.Int) { z.Sub(z, l.product.Mul(k, x)) }
	less(g[i][i], g[i][j])
	less(g[i][j], g[j][j])
	less(g[i][i], g[i][j])
	less(g[i][other], g[j][other])
	for c := range 3 {
		less(l.basis[i][c], l.basis[j][c])
	}
}

func (l *lattice) swap(i, j int) {
	g := &l.gram
	g[i], g[j] = g[j], g[i]
	for r := range g {
		g[r][i], g[r][j] = g[r][j], g[r][i]
	}
	l.basis[i], l.basis[j] = l.basis[j], l.basis[i]
}

func (l *lattice) multiply(z, m *big.Int) { z.Set(l.product.Mul(z, m)) }

func (l *lattice) divide(z, m *big.Int) {
	l.product.QuoRem(z, m, &l.remainder)
	z.Set(&l.product)
}

// residue returns n modulo m, with the sign of n, in an integer that the next step reuses.
func (l *lattice) residue(n, m *big.Int) *big.Int {
	l.product.QuoRem(n, m, &l.remainder)
	return &l.remainder
}

func (l *lattice) divides(m, n *big.Int) bool { return l.residue(n, m).Sign() == 0 }

// nearest sets q to the integer nearest n/d, and overwrites r.
func nearest(q, n, d, r *big.Int) *big.Int {
	q.QuoRem(n, d, r)
	switch {
	case r.Lsh(r, 1).CmpAbs(d) <= 0:
		return q
	case r.Sign() == d.Sign():
		return q.Add(q, one)
	}
	return q.Sub(q, one)
}
