package mordellweil

import (
	"context"
	"math"
	"math/big"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/internal/cubicroot"
	"github.com/rootnum/rootnum/arith/internal/exact"
	"github.com/rootnum/rootnum/arith/internal/squaresieve"
	"github.com/rootnum/rootnum/arith/quartic"
)

// A branch is a stretch of real x that begins at a root of F = 4x^3 + b2 x^2 + 2 b4 x + b6
// and on which F is positive.
type branch struct {
	root      *big.Float
	direction float64 // 1 or -1
	// Logarithms of the distances to the other two roots, and of the branch's length.
	near, far, length float64
}

func (s *Subgroup) realBranches() []branch {
	if s.branches != nil {
		return s.branches
	}
	r := s.realLocus().Roots
	prec := uint(max(cubicroot.Bits(s.a, s.b), s.b2.BitLen()) + 64) // for the fraction of a root
	roots := cubicroot.Solve(s.a, s.b, prec).Reals()
	for i, root := range roots { // from the short model to this one
		x := new(big.Float).SetPrec(prec).SetInt(exact.Times(-3, s.b2))
		roots[i] = x.Add(x, root).Quo(x, big.NewFloat(36))
	}
	if !r.Real {
		apart := cubicroot.Log(r.Slope)/2 - math.Log(36)
		s.branches = []branch{{roots[0], 1, apart, apart, math.Inf(1)}}
		return s.branches
	}
	distance := func(x, y *big.Float) float64 { return cubicroot.Log(new(big.Float).Sub(x, y)) }
	top, middle, bottom := roots[0], roots[1], roots[2]
	upper, lower := distance(top, middle), cubicroot.Log(r.Half)-math.Log(18)
	if r.Lone.Sign() < 0 {
		top, middle, bottom = roots[1], roots[2], roots[0]
		upper, lower = lower, distance(middle, bottom)
	}
	whole := distance(top, bottom)
	s.branches = []branch{
		{top, 1, upper, whole, math.Inf(1)},
		{middle, -1, min(upper, lower), max(upper, lower), lower - math.Ln2},
		{bottom, 1, lower, whole, lower - math.Ln2},
	}
	return s.branches
}

// A window is the part of a branch that has been sieved, for x = origin + step n/d^2.
//
// The direct search sieves wherever d^6 F(x), which must be a square, is below a
// bound. On a small curve that is a search by height. On a large one, whose integer
// points alone are out of reach, it looks near the roots, where they are densest.
type window struct {
	branch       // with its lengths in steps
	origin, step *big.Int
	offset       float64 // from the origin to the root, less than one step
	sieve        *squaresieve.Sieve
	done         []int64 // for each d from 1, how many numerators have been sieved
}

// newDirect returns a search of one progression that has covered nothing.
func (s *Subgroup) newDirect(p progression) *direct {
	state, logStep := &direct{bound: math.Inf(1)}, logOf(p.step)
	for _, b := range s.realBranches() {
		float := func(n *big.Int) *big.Float { return new(big.Float).SetPrec(b.root.Prec()).SetInt(n) }
		steps := float(p.start)
		steps.Sub(b.root, steps).Quo(steps, float(p.step))
		whole, _ := steps.Int(nil)
		w := &window{branch: b, origin: exact.Add(p.start, exact.Mul(whole, p.step)), step: p.step}
		w.offset, _ = steps.Sub(steps, float(whole)).Float64()
		w.near, w.far, w.length = b.near-logStep, b.far-logStep, b.length-logStep
		form := s.cubic().Transform(quartic.Matrix{p.step, w.origin, new(big.Int), big.NewInt(1)})
		for i := range form {
			form[i] = exact.Quo(form[i], exact.Mul(p.step, p.step))
		}
		w.sieve = squaresieve.New(form)
		state.windows, state.bound = append(state.windows, w), min(state.bound, w.leastValue(1))
		s.work += windowWork
	}
	return state
}

// cubic returns F as a quartic form.
func (m shortModel) cubic() quartic.Form {
	return quartic.Form{new(big.Int), big.NewInt(4), m.b2, exact.Times(2, m.b4), m.b6}
}

// leastValue returns the bound at which row d begins, at the numerator next to the root.
func (b *branch) leastValue(d int64) float64 {
	logD := math.Log(float64(d))
	return max(b.near+2*logD, 0) + max(b.far+2*logD, 0)
}

// numerators returns about how many n have d^6 F(n/d^2) / 4 below exp(bound).
func (b *branch) numerators(d int64, bound float64) int64 {
	// At a distance t from the root, F/4 is about t max(t, near) max(t, far).
	logD := math.Log(float64(d))
	size := bound - 6*logD
	t := min(size-b.near-b.far, (size-b.far)/2, size/3, b.length)
	return int64(min(math.Exp(t+2*logD), squaresieve.MaxCoordinate/2))
}

// maxDenominator bounds the rows, and so the memory. Minutes of work do not reach it.
const maxDenominator = 1 << 20

// pending calls visit with each row that the bound lengthens, and its new length.
func (w *window) pending(bound float64, visit func(d, from, to int64) bool) {
	for d := int64(1); d <= maxDenominator && w.leastValue(d) <= bound; d++ {
		var from int64
		if int(d) <= len(w.done) {
			from = w.done[d-1]
		}
		if to := w.numerators(d, bound) + 2; to > from && !visit(d, from, to) {
			return
		}
	}
}

// direct is the state of the direct search in one progression.
type direct struct {
	windows []*window
	bound   float64 // the logarithm of the bound reached
}

// estimate returns the work to reach the bound if nothing were skipped, but stops
// adding once that is above limit.
func (state *direct) estimate(bound, limit float64) (work float64) {
	for _, w := range state.windows {
		w.pending(bound, func(_, from, to int64) bool {
			work += float64(rowWork + (to-from)/sitesPerWork)
			return work <= limit
		})
	}
	return work
}

// raise lifts the bound as far as an estimate within limit allows, and returns that estimate.
func (state *direct) raise(limit float64) (estimate float64) {
	// The steps add to more than it takes to bring a row to the sieve's limit.
	for step := 64.0; step > 0.2; step /= 2 {
		if work := state.estimate(state.bound+step, limit); work <= limit {
			state.bound, estimate = state.bound+step, work
		}
	}
	return estimate
}

// searchDirectly raises the bound as far as the work allows, and returns the new
// points. After an error, the state is of no more use.
func (s *Subgroup) searchDirectly(ctx context.Context, state *direct, work int64) ([]elliptic.Point, error) {
	start, estimate := s.work, state.raise(float64(work))
	points, err := s.sieveWindows(ctx, state)
	if spent := s.work - start; err == nil && 0 < spent && spent < work/2 {
		// Much was skipped, so go on at the rate that was seen.
		state.raise(float64(work-spent) * min(estimate/float64(spent), maxRetry))
		var more []elliptic.Point
		more, err = s.sieveWindows(ctx, state)
		points = append(points, more...)
	}
	return points, err
}

// sieveWindows brings every window up to the bound.
func (s *Subgroup) sieveWindows(ctx context.Context, state *direct) ([]elliptic.Point, error) {
	var points []elliptic.Point
	for _, w := range state.windows {
		before, rows := w.sieve.Work(), w.extend(state.bound)
		err := w.sieve.Run(ctx, func(n, d2 int64) {
			d := big.NewInt(d2)
			x := new(big.Rat).SetFrac(exact.Add(exact.Mul(w.origin, d), exact.Times(n, w.step)), d)
			if p, ok := s.curve.Lift(x); ok {
				points = append(points, p)
			}
			s.work += liftWork
		}, rows...)
		if s.work += w.sieve.Work() - before + rowWork*int64(len(rows)); err != nil {
			return nil, err
		}
	}
	return points, nil
}

// extend returns what the bound adds to each row, and records it as done.
func (w *window) extend(bound float64) (rows []squaresieve.Box) {
	w.pending(bound, func(d, from, to int64) bool {
		// Numerators are counted from the last one that is not past the root.
		first := int64(math.Floor(w.direction * w.offset * float64(d*d)))
		row := squaresieve.Box{MinX: first + from, MaxX: first + to - 1, MinY: d * d, MaxY: d * d}
		if w.direction < 0 {
			row.MinX, row.MaxX = -row.MaxX, -row.MinX
		}
		if rows = append(rows, row); int(d) > len(w.done) {
			w.done = append(w.done, 0)
		}
		w.done[d-1] = to
		return true
	})
	return rows
}
