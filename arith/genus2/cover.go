package genus2

// A cover is what lies over one line of the special fibre of the base: the curve
// y^2 + h y = f, with h = 0 in odd characteristic. If it is ramified it is instead the line
// itself, doubled, and the rest of the branch curve meets it at the zeros of f.
type cover struct {
	*field
	f, h     form
	ramified bool
}

// reversed exchanges zero and infinity.
func (c cover) reversed() cover {
	return cover{c.field, c.f.reversed(), c.h.reversed(), c.ramified}
}

// isSingularAt reports whether the curve is singular over x or, if it is ramified, whether
// f has a multiple zero there.
func (c cover) isSingularAt(x element) bool {
	f, df := c.at(c.f, x)
	if c.p != 2 || c.ramified {
		return f == 0 && df == 0
	}
	h, dh := c.at(c.h, x)
	return h == 0 && c.product[c.product[dh][dh]][f] == c.product[df][df]
}

// trace returns q + 1 less the number of points over the subfield of that degree and size q.
// The cover is not ramified, and is defined over that subfield.
func (c cover) trace(degree int) (trace, q int) {
	trace = 1 - c.reversed().pointsOver(0, degree)
	for x := range element(c.size) {
		if degree%c.degree[x] == 0 {
			trace, q = trace+1-c.pointsOver(x, degree), q+1
		}
	}
	return trace, q
}

func (c cover) pointsOver(x element, degree int) (points int) {
	f, _ := c.at(c.f, x)
	if c.p == 2 {
		h, _ := c.at(c.h, x)
		if h == 0 {
			return 1
		}
		f = c.product[f][c.power(h, c.size-3)] // f / h^2
	}
	for _, z := range c.roots[f] {
		if degree%c.degree[z] == 0 {
			points++
		}
	}
	return points
}

// components counts them over the algebraic closure. Two components have about 2q points or
// none, which in each of the fields is further from q than Weil's bound lets one be.
func (c cover) components() int {
	if c.ramified {
		return 1
	}
	if trace, q := c.trace(len(c.modulus) - 1); 4*max(trace, -trace) > 3*q {
		return 2
	}
	return 1
}

// factor returns the Euler factor of the conjugates of a cover of arithmetic genus 1, whose
// field of definition has degree 1 or 2.
func (c cover) factor(degree int, smooth bool) EulerFactor {
	trace, q := c.trace(degree)
	if c.components() == 2 {
		// The second adds q points or, if the two are conjugate, takes as many away.
		trace -= q * max(-1, min(trace, 1))
	}
	factor := EulerFactor{1}
	factor[degree] = -int64(trace)
	if smooth {
		factor[2*degree] = int64(q)
	}
	return factor
}
