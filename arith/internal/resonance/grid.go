package resonance

import (
	"math"
	"math/big"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/fft"
	"github.com/rootnum/rootnum/internal/simd"
)

// ramp is the share of the heights over which the window falls to zero. A sharp edge
// would let in more noise from low frequencies than there is at the one that counts.
const ramp = 1.0 / 16

// window returns the weight of the sample at x times the greatest height.
func window(x float64) float64 {
	s := math.Sin(math.Pi / 2 * max(0, min(1, (1-math.Abs(x))/ramp)))
	return s * s
}

// An axis has what depends only on the length of a transform.
type axis struct {
	// Each of these is in the order of the transform's output. Sample number j is
	// index as a signed integer, and gain turns it into 2 Im log P in turns.
	index        []uint32
	gain, window []float32
	// logs holds log j for the samples from 0 up that have any weight.
	logs []float64
	// work holds *workspace.
	work sync.Pool
}

type workspace struct{ re, im, spare, cells []float32 }

// axes is by the logarithm of the length.
var axes [32]atomic.Pointer[axis]

func axisOf(size int) *axis {
	kept := &axes[bits.TrailingZeros(uint(size))]
	if a := kept.Load(); a != nil {
		return a
	}
	a := &axis{index: simd.Aligned[uint32](size), gain: simd.Aligned[float32](size), window: simd.Aligned[float32](size)}
	a.work.New = func() any {
		return &workspace{re: simd.Aligned[float32](size), im: simd.Aligned[float32](size), spare: simd.Aligned[float32](size)}
	}
	for j := 0; float64(j) < usable*float64(size); j++ {
		x := float64(j) / float64(size)
		gain, weight := float32(1/(math.Pi*bumpTransform(x))), float32(window(x/usable))
		for _, signed := range []int{j, -j} {
			at := fft.Position(signed, size)
			a.index[at], a.gain[at], a.window[at] = uint32(signed), gain, weight
		}
		a.logs = append(a.logs, math.Log(float64(j)))
	}
	kept.Store(a)
	return a
}

// A grid samples any twist of one product at the heights t = j*step.
type grid struct {
	*axis
	*Product
	step   float64
	phases phases
	// These are the terms as spread reads them.
	ns, counts []uint32
	taps       []float32
}

// phases holds phi(t) for q = 1, in units of 2^-32 turns, by the parity of the character.
type phases [2][]uint32

func newGrid(p *Product, size int, step float64) *grid {
	g := &grid{axis: axisOf(size), Product: p, step: step}
	g.phases = g.phasesOf(p.Gamma)
	g.ns, g.counts, g.taps = g.place(p.Terms, func(term *Term) float64 { return term.Weight })
	return g
}

func (g *grid) phasesOf(gamma arith.GammaFactor) phases {
	size, logStep, slope := len(g.index), math.Log(g.step), g.LogConductor+gammaSlope(gamma)
	tabulate := func(gamma arith.GammaFactor) []uint32 {
		table := simd.Aligned[uint32](size)
		for j, logJ := range g.logs {
			t := float64(j) * g.step
			phase := fixedTurns(gammaPhase(gamma, t, logJ+logStep) + t*slope)
			table[fft.Position(j, size)], table[fft.Position(-j, size)] = phase, -phase
		}
		return table
	}
	even := tabulate(gamma)
	if gamma.Even == gamma.Odd {
		return phases{even, even}
	}
	return phases{even, tabulate(gamma.OddTwist())}
}

// place lays out ascending terms for spread, with the given weights.
func (g *grid) place(terms []Term, weight func(*Term) float64) (ns, counts []uint32, taps []float32) {
	table, perLog := bumpTable(), float64(len(g.index))*g.step/(2*math.Pi)
	last := 0
	if len(terms) > 0 {
		last, _ = table.at(terms[len(terms)-1].Log * perLog)
	}
	ns, counts, taps = make([]uint32, len(terms)), make([]uint32, last+bumpWidth), make([]float32, bumpWidth*len(terms))
	for i := range terms {
		term := &terms[i]
		cell, bump := table.at(term.Log * perLog)
		ns[i] = term.N
		counts[cell]++
		w, own := float32(weight(term)), taps[bumpWidth*i:][:bumpWidth]
		own[0], own[1], own[2], own[3] = w*bump[0], w*bump[1], w*bump[2], w*bump[3]
	}
	return ns, counts, taps
}

// fixedTurns converts radians to units of 2^-32 turns, modulo one turn.
func fixedTurns(radians float64) uint32 { return uint32(int64(radians * (1 << 32 / (2 * math.Pi)))) }

// height returns the greatest |t|.
func (g *grid) height() float64 { return usable * float64(len(g.index)) * g.step }

// A pair is one or two twists whose values of Im log P are in a workspace.
type pair struct {
	*workspace
	twists []twist
	// column is the first of the pair's four in the cells.
	column int
	// slope and shifts are what the modulus and the twists add to the phase.
	slope  uint32
	shifts [2]float32
}

// phasesIn returns the tables of the pair's two twists, and whether they differ.
func (p pair) phasesIn(tables phases) (first, second []uint32, differ bool) {
	first, second = tables[p.twists[0].parity], tables[p.twists[len(p.twists)-1].parity]
	return first, second, &first[0] != &second[0]
}

// sum returns the sum of the samples of each twist of a pair.
func (g *grid) sum(p pair, tables phases) (sums [2]float32) {
	first, second, differ := p.phasesIn(tables)
	sums[0], sums[1] = sumCosines(p.re, p.im, g.gain, g.window, first, g.index, p.slope, p.shifts[0], p.shifts[1])
	if differ {
		_, sums[1] = sumCosines(p.re, p.im, g.gain, g.window, second, g.index, p.slope, p.shifts[0], p.shifts[1])
	}
	return sums
}

// transform calls each with every pair of twists of modulus q, and done after each batch.
// Until then the workspace has room for at least so many rows of cells.
func (g *grid) transform(q, rows int, each func(pair), done func(table, cells []float32)) error {
	w := g.work.Get().(*workspace)
	defer g.work.Put(w)
	if cells := columns * max(rows, len(g.counts)); len(w.cells) < cells {
		w.cells = simd.Aligned[float32](cells)
	}
	residue, determinantTurns := integer.Residue(g.Conductor, uint64(q)), 0.0
	if g.Determinant != nil && integer.KroneckerBig(g.Determinant, big.NewInt(int64(q))) < 0 {
		determinantTurns = 0.5
	}
	p := pair{workspace: w, slope: fixedTurns(float64(g.Gamma.Degree()) * math.Log(float64(q)) * g.step)}
	return eachBatch(q, func(b batch) {
		spread(w.cells, b.table, g.taps, g.ns, g.counts, uint64(q), inverseOf(q))
		for first := 0; first < len(b.twists); first += 2 {
			p.twists, p.column = b.twists[first:min(first+2, len(b.twists))], 2*first
			for i, chi := range p.twists {
				p.shifts[i] = float32(determinantTurns - chi.turns(g.Gamma, residue))
			}
			w.unpack(p.column, len(g.counts))
			fft.Forward(w.re, w.im)
			each(p)
		}
		done(b.table, w.cells)
	})
}

// inverseOf returns ceil(2^64/q), modulo 2^64.
func inverseOf(q int) uint64 { return math.MaxUint64/uint64(q) + 1 }

// integrals calls each with every twist of modulus q, and the integral of its samples.
func (g *grid) integrals(q int, each func(chi twist, integral float64)) error {
	return g.transform(q, 0, func(p pair) {
		sums := g.sum(p, g.phases)
		for i, chi := range p.twists {
			each(chi, float64(sums[i])*g.step*chi.weight)
		}
	}, func(_, _ []float32) {})
}

// unpack lays out four columns of the cells as the input of a transform.
func (w *workspace) unpack(column, rows int) {
	re, im, mask := w.re, w.im[:len(w.re)], len(w.re)-1
	clear(re)
	clear(im)
	for row := range rows {
		cell, up, down := w.cells[columns*row+column:][:4], (row-1)&mask, (1-row)&mask
		re[up] += cell[0]
		im[up] += cell[1]
		re[down] += cell[2]
		im[down] += cell[3]
	}
}
