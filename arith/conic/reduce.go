package conic

// reduce makes the first basis vector a zero of a unimodular form, unless it is definite.
//
// Each swap lowers the absolute value of a leading minor. When none does, the first two
// minors are below 4/3 in size, so they are 1 or -1, and the form is diagonal.
func (l *lattice) reduce() bool {
	g, k := &l.gram, &l.multiplier
	for g[0][0].Sign() != 0 {
		l.subtract(1, nearest(k, g[0][1], g[0][0], &l.remainder), 0)
		if g[1][1].CmpAbs(g[0][0]) < 0 {
			l.swap(0, 1)
			continue
		}
		minor := l.cofactor(&l.x, 2, 2)
		l.subtract(2, nearest(k, l.y.Neg(l.cofactor(&l.y, 2, 1)), minor, &l.remainder), 1)
		l.subtract(2, nearest(k, g[0][2], g[0][0], &l.remainder), 0)
		if l.cofactor(&l.y, 1, 1).CmpAbs(minor) < 0 {
			l.swap(1, 2)
			continue
		}
		switch {
		case g[1][1].Sign() != g[0][0].Sign():
			l.subtract(0, one, 1)
		case g[2][2].Sign() != g[0][0].Sign():
			l.subtract(0, one, 2)
		default:
			return false
		}
	}
	return true
}
