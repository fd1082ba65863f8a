package analytic

import "math"

// A jet is a Taylor series in h at x = centre (1 + h). It is twice as long as a
// piece because it has to reach the next centre.
type jet [2 * len(piece{})]float64

// buildKernel tabulates kernelSet.taylor(order) from x = 2^bottom on, with no special
// function. With D = -x d/dx, which the Mellin transform turns into s, the recurrence of the
// gamma factor makes one chain of the kernels of every order:
//
//	f_0 = phi,   f_(j+1) = (D + shifts[j]) f_j,   f_count = x^step phi,
//	D G_0 = x phi,   D G_r = G_(r-1).
//
// Marching towards 0, the wanted solution outgrows every other, so a rough start
// at large x is forgotten. As in Miller's algorithm, the scale is fixed last, by
// G_0(0) = gamma(1) = 1.
func buildKernel(gamma gammaFactor, order, bottom int) kernel {
	top, saddle := gamma.start()
	last, _ := locate(top)
	skipped := (bottom - minOctave) * piecesPerOctave
	k := kernel{skipped: uint64(skipped), pieces: make([]piece, int(last)+1-skipped)}
	// chain is f_0, f_1, ..., then G_0, G_1, ...
	chain := make([]jet, gamma.count+max(order, 0)+1)
	for j, size := 0, 1.0; j < gamma.count; j++ {
		chain[j][0], size = size, size*(saddle+gamma.shifts[j])
	}
	centreOf := func(i int) float64 { return (pieceStart(i+skipped) + pieceStart(i+skipped+1)) / 2 }
	misses := 0.0 // like tails, of what the pieces leave out
	for i := len(k.pieces) - 1; ; i-- {
		centre, f := centreOf(i), &chain[0]
		radius := 1 - pieceStart(i+skipped)/centre
		if gamma.expand(chain, centre); order >= 0 {
			f = chain[gamma.count+order].overX(centre)
		}
		miss := centre * f.miss(radius)
		k.pieces[i], misses = f.piece(centre, radius), misses+2*radius*miss*miss
		if i == 0 {
			break
		}
		step := (centreOf(i-1) - centre) / centre
		for j := range chain {
			// A high weight's phi falls as x^200, and subnormal numbers are slow.
			if chain[j][0] = chain[j].at(step); math.Abs(chain[j][0]) < 1e-100 {
				chain[j][0] = 0
			}
		}
	}
	total := chain[gamma.count][0] + gamma.integralBelow(chain, centreOf(0))
	k.tails = make([]float64, len(k.pieces))
	for i, integral := len(k.pieces)-1, 0.0; i >= 0; i-- {
		p := &k.pieces[i]
		for j := range p {
			p[j] /= total
		}
		integral += (pieceStart(i+skipped+1) - pieceStart(i+skipped)) * centreOf(i) * p[0] * p[0]
		k.tails[i] = math.Sqrt(integral)
	}
	// Only the narrow peak of a weight past 30 or so misses by more than float64 does.
	k.rounding = max(roundingLevel, tailMargin*math.Sqrt(misses)/total/k.tails[0])
	return k
}

// start returns where the march begins, and the s that dominates the inverse Mellin transform
// there, for which x^step is about prod (s + shifts[j]).
func (g gammaFactor) start() (x, saddle float64) {
	// phi falls as exp(-u), and its nearest rival as exp(-u cos(2 pi / count)).
	const negligible, forgotten = 64, 40
	fall := float64(negligible)
	if g.count > 4 {
		fall = max(fall, forgotten/(1-math.Cos(2*math.Pi/float64(g.count))))
	}
	logX := func(s float64) float64 {
		product := 1.0
		for _, shift := range g.shifts[:g.count] {
			product *= s + shift
		}
		return math.Log(product) / float64(g.step)
	}
	// The slope of log(x phi) against log x is 1 - s.
	saddle, here := 1.0, logX(1)
	for ; fall > 0; saddle++ {
		next := logX(saddle + 1)
		fall, here = fall-(saddle-0.5)*(next-here), next
	}
	return math.Exp(here), saddle
}

// integralBelow returns the integral of phi over (0, x), given the chain at x. By parts,
//
//	(k + 1 + shifts[j]) int y^k f_j = x^(k+1) f_j(x) + int y^k f_(j+1),
//
// and each round of the chain raises k by the step. The terms are positive, and fall like those
// of an exponential series.
func (g gammaFactor) integralBelow(chain []jet, x float64) (sum float64) {
	for k, weight := 0, x; weight > 1e-20*x; k += g.step {
		for j, shift := range g.shifts[:g.count] {
			weight /= float64(k+1) + shift
			sum += weight * chain[j][0]
		}
		weight *= math.Pow(x, float64(g.step))
	}
	return sum
}

// expand fills in each jet of the chain from its value, by D f = -(1 + h) f'(h).
func (g *gammaFactor) expand(chain []jet, centre float64) {
	var previousPhi, previousXPhi float64
	ofPhi, ofG := chain[:g.count], chain[g.count:]
	for k := range len(jet{}) - 1 {
		xPhi := centre * (chain[0][k] + previousPhi)
		next := xPhi
		if g.step == 2 {
			next = centre * (xPhi + previousXPhi)
		}
		previousPhi, previousXPhi = chain[0][k], xPhi
		reciprocal := -1 / float64(k+1)
		for j := len(ofPhi) - 1; j >= 0; j-- {
			f := &ofPhi[j]
			f[k+1], next = (next+(float64(k)-g.shifts[j])*f[k])*reciprocal, f[k]
		}
		next = xPhi
		for j := range ofG {
			f := &ofG[j]
			f[k+1], next = (next+float64(k)*f[k])*reciprocal, f[k]
		}
	}
}

// miss is about the most by which piece differs from f.
func (f *jet) miss(radius float64) float64 {
	r4 := radius * radius * radius * radius
	return r4 * r4 * (math.Abs(f[8])/128 + radius*math.Abs(f[9]))
}

func (f *jet) at(h float64) (sum float64) {
	for k := len(f) - 1; k >= 0; k-- {
		sum = sum*h + f[k]
	}
	return sum
}

func (f *jet) overX(centre float64) *jet {
	var quotient jet
	previous := 0.0
	for k := range f {
		previous = f[k]/centre - previous
		quotient[k] = previous
	}
	return &quotient
}

// piece truncates f for |h| <= radius, and changes its variable to x - centre.
func (f *jet) piece(centre, radius float64) (p piece) {
	copy(p[:], f[:])
	// Chebyshev economisation: h^8 is within radius^8 / 128 of these lower terms.
	top := f[8]
	for i, c := range [...]float64{2, -1.25, 0.25, -1.0 / 128} {
		top *= radius * radius
		p[6-2*i] += c * top
	}
	for k, scale := 0, 1.0; k < len(p); k, scale = k+1, scale/centre {
		p[k] *= scale
	}
	return p
}
