package pointcount

import (
	"math"
	"math/bits"
)

// A jacobian is that of y^2 = f(x) over a field of fewer than 2^24 elements, where f has degree
// 5 or 6. Sums of products then fit a word, and are reduced once.
//
// Only the general case of the group law is written. Any other, which comes about twice in p
// sums, gives the point lost, and so does every sum with that.
type jacobian struct {
	field
	f [7]int64
	// For Barrett's reduction: 2^64 / p, and a multiple of p that makes any sum positive.
	quotient uint64
	bias     int64
}

func newJacobian(f [7]uint32, p int64) jacobian {
	j := jacobian{field: newField(p), quotient: math.MaxUint64 / uint64(p), bias: 1 << 53 / p * p}
	for i, c := range f {
		j.f[i] = int64(c)
	}
	return j
}

// A divisor is the class of two points less the two at infinity, in Mumford's form: their x
// are the roots of x^2 + u1 x + u0, and there y = v1 x + v0.
type divisor struct {
	u1, u0, v1, v0 int64
	kind           divisorKind
}

type divisorKind uint8

const (
	identity divisorKind = iota
	general
	lost
)

// reduced returns the residue of a, which is less than 2^52 in size.
func (j *jacobian) reduced(a int64) int64 {
	a += j.bias
	q, _ := bits.Mul64(uint64(a), j.quotient)
	return j.lift(a - j.p - int64(q)*j.p)
}

// twistThrough returns the Jacobian of the twist by d = f(x), and on it twice the point (x, d).
func (j *jacobian) twistThrough(x int64) (twist jacobian, point divisor, d int64) {
	var slope int64
	for i := len(j.f) - 1; i >= 0; i-- {
		d, slope = j.reduced(d*x+j.f[i]), j.reduced(slope*x+d)
	}
	twist = *j
	for i, c := range j.f {
		twist.f[i] = j.mul(c, d)
	}
	v1 := j.mul(slope, (j.p+1)/2)
	return twist, divisor{j.reduced(-2 * x), j.mul(x, x), v1, j.reduced(d - v1*x), general}, d
}

func (j *jacobian) negative(a divisor) divisor {
	a.v1, a.v0 = j.sub(0, a.v1), j.sub(0, a.v0)
	return a
}

// cofactor returns the coefficients of x^3 and x^2 in k = (f - v^2) / u, which starts as f does.
func (j *jacobian) cofactor(a *divisor) (k3, k2 int64) {
	k3 = j.reduced(j.f[5] - j.f[6]*a.u1)
	return k3, j.reduced(j.f[4] - j.f[6]*a.u0 - k3*a.u1)
}

func (j *jacobian) sum(a, b divisor) divisor {
	var c chord
	if j.begin(&c, &a, &b) {
		j.finish(&c, &a, &b, j.inverse(c.denominator))
	}
	return a
}

// addToEach adds b to each of up to maxBatch points. They share one inversion, and do not wait
// on each other.
func (j *jacobian) addToEach(points []divisor, b divisor) {
	var chords [maxBatch]chord
	var before [maxBatch]int64
	product := int64(1)
	for i := range points {
		if j.begin(&chords[i], &points[i], &b) {
			before[i], product = product, j.reduced(product*chords[i].denominator)
		}
	}
	for i, inverse := len(points)-1, j.inverse(product); i >= 0; i-- {
		if before[i] != 0 {
			j.finish(&chords[i], &points[i], &b, j.reduced(inverse*before[i]))
			inverse = j.reduced(inverse * chords[i].denominator)
		}
	}
}

const maxBatch = 16

// progression sets points[i] to first + i step.
func (j *jacobian) progression(points []divisor, first, step divisor) {
	points[0] = first
	for done, batch := 1, 1; done < len(points); {
		next := points[done:min(done+batch, len(points))]
		copy(next, points[done-batch:])
		j.addToEach(next, step)
		if done += len(next); batch < maxBatch {
			batch, step = 2*batch, j.sum(step, step)
		}
	}
}

// A chord is a sum of a = (u, v) and b = (U, V) up to its inversion. The cubic y = v + su through
// their four points meets the curve in two more, whose x are the roots of (s^2 u + 2sv - k) / U.
type chord struct {
	k3, k2 int64
	// s is multiplied by the resultant r, and the leading coefficient of that quadratic by r^2.
	r, s1, s0, lead int64
	denominator     int64
}

// begin reports whether the sum needs an inversion. If not, it sets a to the sum.
func (j *jacobian) begin(c *chord, a, b *divisor) bool {
	if a.kind != general || b.kind != general {
		if a.kind == identity || b.kind == lost {
			*a = *b
		}
		return false
	}
	// s = w / z modulo U.
	k3, k2 := j.cofactor(a)
	z1, z0, w1, w0 := a.u1-b.u1, a.u0-b.u0, b.v1-a.v1, b.v0-a.v0
	if z1 == 0 && z0 == 0 {
		if *b == j.negative(*a) {
			*a = divisor{}
			return false
		} else if *b != *a {
			a.kind = lost
			return false
		}
		k1 := j.reduced(j.f[3] - k3*a.u0 - k2*a.u1)
		k0 := j.reduced(j.f[2] - a.v1*a.v1 - k2*a.u0 - k1*a.u1)
		q1 := j.reduced(k3 - j.f[6]*a.u1) // k / u = f6 x^2 + q1 x + q0
		q0 := j.reduced(k2 - j.f[6]*a.u0 - q1*a.u1)
		z1, z0, w1, w0 = 2*a.v1, 2*a.v0, j.reduced(k1-q1*a.u0-q0*a.u1), j.reduced(k0-q0*a.u0)
	}
	z3, t := j.reduced(z0-z1*b.u1), j.reduced(z1*b.u0)
	r, s1, s0 := j.reduced(z0*z3+z1*t), j.reduced(w1*z0-w0*z1), j.reduced(w0*z3+w1*t)
	lead := j.reduced(s1*s1 - j.f[6]*j.reduced(r*r))
	*c = chord{k3, k2, r, s1, s0, lead, j.reduced(r * lead)}
	if c.denominator == 0 {
		a.kind = lost
	}
	return a.kind == general
}

// finish sets a to the sum, given the inverse of the chord's denominator.
func (j *jacobian) finish(c *chord, a, b *divisor, inverse int64) {
	overR, overLead := j.reduced(inverse*c.lead), j.reduced(j.reduced(inverse*c.r)*j.reduced(c.r*c.r))
	s1, s0 := j.reduced(c.s1*overR), j.reduced(c.s0*overR)
	l2, l1, l0 := j.reduced(s0+s1*a.u1), j.reduced(s1*a.u0+s0*a.u1+a.v1), s0*a.u0+a.v0
	u1 := j.reduced(j.reduced(s1*(l2+s0)-c.k3)*overLead - b.u1)
	u0 := j.reduced(j.reduced(s0*l2+s1*(l1+a.v1)-c.k2)*overLead - b.u0 - b.u1*u1)
	q := j.reduced(l2 - s1*u1)
	*a = divisor{u1, u0, j.reduced(s1*u0 + q*u1 - l1), j.reduced(q*u0 - l0), general}
}

// A ladder holds a point times each power of 2, from which any multiple takes few sums.
type ladder struct {
	jacobian
	rungs []divisor
}

func (l *ladder) reset(j jacobian, point divisor) {
	l.jacobian, l.rungs = j, append(l.rungs[:0], point)
}

// times returns n >= 0 times the point, by the non-adjacent form of n.
func (l *ladder) times(n int64) (total divisor) {
	for i := 0; n != 0; i, n = i+1, n>>1 {
		if i == len(l.rungs) {
			l.rungs = append(l.rungs, l.sum(l.rungs[i-1], l.rungs[i-1]))
		}
		switch n & 3 {
		case 1:
			total = l.sum(total, l.rungs[i])
		case 3:
			total, n = l.sum(total, l.negative(l.rungs[i])), n+1
		}
	}
	return total
}

// hasEvenOrder reports whether f has two roots over F_p^2, counting one at infinity, which is
// when two of them are stable under Frobenius and give a point of order 2. The roots are counted
// by the trace of the square of Frobenius on the polynomials modulo f.
func (j *jacobian) hasEvenOrder() bool {
	n := 6
	if j.f[6] == 0 {
		n = 5
	}
	var monic [6]int64
	for i, scale := 0, j.inverse(j.f[n]); i < n; i++ {
		monic[i] = j.mul(j.f[i], scale)
	}
	// product returns a b x^shift.
	product := func(a, b *[6]int64, shift int) (c [6]int64) {
		var long [12]int64
		for i, x := range a {
			for k, y := range b {
				long[i+k+shift] += x * y
			}
		}
		for top := 2*n - 1; top >= n; top-- {
			q := j.reduced(long[top])
			for i, m := range monic[:n] {
				long[top-n+i] -= q * m
			}
		}
		for i := range n {
			c[i] = j.reduced(long[i])
		}
		return c
	}
	frobenius := [6][6]int64{{1}, {1}}
	for bit := bits.Len64(uint64(j.p)) - 1; bit >= 0; bit-- {
		frobenius[1] = product(&frobenius[1], &frobenius[1], int(j.p>>bit&1))
	}
	for i := 2; i < n; i++ {
		frobenius[i] = product(&frobenius[i-1], &frobenius[1], 0)
	}
	roots := int64(6 - n)
	for i := range n {
		for k := range n {
			roots = j.reduced(roots + frobenius[i][k]*frobenius[k][i])
		}
	}
	return roots >= 2
}
