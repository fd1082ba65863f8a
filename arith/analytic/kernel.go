package analytic

import (
	"math"
	"sort"
	"sync"
)

// A kernel is a smooth, decaying function on x >= 2^minOctave, held as
// polynomials on 32 equal pieces of each octave. The top bits of a float64 then
// name its piece, with no logarithm or search. It reads 0 once it is below e^-60.
type kernel struct {
	pieces []piece
	// tails[i] is the root of the integral of y f(y)^2 from the start of piece i on.
	tails []float64
}

// A piece holds ascending coefficients about its centre, in one cache line.
type piece [8]float64

const (
	minOctave       = -34
	pieceShift      = 52 - 5
	piecesPerOctave = 1 << (52 - pieceShift)
	firstPiece      = (1023 + minOctave) * piecesPerOctave

	maxGenus = 2
	// maxOrder is far beyond the rank of any curve whose series can be summed.
	maxOrder = 20
)

var kernels [maxGenus][maxOrder + 2]struct {
	once sync.Once
	kernel
}

// thetaKernel is phi, the inverse Mellin transform of Gamma(s)^genus: exp(-x) in
// genus 1 and 2 K0(2 sqrt x) in genus 2. The theta series is sum a_n phi(n t / A).
func thetaKernel(genus int) *kernel { return taylorKernel(genus, -1) }

// taylorKernel is G(x)/x, where G(x) integrates phi(y) log(y/x)^order / order!
// over y > x. Order -1 stands for G = x phi.
func taylorKernel(genus, order int) *kernel {
	entry := &kernels[genus-1][order+1]
	entry.once.Do(func() { entry.kernel = buildKernel(genus, order) })
	return &entry.kernel
}

// locate returns the index of the piece that holds x, and x's offset from its centre.
func locate(x float64) (index uint64, offset float64) {
	top := math.Float64bits(x) >> pieceShift
	return top - firstPiece, x - math.Float64frombits(top<<pieceShift|1<<(pieceShift-1))
}

func pieceStart(index int) float64 {
	return math.Float64frombits(uint64(index+firstPiece) << pieceShift)
}

// at follows Estrin, whose products need not wait for each other.
func (c *piece) at(h float64) float64 {
	h2 := h * h
	return c[0] + h*(c[1]+h*c[2]+h2*(c[3]+h*c[4])+h2*h2*(c[5]+h*c[6]+h2*c[7]))
}

func (k *kernel) at(x float64) float64 {
	if i, h := locate(x); i < uint64(len(k.pieces)) {
		return k.pieces[i].at(h)
	}
	return 0
}

// tail is the typical size of the terms a_n f(n/A) / A with n > x A, taken
// together, if a_n / sqrt(n) has mean square 1 and no pattern in its signs.
func (k *kernel) tail(x float64) float64 {
	i, _ := locate(max(x, pieceStart(0)))
	return k.tails[min(i, uint64(len(k.tails)-1))]
}

// reach returns the least x whose tail is at most size.
func (k *kernel) reach(size float64) float64 {
	return pieceStart(sort.Search(len(k.tails), func(i int) bool { return k.tails[i] <= size }))
}
