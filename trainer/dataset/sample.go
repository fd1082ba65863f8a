package dataset

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"
	"math/rand/v2"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/internal/parallel"
)

// MaxCurves is the most curves that one sample may hold.
const MaxCurves = 10_000_000

// A window is listed and shuffled when it holds at most this many pairs (A, B),
// or so few that random draws would keep meeting pairs already seen.
const (
	listedPairs       = 1 << 19
	listedPairsPerRow = 4
)

// maxListedA bounds the time to list a window, which tries every A. It allows N to 6.4 x 10^25.
const maxListedA = 1e8

// Sample returns count curves of the paper's family, in random order:
// y^2 = x^3 + Ax + B with A > 0, B odd, 4A^3 + 27B^2 squarefree and conductor
// 16(4A^3 + 27B^2) in the window. A window that holds too few gives a
// *TooFewError; a count of 0 asks for all of them.
//
// The curves lie in distinct isogeny classes. They all have 0 < j < 1728, where
// the discriminant and j fix the area of the period lattice to within 2.2%. No
// isogeny changes that area by so little, so isogenous members would share
// discriminant and j, and only one of B and -B is in the family.
func Sample(ctx context.Context, w Window, count int, seed uint64) ([]Sampled, error) {
	if err := w.Validate(); err != nil {
		return nil, err
	}
	if count < 0 || count > MaxCurves {
		return nil, fmt.Errorf("a sample holds at most %d curves, not %d", MaxCurves, count)
	}
	region, random := newPairRegion(w), rand.New(rand.NewPCG(seed, 0))
	var pairs iter.Seq[pair]
	switch size := region.size(); {
	case count == 0 && size > MaxCurves:
		return nil, fmt.Errorf("the window %v holds too many curves to list: ask for a count", w)
	case count == 0 || size <= max(listedPairs, listedPairsPerRow*float64(count)):
		if region.maxA > maxListedA {
			return nil, fmt.Errorf("the window %v is too narrow to draw from, and too high to list: widen it", w)
		}
		pairs = region.shuffled(ctx, random)
	default:
		pairs = region.drawn(ctx, random)
	}

	var curves []Sampled
	err := parallel.Ordered(ctx, chunks(pairs, 128), keepSquarefree, func(found []Sampled) error {
		if curves = append(curves, found...); count > 0 && len(curves) >= count {
			return errEnough
		}
		return nil
	})
	switch {
	case errors.Is(err, errEnough):
		return curves[:count], nil
	case err != nil || ctx.Err() != nil:
		return nil, errors.Join(err, ctx.Err())
	case count > 0:
		return nil, &TooFewError{Window: w, Holds: len(curves), Want: count}
	}
	return curves, nil
}

// errEnough ends a search that has all the curves it wants.
var errEnough = errors.New("enough curves")

// pair is A and a positive odd B.
type pair struct{ a, b int64 }

// aInvariants picks the one sign of B for which 2^4 exactly divides the conductor.
func (p pair) aInvariants() [5]int64 {
	if (p.a%4 == 1) != (p.b%4 == 1) {
		return [5]int64{3: p.a, 4: -p.b}
	}
	return [5]int64{3: p.a, 4: p.b}
}

// keepSquarefree keeps the pairs whose conductor is the whole discriminant.
func keepSquarefree(ctx context.Context, pairs []pair) ([]Sampled, error) {
	var kept []Sampled
	for _, p := range pairs {
		curve, err := elliptic.FromInt64(p.aInvariants())
		if err != nil {
			return nil, err
		}
		global, err := curve.Global(ctx, nil, integer.DefaultBudget)
		if err != nil {
			return nil, fmt.Errorf("%v: %w", curve, err)
		}
		if global.Conductor.CmpAbs(curve.Discriminant()) == 0 && isSemistableAwayFromTwo(global) {
			kept = append(kept, Sampled{p.aInvariants(), global.Conductor, global.RootNumber})
		}
	}
	return kept, nil
}

func isSemistableAwayFromTwo(global *elliptic.Global) bool {
	for _, local := range global.Bad {
		if local.ConductorExponent > 1 && local.Prime.Bit(0) == 1 {
			return false
		}
	}
	return true
}

// pairRegion is the pairs with low <= 4A^3 + 27B^2 <= high.
type pairRegion struct {
	low, high *big.Int
	maxA      int64
}

func newPairRegion(w Window) pairRegion {
	low := new(big.Int).Add(w.Min, big.NewInt(15))
	r := pairRegion{low: low.Rsh(low, 4), high: new(big.Int).Rsh(w.Max, 4)}
	high, _ := r.high.Float64()
	r.maxA = int64(math.Cbrt(high/4)) + 1 // one too many is harmless: it has no B
	return r
}

// size estimates the number of pairs from the region's area. Half of all B are
// odd, and a third of all A are multiples of 3, which oddB leaves out.
func (r pairRegion) size() float64 {
	const area = 0.8413 // of x^3 + y^2 <= 1 in the first quadrant
	high, _ := r.high.Float64()
	width, _ := new(big.Int).Sub(r.high, r.low).Float64()
	share := -math.Expm1(math.Log1p(-min(1, (width+1)/max(1, high))) * 5 / 6)
	return area * math.Cbrt(high/4) * math.Sqrt(high/27) * share / 3
}

// oddB returns the first odd B that goes with A, and how many there are.
func (r pairRegion) oddB(a int64) (first, count int64) {
	if a%3 == 0 { // 27 would divide the discriminant
		return 0, 0
	}
	cube := big.NewInt(a)
	cube.Mul(cube, cube).Mul(cube, big.NewInt(4*a))
	// lastB is the largest B with 4A^3 + 27B^2 <= bound, or 0.
	lastB := func(bound *big.Int) int64 {
		rest := new(big.Int).Sub(bound, cube)
		if rest.Sign() <= 0 {
			return 0
		}
		return rest.Sqrt(rest.Quo(rest, big.NewInt(27))).Int64()
	}
	first = (lastB(new(big.Int).Sub(r.low, big.NewInt(1))) + 1) | 1
	return first, max(0, (lastB(r.high)-first+2)/2)
}

// shuffled yields every pair once, in random order.
func (r pairRegion) shuffled(ctx context.Context, random *rand.Rand) iter.Seq[pair] {
	return func(yield func(pair) bool) {
		var pairs []pair
		for a := int64(1); a <= r.maxA && ctx.Err() == nil; a++ {
			first, count := r.oddB(a)
			for i := range count {
				pairs = append(pairs, pair{a, first + 2*i})
			}
		}
		random.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
		for _, p := range pairs {
			if !yield(p) {
				return
			}
		}
	}
}

// drawn yields distinct pairs as the paper draws them: A uniformly, then B.
func (r pairRegion) drawn(ctx context.Context, random *rand.Rand) iter.Seq[pair] {
	return func(yield func(pair) bool) {
		seen := map[pair]bool{}
		for ctx.Err() == nil {
			a := 1 + random.Int64N(r.maxA)
			first, count := r.oddB(a)
			if count == 0 {
				continue
			}
			if p := (pair{a, first + 2*random.Int64N(count)}); !seen[p] {
				if seen[p] = true; !yield(p) {
					return
				}
			}
		}
	}
}

// chunks groups a stream into slices of the given size, the last perhaps shorter.
func chunks[T any](items iter.Seq[T], size int) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		var chunk []T
		for item := range items {
			if chunk = append(chunk, item); len(chunk) == size {
				if !yield(chunk) {
					return
				}
				chunk = nil
			}
		}
		if len(chunk) > 0 {
			yield(chunk)
		}
	}
}
