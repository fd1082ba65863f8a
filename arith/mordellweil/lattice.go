package mordellweil

import (
	"context"
	"math"
	"slices"

	"github.com/rootnum/rootnum/arith/elliptic"
)

// A lattice is a basis, with the height pairing of as many of its first points as
// have been measured.
type lattice struct {
	basis []*generator
	gram  [][]float64
	// The error in gram[i][j] is about noise[i] noise[j] times that of a float64.
	noise []float64
}

func (l *lattice) clone() lattice {
	gram := make([][]float64, len(l.gram))
	for i, row := range l.gram {
		gram[i] = slices.Clone(row)
	}
	return lattice{slices.Clone(l.basis), gram, slices.Clone(l.noise)}
}

// remove drops a point that has been measured.
func (l *lattice) remove(i int) {
	l.basis, l.gram, l.noise = slices.Delete(l.basis, i, i+1), slices.Delete(l.gram, i, i+1), slices.Delete(l.noise, i, i+1)
	for j, row := range l.gram {
		l.gram[j] = slices.Delete(row, i, i+1)
	}
}

func (l *lattice) swap(i, j int) {
	l.basis[i], l.basis[j] = l.basis[j], l.basis[i]
	l.noise[i], l.noise[j] = l.noise[j], l.noise[i]
	l.gram[i], l.gram[j] = l.gram[j], l.gram[i]
	for _, row := range l.gram {
		row[i], row[j] = row[j], row[i]
	}
}

// Pairing returns the height pairing of two points of the curve.
func (s *Subgroup) Pairing(p, q elliptic.Point) float64 {
	return (s.Height(s.plus(p, 1, q)) - s.Height(p) - s.Height(q)) / 2
}

// measureNext extends the pairing to one more point of the basis.
func (s *Subgroup) measureNext() {
	for i := range s.gram {
		s.gram[i] = append(s.gram[i], 0)
	}
	s.gram, s.noise = append(s.gram, make([]float64, len(s.gram)+1)), append(s.noise, 0)
	s.measure(len(s.gram) - 1)
}

// measure computes a row of the pairing from the points themselves.
func (s *Subgroup) measure(k int) {
	p, row := s.basis[k].point, s.gram[k]
	row[k] = s.Height(p)
	s.noise[k] = math.Sqrt(row[k])
	for j := range s.gram {
		if j != k {
			row[j] = (s.Height(s.plus(p, 1, s.basis[j].point)) - row[k] - s.gram[j][j]) / 2
			s.gram[j][k] = row[j]
		}
	}
}

const (
	lovasz = 0.99 // the usual constant of LLL
	// sizeReduced is above 1/2, so that rounding cannot make a reduction cycle.
	sizeReduced = 0.501
	// A row is measured afresh when its error may be so many times a fresh one's.
	maxNoise = 1000
)

// Reduce makes the basis LLL-reduced for the height pairing.
//
// It also serves while a dependent point is being added. The reduction then reaches
// a torsion point, and drops it, as in Pohst's modified LLL.
func (s *Subgroup) Reduce(ctx context.Context) error {
	o := newOrthogonal(len(s.basis))
	for k := 0; k < len(s.basis); {
		if err := ctx.Err(); err != nil {
			return err
		}
		if k == len(s.gram) {
			s.measureNext()
		}
		o.setRow(s.gram, k)
		s.work += int64(50 + k*k)
		if p, changed := s.sizeReduce(o, k); changed {
			if s.torsion.Contains(p) {
				s.remove(k)
				continue
			}
			if s.basis[k] = s.newGenerator(p); s.noise[k]*s.noise[k] > maxNoise*s.gram[k][k] {
				s.measure(k)
			}
		} else if k > 0 && o.norm[k] < (lovasz-o.mu[k][k-1]*o.mu[k][k-1])*o.norm[k-1] {
			s.swap(k, k-1)
			k--
		} else {
			k++
		}
	}
	return nil
}

// sizeReduce returns point k less its nearest multiples of the earlier points, and
// brings the pairing into line with that.
func (s *Subgroup) sizeReduce(o orthogonal, k int) (p elliptic.Point, changed bool) {
	p, row := s.basis[k].point, s.gram[k]
	for j := k - 1; j >= 0; j-- {
		if math.Abs(o.mu[k][j]) <= sizeReduced {
			continue
		}
		n := math.Round(o.mu[k][j])
		p, changed = s.plus(p, -int64(n), s.basis[j].point), true
		for i := range j {
			o.mu[k][i] -= n * o.mu[j][i]
		}
		height := row[k] - 2*n*row[j] + n*n*s.gram[j][j]
		for i := range row {
			row[i] -= n * s.gram[j][i]
			s.gram[i][k] = row[i]
		}
		row[k], s.noise[k] = height, math.Hypot(s.noise[k], n*s.noise[j])
	}
	return p, changed
}

// Regulator returns the determinant of the height pairing on the basis, to about 10
// digits, which is 1 for rank 0. It reduces the basis. See [Subgroup.Saturate] for
// how it compares with the regulator of the curve.
func (s *Subgroup) Regulator(ctx context.Context) (float64, error) {
	if err := s.Reduce(ctx); err != nil {
		return 0, err
	}
	regulator := 1.0
	for _, norm := range orthogonalise(s.gram).norm {
		regulator *= norm
	}
	return regulator, nil
}

// orthogonal is the Gram-Schmidt form of a pairing: vector k is its orthogonal part,
// of the given norm, plus mu[k][j] times that of each earlier vector j.
type orthogonal struct {
	mu   [][]float64
	norm []float64
}

func newOrthogonal(n int) orthogonal {
	o := orthogonal{make([][]float64, n), make([]float64, n)}
	for k := range o.mu {
		o.mu[k] = make([]float64, k)
	}
	return o
}

func orthogonalise(gram [][]float64) orthogonal {
	o := newOrthogonal(len(gram))
	for k := range gram {
		o.setRow(gram, k)
	}
	return o
}

func (o orthogonal) setRow(gram [][]float64, k int) {
	o.norm[k] = gram[k][k]
	for j := range k {
		product := gram[k][j]
		for i := range j {
			product -= o.mu[k][i] * o.mu[j][i] * o.norm[i]
		}
		o.mu[k][j] = product / o.norm[j]
		o.norm[k] -= product * o.mu[k][j]
	}
}
