package condense

import (
	"context"
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/rootnum/rootnum/arith/dirichlet"
)

const (
	// lanes is the same at every vector width, so that every width rounds alike.
	lanes   = 16
	moments = 5
	// blocksPerOctave holds until blocks reach maxBlock, past which rounding would grow.
	blocksPerOctave, maxBlock = 16, 4096
	// Head is the first n that lies in a block. The terms before it are kept as they are.
	Head = lanes * blocksPerOctave
	// termsPerCheck spaces out the looks at the context.
	termsPerCheck = 1 << 20
)

// blockLength is that of the block that holds n >= Head. It divides the block's first n.
func blockLength(n uint64) uint64 { return min(uint64(1)<<(bits.Len64(n)-1)/blocksPerOctave, maxBlock) }

// End returns the first n after the block that holds last.
func End(last uint64) uint64 {
	if last < Head {
		return Head
	}
	return (last | (blockLength(last) - 1)) + 1
}

// mostPoints bounds the points of a series that ends at end.
func mostPoints(end uint64) int {
	return Head + moments*(blocksPerOctave*bits.Len64(min(end, blocksPerOctave*maxBlock)/Head)+int(end/maxBlock))
}

// A Point stands for the terms near it.
type Point struct{ At, Weight float64 }

// A Series is the terms chi(n) a_n for n < End, condensed. Its zero value has none.
type Series struct {
	// Points are in ascending order.
	Points []Point
	End    uint64
}

var tables = sync.Pool{New: func() any { return new(dirichlet.Table) }}

// Extend takes in the rest of a, which holds a_n at index n, and whose length is an [End].
func (s *Series) Extend(ctx context.Context, chi dirichlet.Quadratic, a []float32) error {
	if s.End >= uint64(len(a)) {
		return nil
	}
	s.Points = slices.Grow(s.Points, max(0, mostPoints(uint64(len(a)))-len(s.Points)))
	table := tables.Get().(*dirichlet.Table)
	defer tables.Put(table)
	signs, period := table.Of(chi, maxBlock), chi.Conductor()
	for ; s.End < Head; s.End++ {
		if weight := float64(signs[s.End]) * float64(a[s.End]); weight != 0 {
			s.Points = append(s.Points, Point{float64(s.End), weight})
		}
	}
	for s.End < uint64(len(a)) {
		if s.End%termsPerCheck == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		length := blockLength(s.End)
		s.addBlock(a[s.End:][:length], signs[s.End%period:][:length])
		s.End += length
	}
	return nil
}

func (s *Series) addBlock(a []float32, signs []int8) {
	var sums [moments * lanes]float32
	sumMoments(sums[:], a, signs, 1/float32(len(a)))
	var totals [moments]float64
	for lane := range lanes {
		for k := range totals {
			totals[k] += float64(sums[k*lanes+lane])
		}
	}
	radius := float64(len(a)) / 2
	for j, node := range nodes {
		c := &lagrange[j]
		weight := c[0]*totals[0] + c[1]*totals[1] + c[2]*totals[2] + c[3]*totals[3] + c[4]*totals[4]
		s.Points = append(s.Points, Point{float64(s.End) + radius - 0.5 + radius*node, weight})
	}
}

// nodes are the roots of the Legendre polynomial 63 t^5 - 70 t^3 + 15 t. Interpolating there
// leaves the least error in the mean square.
var nodes = func() [moments]float64 {
	inner, outer := math.Sqrt(5-2*math.Sqrt(10.0/7))/3, math.Sqrt(5+2*math.Sqrt(10.0/7))/3
	return [moments]float64{-outer, -inner, 0, inner, outer}
}()

// lagrange[j] is the polynomial that is 1 at nodes[j] and 0 at the others.
var lagrange = func() (basis [moments][moments]float64) {
	for j, node := range nodes {
		c := &basis[j]
		c[0] = 1
		for _, other := range nodes {
			for k, previous := 0, 0.0; k < moments && other != node; k++ {
				c[k], previous = (previous-other*c[k])/(node-other), c[k]
			}
		}
	}
	return basis
}()

// sumMomentsPlain converts each product, so that no compiler fuses it with its sum.
func sumMomentsPlain(sums, a []float32, signs []int8, unit float32) {
	for lane := range lanes {
		var s0, s1, s2, s3, s4 float32
		t := float32(2*lane+1)*unit - 1
		for i := lane; i < len(a); i += lanes {
			c0 := float32(float32(signs[i]) * a[i])
			c1 := float32(c0 * t)
			c2 := float32(c1 * t)
			c3 := float32(c2 * t)
			s0, s1, s2, s3, s4 = s0+c0, s1+c1, s2+c2, s3+c3, s4+float32(c3*t)
			t += 2 * lanes * unit
		}
		sums[lane], sums[lanes+lane], sums[2*lanes+lane], sums[3*lanes+lane], sums[4*lanes+lane] = s0, s1, s2, s3, s4
	}
}
