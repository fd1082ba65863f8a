package resonance

import (
	"context"
	"math/bits"

	"github.com/rootnum/rootnum/arith"
)

// A GammaScan is a [Scan] under several gamma factors at once.
//
// Adding 1 to the shift mu of a Gamma_C multiplies a sample by (a + it)/(a - it), where
// a = mu + 1/2. Above the height a that is -1, so a wrong gamma factor fits about as well
// as the right one, with the opposite sign. Only low heights tell them apart, and this scan
// stays there.
type GammaScan struct {
	Scan
	Gammas []arith.GammaFactor
	// LogOdds is by gamma factor.
	LogOdds []float64
}

// Advance scans the next moduli, at least one, until Work reaches the given total. Every
// gamma factor must have the degree and the determinant of the product's.
func (s *GammaScan) Advance(ctx context.Context, p *Product, work int64) error {
	const leastSize = minSize / 2
	height := 0.0
	for _, gamma := range s.Gammas {
		for _, mu := range gamma.Complex {
			height = max(height, 2*mu+1)
		}
	}
	size := 1 << bits.Len(uint(max(leastSize, int(height/(usable*p.step(s.modulus+1, leastSize))))-1))
	before := s.Work
	moduli := s.take(p.Conductor, work, size+size*len(s.Gammas)/4, len(p.Terms)+4*batchSize*s.modulus)
	g := newGrid(p, size, p.step(s.modulus, size))
	tables := make([]phases, len(s.Gammas))
	for i, gamma := range s.Gammas {
		tables[i] = g.phasesOf(gamma)
	}
	sums := make([][]float64, len(moduli))
	err := forEach(ctx, len(moduli), s.Work-before >= sharedWork, func(m int) error {
		sums[m] = make([]float64, len(s.Gammas))
		return g.transform(moduli[m], 0, func(own pair) {
			for i, gamma := range s.Gammas {
				other := own
				for j, chi := range own.twists {
					other.shifts[j] += float32(chi.swapTurns(p.Gamma) - chi.swapTurns(gamma))
				}
				both := g.sum(other, tables[i])
				for j, chi := range own.twists {
					sums[m][i] += float64(both[j]) * chi.weight
				}
			}
		}, func(_, _ []float32) {})
	})
	if err != nil {
		return err
	}
	if s.LogOdds == nil {
		s.LogOdds = make([]float64, len(s.Gammas))
	}
	for _, ofModulus := range sums {
		for i, sum := range ofModulus {
			s.LogOdds[i] += p.oddsScale() * g.step * sum
		}
	}
	return nil
}
