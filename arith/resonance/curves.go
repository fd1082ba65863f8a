package resonance

import (
	"math"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/genus2"
)

// maxCurvePrime is as far as a curve's Euler factors are listed. In genus 2 there are about
// 10 p^(3/2), and past it they are too alike to tell apart.
const maxCurvePrime = 13

// curveCandidates lists the Euler factors at p that an abelian variety of dimension 1 or 2
// can have, with their exponents. Each is the factor of an abelian part, which has roots of
// size sqrt(p), times that of a torus, which has roots of unity. The exponent is the degree
// lost, and more only where a unipotent part allows wild ramification.
func curveCandidates(genus int, p uint64) (candidates []Candidate) {
	q := int64(p)
	abelian := [][][]int64{{{1}}, nil, nil}
	for a := -int64(4 * math.Sqrt(float64(p))); a*a <= 16*q; a++ {
		if a*a <= 4*q {
			abelian[1] = append(abelian[1], []int64{1, a, q})
		}
		// The real Weil polynomial x^2 + ax + b - 2p has both its roots in [-2 sqrt(p), 2 sqrt(p)].
		for b := -2 * q; 4*b <= a*a+8*q; b++ {
			if (b+2*q)*(b+2*q) >= 4*q*a*a {
				abelian[2] = append(abelian[2], []int64{1, a, b, q * a, q * q})
			}
		}
	}
	toric := [][][]int64{{{1}}, {{1, -1}, {1, 1}}, {{1, -2, 1}, {1, -1, 1}, {1, 0, 1}, {1, 1, 1}, {1, 2, 1}, {1, 0, -1}}}

	counts := map[int]float64{}
	for a := range genus + 1 {
		for t := range genus - a + 1 {
			unipotent := genus - a - t
			least := t + 2*unipotent
			most := least
			if unipotent > 0 {
				most = t + genus2.MaxConductorExponent(unipotent, p)
			}
			for _, first := range abelian[a] {
				for _, second := range toric[t] {
					for exponent := least; exponent <= most; exponent++ {
						candidates = append(candidates, Candidate{Exponent: exponent, Factor: timesAt(p, first, second).Normalised()})
						counts[exponent]++
					}
				}
			}
		}
	}
	for i := range candidates {
		candidates[i].Prior = 1 / counts[candidates[i].Exponent]
	}
	return candidates
}

// timesAt multiplies two polynomials with constant term 1.
func timesAt(p uint64, a, b []int64) arith.EulerFactor {
	factor := arith.EulerFactor{Prime: p}
	for i, x := range a {
		for j, y := range b {
			if i+j > 0 {
				factor.C[i+j-1] += x * y
			}
		}
	}
	return factor
}
