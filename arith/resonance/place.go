package resonance

import (
	"math"
	"slices"
	"sync"

	statistic "github.com/rootnum/rootnum/arith/internal/resonance"
)

const (
	// powers is how many power sums describe an Euler factor. The next is under 0.01 at p = 2.
	powers = 14
	// leastTap is the least Fourier coefficient that is kept. Its square is the evidence lost.
	leastTap = 0.04
	// A factor is sampled at 2*halfCircle points, for the frequencies below halfCircle.
	halfCircle = 24
)

// A place is a prime whose exponent or Euler factor is in doubt. The place of the
// prime 1 holds the rivals that only divide the conductor.
type place struct {
	prime  uint64
	locals []local
	// exponents are those of the locals, ascending.
	exponents []int
	// ratios are the powers of the prime at which the locals read the statistic.
	ratios []statistic.Ratio
}

// A local is one hypothesis at a place.
type local struct {
	*factor
	exponent int
	prior    float64
	// index is that of its Candidate, or -1 on a grid.
	index int
	// rival means that it contradicts the caller.
	rival bool
	// class is the exponent's index, and at the index of the ratio that the first tap reads.
	class, at int
}

// A factor is an Euler factor, and what it does to the statistic: with it, that at the
// conductor N is the sum of taps[i] times that at N p^(lowest + i) without it.
type factor struct {
	sums   [powers]float64
	lowest int
	taps   []float64
}

// circle holds exp(i k x) by k, at points x of the upper half circle.
var circle = sync.OnceValue(func() *[halfCircle][halfCircle]complex128 {
	var table [halfCircle][halfCircle]complex128
	for k := range table {
		for j := range table[k] {
			sin, cos := math.Sincos(float64(k) * math.Pi * (float64(j) + 0.5) / halfCircle)
			table[k][j] = complex(cos, sin)
		}
	}
	return &table
})

// newFactor expands L_p/conj(L_p) in powers of z = chi(p) p^-it. A factor p in the
// conductor multiplies a sample by 1/z.
func newFactor(p uint64, sums [powers]float64) *factor {
	table := circle()
	var phases [halfCircle]float64
	for k, scale := 1, 2.0; k <= powers; k++ {
		scale /= math.Sqrt(float64(p))
		for j, z := range table[k] {
			phases[j] += sums[k-1] * scale / float64(k) * imag(z)
		}
	}
	taps := make([]float64, 2*halfCircle-1)
	for j, phase := range phases {
		sin, cos := math.Sincos(phase)
		taps[halfCircle-1] += cos / halfCircle
		for k := 1; k < halfCircle; k++ {
			even, odd := cos*real(table[k][j])/halfCircle, sin*imag(table[k][j])/halfCircle
			taps[halfCircle-1-k] += even + odd
			taps[halfCircle-1+k] += even - odd
		}
	}
	first := slices.IndexFunc(taps, func(tap float64) bool { return math.Abs(tap) >= leastTap })
	for math.Abs(taps[len(taps)-1]) < leastTap {
		taps = taps[:len(taps)-1]
	}
	return &factor{sums, first - (halfCircle - 1), taps[first:]}
}

// newPlace lays out the ratios that the locals need. In orthogonal symmetry an odd
// exponent changes the determinant too, so it reads ratios of its own.
func newPlace(p uint64, locals []local, orthogonal bool) place {
	pl := place{prime: p, locals: locals}
	for _, l := range locals {
		pl.exponents = append(pl.exponents, l.exponent)
	}
	slices.Sort(pl.exponents)
	pl.exponents = slices.Compact(pl.exponents)
	for _, flips := range []bool{false, true} {
		belongs := func(l *local) bool { return flips == (orthogonal && l.exponent%2 != 0) }
		least, end := math.MaxInt, math.MinInt
		for i := range locals {
			if l := &locals[i]; belongs(l) {
				least, end = min(least, l.exponent+l.lowest), max(end, l.exponent+l.lowest+len(l.taps))
			}
		}
		for i := range locals {
			if l := &locals[i]; belongs(l) {
				l.class, l.at = slices.Index(pl.exponents, l.exponent), len(pl.ratios)+l.exponent+l.lowest-least
			}
		}
		for power := least; power < end; power++ {
			pl.ratios = append(pl.ratios, statistic.Ratio{Base: p, Power: power, Flips: flips})
		}
	}
	return pl
}
