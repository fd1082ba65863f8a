package block

import (
	"math"
	"math/bits"
	"slices"
)

// transform evaluates 16 complex polynomials, whose coefficients are rows, at the
// roots of unity of a power-of-two order. Each pass splits a remainder modulo
// z^n - r^k into k remainders modulo z^(n/k) - r times a k-th root of unity. The
// values stay in the scrambled order that this gives, which no product minds.
//
// Package arith/internal/fft vectorises along one long sequence, and starts at 32
// values. Ours are often shorter, so here each lane is a sequence of its own, and
// the last pass writes with the stride that the matrix products read.
type transform []pass

type pass struct {
	blocks, span int
	// roots holds r, r^2, ..., r^(k-1) for each block.
	roots       []float32
	split, join func(dst, src, roots []float32, dstStep, srcStep, blocks, span int)
}

func passCount(size int) int { return bits.Len(uint(size)) / 2 }

func newTransform(size int) transform {
	var t transform
	for angles := []float64{0}; size > 1; {
		p, radix := pass{blocks: len(angles), split: split4, join: join4}, 4
		if size == 2 {
			p.split, p.join, radix = split2, join2, 2
		}
		var next []float64
		for _, angle := range angles {
			for m := range radix {
				next = append(next, (angle+2*math.Pi*float64(m))/float64(radix))
				if sin, cos := math.Sincos(angle * float64(m) / float64(radix)); m > 0 {
					p.roots = append(p.roots, float32(cos), float32(sin))
				}
			}
		}
		size /= radix
		p.span = size
		t, angles = append(t, p), next
	}
	return t
}

// forward transforms rows, which it overwrites, into rows of spectrum that lie step apart.
func (t transform) forward(spectrum []float32, step int, rows []float32) {
	for i, p := range t {
		if i < len(t)-1 {
			p.split(rows, rows, p.roots, row, row, p.blocks, p.span)
		} else {
			p.split(spectrum, rows, p.roots, step, row, p.blocks, p.span)
		}
	}
}

// inverse undoes forward, times the size.
func (t transform) inverse(rows, spectrum []float32, step int) {
	for _, p := range slices.Backward(t) {
		p.join(rows, spectrum, p.roots, row, step, p.blocks, p.span)
		spectrum, step = rows, row
	}
}
