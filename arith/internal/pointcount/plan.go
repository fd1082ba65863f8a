package pointcount

import (
	"math"
	"math/bits"
	"sync/atomic"
)

// Primes are grouped into classes, two to an octave. Class k ends at 125/128 of
// 2^(k/2), so that the limits of float32 fall between classes.
const classes = 2*46 + 2

func classBound(class int) int64 {
	return [2]int64{1000, 1414}[class%2] << (class / 2) >> 10
}

func classOf(p int64) int {
	class := 2 * (bits.Len64(uint64(p)) - 1)
	for p > classBound(class) {
		class++
	}
	return class
}

// A plan is the program that searches for the order of a group, for any prime in a
// class or in the class before.
type plan struct {
	width          int // bits in the largest prime
	babies, giants []stop
	rows           int

	search  []instruction // writes the keys: the babies', then the giants'
	confirm []instruction // given a match, tells whether the points are equal or opposite

	twist           value // 1, or -1 if the point lies on the quadratic twist
	even            value // zero where the order is odd
	equal, opposite value // zero where that holds; both are zero if the search broke down
}

// A stop is a point on a chain. Its y over the anchor's is 1 - 2 rise / anchor.
type stop struct{ rise, anchor value }

// plans holds one kind of program, for each kind of float and each class.
type plans[P any] struct{ for32, for64 [classes]atomic.Pointer[P] }

var searchPlans plans[plan]

// planFor returns a class's plan, and at first need has it written.
func planFor[T float, P any](cache *plans[P], class int, write func(w *program, bound int64) *P) *P {
	slot, significand := &cache.for64[class], 0x1p53
	if isFloat32[T]() {
		slot, significand = &cache.for32[class], 0x1p24
	}
	if slot.Load() == nil {
		w, bound := new(program), classBound(class)
		if size := 0.501 * float64(bound); size*(size+8) >= significand {
			w.split = opSplit
		}
		slot.Store(write(w, bound))
	}
	return slot.Load()
}

// firstGiant returns the even number c such that giant j is c + 4mj times the point
// when the order is odd, and one more when it is even. The m babies are 1, 3, ...,
// 2m - 1 times the point, so giants plus or minus babies cover the Hasse interval.
func (pl *plan) firstGiant(p int64) int64 {
	return (p - hasseBound(p) + 2*int64(len(pl.babies))) &^ 1
}

func newPlan(w *program, bound int64) *plan {
	pairs := int(2*hasseBound(bound)+3+3) / 4
	babies := int(math.Ceil(math.Sqrt(float64(pairs))))
	pl := &plan{
		width:  bits.Len64(uint64(bound)),
		babies: make([]stop, babies),
		giants: make([]stop, (pairs+babies-1)/babies),
	}
	w.code = make([]instruction, 0, 32*pl.width+22*babies+128)
	a, b := w.coefficients()
	d := w.mulAdd(w.mulAdd(inputX, inputX, a), inputX, b)
	discriminant := pl.writeParity(w, a, b, d)
	// (xd, d^2) lies on the twist by d, which is the curve itself if d is a square.
	d2 := w.mul(d, d)
	point, tangent := w.tangent(affine{w.mul(inputX, d), d2}, w.mul(a, d2))
	sound, stepY, strideY := pl.writeSteps(w, point, tangent)
	sound = w.mul(sound, discriminant)
	searchLength := len(w.code)

	// The baby's y and the giant's, over a common denominator.
	baby := w.mul(w.mul(w.linear(-2, babyRise, babyAnchor), giantAnchor), stepY)
	giant := w.mul(w.mul(w.linear(-2, giantRise, giantAnchor), babyAnchor), strideY)
	pl.equal, pl.opposite = w.mul(w.sub(baby, giant), sound), w.mul(w.add(baby, giant), sound)

	kept := []*value{&pl.twist, &pl.even, &pl.equal, &pl.opposite}
	for _, stops := range [][]stop{pl.babies, pl.giants} {
		for i := range stops {
			kept = append(kept, &stops[i].rise, &stops[i].anchor)
		}
	}
	pl.rows = w.allocate(kept)
	pl.search, pl.confirm = w.code[:searchLength], w.code[searchLength:]
	return pl
}

// writeParity sets twist to the Legendre symbol of d and even to the parity of the
// order, and returns the discriminant.
//
// The order is odd when x^3 + ax + b has no root. By Cardano's formula, that is when
// r^k is a primitive cube root of 1, where k is the integer nearest p/3 and r is the
// ratio of the roots of t^2 + bt - a^3/27. It needs a != 0.
func (pl *plan) writeParity(w *program, a, b, d value) (discriminant value) {
	denominator := w.mul(w.mul(a, a), a) // of r + 1/r
	numerator := w.mulSub(w.constant(-27), w.mul(b, b), w.addend(denominator, denominator))

	// One power, to (p-3)/2, gives both the symbol and the inverse of the denominator.
	product := w.mul(d, denominator)
	almost := w.mul(w.power(w.mul(product, denominator), legendreDigits, pl.width-1), product)
	pl.twist = w.mul(almost, denominator)
	first := w.mul(w.mul(almost, numerator), pl.twist)
	pl.even = w.add(w.lucas(first, lucasDigits, pl.width-1), one)
	return w.linear(-2, denominator, numerator)
}

// writeSteps writes the keys of the babies and giants: their x in one frame. It
// returns a value that is zero if any step broke down, and the y of the two chains'
// anchors in one frame.
func (pl *plan) writeSteps(w *program, point affine, tangent line) (sound, stepY, strideY value) {
	// The first giant.
	l := w.ladder(tangent, ladderDigits, pl.width)
	run := w.ifZero(pl.even, l.doubled, l.other)
	y := w.mul(w.mulAdd(l.slope2, run, l.y2), w.ifZero(pl.even, half, w.neg(half)))
	giant := affine{w.mulAdd(point.x, w.mul(l.z, l.z), run), y}

	// The babies, by steps of 2P; then the stride, as (2m-1)P + (2m+1)P.
	start := affine{w.add(point.x, tangent.doubled), w.negMulAdd(w.mul(tangent.slope2, half), tangent.doubled, w.neg(point.y))}
	last, babies := w.walk(w.startChain(start, point), pl.babies)
	beyond, z2, z3 := w.step(last)
	step, upper := w.ends(beyond)
	lower := affine{w.add(step.x, z3), w.mulAdd(last.rise, z3, step.y)}
	sum, sumZ2, sumZ3 := w.step(w.startChain(lower, upper))
	_, stride := w.ends(sum)
	step = w.rescale(step, sumZ2, sumZ3)

	// The babies' frame is up/down times the first, as the growth of 2P shows.
	up, down := w.mul(step.y, start.x), w.mul(step.x, start.y)
	z := w.mul(l.z, down)
	last, giants := w.walk(w.startChain(w.scale(stride, z), w.scale(giant, up)), pl.giants)

	factor := w.mul(w.keys(len(babies), giants, one, zero), w.mul(z, z))
	w.keys(0, babies, w.mul(factor, w.mul(z2, sumZ2)), w.mul(w.sub(step.x, stride.x), factor))
	return w.mul(last.y2, up), step.y, stride.y
}

// A footprint is a point's x minus the anchor's, and the square of the change of
// frame that led to it.
type footprint struct{ run, z2 value }

// walk visits len(stops) points, and returns the chain at the last.
func (w *program) walk(c chain, stops []stop) (chain, []footprint) {
	trail := make([]footprint, len(stops))
	for i := range stops {
		if i > 0 {
			c, trail[i].z2, _ = w.step(c)
		}
		stops[i], trail[i].run = stop{c.rise, c.y2}, c.run
	}
	return c, trail
}

// keys writes offset + factor*run for each point, in the frame of the last one, to
// the rows of the keys from firstRow. It returns the factor that the first needed.
func (w *program) keys(firstRow int, trail []footprint, factor, offset value) value {
	for i := len(trail) - 1; i >= 0; i-- {
		var x value
		if offset == zero {
			x = w.mul(trail[i].run, factor)
		} else {
			x = w.mulAdd(trail[i].run, factor, offset)
		}
		if i > 0 {
			factor = w.mul(factor, trail[i].z2)
		}
		w.key(firstRow+i, x)
	}
	return factor
}
