package pointcount

import (
	"context"
	"math"
	"math/big"
	"slices"
	"sync"

	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/word"
)

const (
	// jacobianAttempts is how many points are tried. One fails if a sum is lost or its order is
	// small, and all do where the Jacobian is the square of an elliptic curve.
	jacobianAttempts = 3
	// maxOrders is as many orders as are worth telling apart on the twist.
	maxOrders = 8
	// babyShare times p^(3/4) babies make the giants as many, on average in USp(4).
	babyShare = 0.63
)

var jacobianSearches32, jacobianSearches64 sync.Pool

// JacobianTrace returns p + 1 - #C(F_p) for the smooth curve y^2 = f(x) of genus 2, with
// ascending residues, where 2^10 < p < 2^24 is prime. What it returns is proved. It reports false
// if it could prove nothing, which for a typical curve is rare.
func JacobianTrace(f [7]uint32, p uint32) (trace int32, ok bool) {
	j := newJacobian(f, int64(p))
	if uint64(p) <= float32Limit() {
		return searchJacobian[float32](&jacobianSearches32, &j)
	}
	return searchJacobian[float64](&jacobianSearches64, &j)
}

// A jacobianSearch holds the memory for one prime at a time.
type jacobianSearch[T float] struct {
	grid         grid[T]
	babies       babyTable
	point, other ladder
}

func searchJacobian[T float](pool *sync.Pool, j *jacobian) (trace int32, ok bool) {
	s, pooled := pool.Get().(*jacobianSearch[T])
	if !pooled {
		s = new(jacobianSearch[T])
	}
	defer pool.Put(s)
	s.grid.reset(j.p)
	even := j.hasEvenOrder() // for the twist too
	// Small x are often those of rational points, which may have small order.
	for attempt, x := 0, j.p/3; attempt < jacobianAttempts; attempt++ {
		var twist, other int
		for twist == 0 {
			x, twist = j.start(&s.point, x)
		}
		for other != -twist && x != j.p/3-1 {
			x, other = j.start(&s.other, x)
		}
		if multiple := s.multipleOfOrder(even); multiple != 0 && other == -twist {
			if t, ok := s.proveTrace(multiple); ok {
				return int32(twist) * int32(t), true
			}
		}
	}
	return 0, false
}

// start puts the point at the x that follows on the ladder. It returns 1 if that lies on the
// Jacobian, -1 if on its twist, and 0 if on neither.
func (j *jacobian) start(l *ladder, after int64) (x int64, twist int) {
	x = j.add(after, 1)
	twisted, point, d := j.twistThrough(x)
	l.reset(twisted, point)
	return x, word.Jacobi(uint64(d), uint64(j.p))
}

// orderRadius bounds the distance of the order from p^2 + 1, by Weil's theorem.
func orderRadius(p int64) int64 { return int64(4*math.Sqrt(float64(p))+1)*(p+1) + 6*p }

// multipleOfOrder returns a number of that parity which kills the point, or 0.
//
// The babies are the odd multiples of the point below reach. The giants are 2 reach apart, and
// spread out from the middle of the interval, where the order most often is.
func (s *jacobianSearch[T]) multipleOfOrder(even bool) int64 {
	l, g, p := &s.point, &s.grid, s.point.p
	width := int64(4 * g.lanes) // of the grid around one centre, in steps
	rounds := int64(babyShare*math.Pow(float64(p), 0.75))/(width/2*gridCentres) + 1
	reach := rounds * gridCentres * width

	var centres [gridCentres]divisor
	if !g.setStep(&l.jacobian, l.times(1)) {
		return 0
	}
	s.babies.reset(int(reach / 2))
	l.progression(centres[:], l.times(width/2), l.times(width))
	for stride := l.times(gridCentres * width); len(s.babies.u1) < int(reach/2); l.addToEach(centres[:], stride) {
		if !allKept(centres[:]) {
			return 0
		}
		s.babies.add(g.around(&centres))
	}

	middle := p*p + 1 + p // the second coefficient of the Euler factor averages p
	if (middle%2 == 0) == even {
		middle++
	}
	if !g.setStep(&l.jacobian, l.times(reach)) {
		return 0
	}
	// Half of the centres go up from the middle, and half go down.
	const half = gridCentres / 2
	span, upper, lower := width*reach, centres[:half], centres[half:]
	step, stride := l.times(span), l.times(half*span)
	l.progression(upper, l.times(middle), step)
	copy(lower, upper)
	for first := int64(0); (first-1)*span <= orderRadius(p)+p; first += half {
		if l.addToEach(lower, l.negative(stride)); !allKept(centres[:]) {
			return 0
		}
		for giantAt, babyAt := range s.babies.matches(g.around(&centres)) {
			centre, steps := g.place(giantAt)
			if centre < half {
				centre += first
			} else {
				centre -= first + gridCentres
			}
			giant := middle + centre*span + steps*reach
			centre, steps = g.place(babyAt)
			baby := centre*width + width/2 + steps
			for _, n := range [...]int64{giant - baby, giant + baby} {
				if n > 0 && l.times(n).kind == identity {
					return n
				}
			}
		}
		l.addToEach(upper, stride)
	}
	return 0
}

// proveTrace returns the trace of the curve that the point lies on, given a multiple of its order.
//
// The point's order leaves few orders for the group, and each of those few traces t, as the order
// is p^2 + 1 - t(p + 1) + a with a in a short range. The twist has the order with -t, which a
// point on it tests. The truth passes every test, so it is the trace if only one does.
func (s *jacobianSearch[T]) proveTrace(multiple int64) (trace int64, ok bool) {
	p, radius := s.point.p, orderRadius(s.point.p)
	d := s.point.divisorOfOrder(multiple, 2*radius)
	if d < 2*radius/maxOrders {
		return 0, false
	}
	root := math.Sqrt(float64(p))
	for order := (p*p+1-radius)/d*d + d; order <= p*p+1+radius; order += d {
		// -2p <= a <= 6p, and more closely as the roots of the Euler factor have the same size.
		excess := p*p + 1 - order
		for t := excess/(p+1) - 3; t <= excess/(p+1)+7; t++ {
			a := t*(p+1) - excess
			if 4*a > t*t+8*p || float64(a+2*p+1) < 2*root*math.Abs(float64(t)) || t*t > 16*p {
				continue
			}
			if s.other.times(order+2*t*(p+1)).kind == general {
				continue
			}
			if ok && t != trace {
				return 0, false
			}
			trace, ok = t, true
		}
	}
	return trace, ok
}

// divisorOfOrder returns a proven divisor of the order of the point, given a multiple of it. It
// stops at the first that is enough.
func (l *ladder) divisorOfOrder(multiple, enough int64) int64 {
	// A word factors at once, and whatever was found of it would serve.
	factorization, _ := integer.Factor(context.Background(), big.NewInt(multiple), nil, integer.DefaultBudget)
	d := int64(1)
	for _, factor := range slices.Backward(factorization.Factors) {
		q, power := factor.Prime.Int64(), integer.Power(factor.Prime, factor.Exponent).Int64()
		for rest := multiple / q; power > 1 && d <= enough; rest, power = rest/q, power/q {
			if l.times(rest).kind == general {
				d *= power
				break
			}
		}
	}
	return d
}
