package resonance

import (
	"math"

	"github.com/rootnum/rootnum/arith/internal/fft"
)

func unitWeight(*Term) float64 { return 1 }

// differentiate adds to each derivative that of the integrals of modulus q in the weight of
// a term, by running the transform backwards. The terms are placed with weights of 1, and
// need not be the product's.
func (g *grid) differentiate(q int, ns, counts []uint32, taps, derivatives []float32) error {
	return g.transform(q, len(counts), func(p pair) {
		// A quarter turn makes the cosine its own derivative.
		store := func(re, im []float32, phase []uint32) {
			storeCosines(re, im, g.gain, g.window, phase, g.index, p.slope, p.shifts[0]+0.25, p.shifts[1]+0.25)
		}
		if first, second, differ := p.phasesIn(g.phases); differ {
			store(p.re, p.spare, first)
			store(p.spare, p.im, second)
		} else {
			store(p.re, p.im, first)
		}
		for i, part := range [][]float32{p.re, p.im} {
			if i == len(p.twists) {
				clear(part)
			} else if weight := float32(p.twists[i].weight); weight != 1 {
				for j := range part {
					part[j] *= weight
				}
			}
		}
		fft.Inverse(p.re, p.im)
		p.pack(p.column, len(counts), float32(2*math.Pi*g.step))
	}, func(table, cells []float32) {
		collect(derivatives, cells, table, taps, ns, counts, uint64(q), inverseOf(q))
	})
}

// pack is the transpose of unpack, times scale.
func (w *workspace) pack(column, rows int, scale float32) {
	re, im, mask := w.re, w.im[:len(w.re)], len(w.re)-1
	for row := range rows {
		cell, up, down := w.cells[columns*row+column:][:4], (row-1)&mask, (1-row)&mask
		cell[0], cell[1], cell[2], cell[3] = scale*re[up], scale*im[up], scale*re[down], scale*im[down]
	}
}
