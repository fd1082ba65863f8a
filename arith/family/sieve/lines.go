package sieve

import "iter"

// A line is the fractions (first + stride i) / (stride base) for i below length. Lines
// with the same base read the same permuted tables.
type line struct {
	first, stride, base int64
	length              int
}

// sites returns the length in whole tiles.
func (l line) sites() int { return roundUp(l.length, tile) }

// A unit is the lines that are sieved, and cut, together.
type unit struct {
	index int
	lines []line
	sites int
	// pairs is how much of the region it stands for, with the fractions that it skips.
	// pairsSoFar adds those of all the units before it.
	pairs, pairsSoFar float64
}

// units divides the region among units of about the plan's size, always in the same way.
func (p *plan) units() iter.Seq[unit] {
	return func(yield func(unit) bool) {
		var u unit
		for first := p.region.MinA; first <= p.region.MaxA; first += p.window {
			last := min(first+p.window-1, p.region.MaxA)
			for base, stride := range p.denominators() {
				for a := first; a < first+stride && a <= last; a++ {
					l := line{a, stride, base, int((last-a)/stride + 1)}
					if u.pairs += float64(l.length); !coprime(a, stride) {
						continue
					}
					u.lines, u.sites = append(u.lines, l), u.sites+l.sites()
					if u.sites >= p.unitSites {
						if !yield(u) {
							return
						}
						u = unit{index: u.index + 1}
					}
				}
			}
		}
		if len(u.lines) > 0 {
			yield(u)
		}
	}
}

// denominators yields each once, as a base and a stride, in order of base. The stride is
// the denominator's largest factor up to the plan's limit.
func (p *plan) denominators() iter.Seq2[int64, int64] {
	r := p.region
	return func(yield func(base, stride int64) bool) {
		for base := p.nextBase(0); base <= r.MaxB; base = p.nextBase(base) {
			for stride := int64(1); stride <= min(p.maxStride, r.MaxB/base); stride++ {
				b, largest := base*stride, p.maxStride
				for b%largest != 0 {
					largest--
				}
				if b >= r.MinB && largest == stride && !yield(base, stride) {
					return
				}
			}
		}
	}
}

// nextBase returns the least number above base with a small multiple among the
// denominators, or one past them all.
func (p *plan) nextBase(base int64) int64 {
	next := p.region.MaxB + 1
	for stride := int64(1); stride <= p.maxStride; stride++ {
		if c := max(base+1, (p.region.MinB+stride-1)/stride); c*stride <= p.region.MaxB {
			next = min(next, c)
		}
	}
	return next
}
