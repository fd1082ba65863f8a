package squaresieve

import (
	"context"
	"math/big"
	"slices"

	"github.com/rootnum/rootnum/arith/integer"
)

// MaxCoordinate bounds |x| and y.
const MaxCoordinate = 1 << 46

const (
	narrowBytes = 64  // a block for short rows, whose patterns should be short too
	wideBytes   = 256 // eight AVX2 registers
	// A box is sieved in strips of so many blocks to a class, whose buffers stay in the cache.
	stripBlocks = 64
	// Rows are taken in bands of so many, in which the forbidden ones are marked.
	bandRows = 1 << 15
	// maxForbidden bounds the list of forbidden primes.
	maxForbidden = 1 << 20
	// Between two looks at the context.
	rowsPerPoll = 16
)

// A Box is a range of x and y, ends included, with MinY > 0. It may be empty.
type Box struct{ MinX, MaxX, MinY, MaxY int64 }

func (b Box) isEmpty() bool { return b.MinX > b.MaxX || b.MinY > b.MaxY }

// A Sieve keeps what it has learnt of one form from run to run.
type Sieve struct {
	form       [5]*big.Int
	moduli     []*modulus // a prefix of lines
	blockBytes int
	arena      []byte  // the patterns
	forbidden  []int64 // primes, of those up to examined
	examined   int64
	work       float64
}

// New returns a sieve for form[0] x^4 + form[1] x^3 y + ... + form[4] y^4.
func New(form [5]*big.Int) *Sieve { return &Sieve{form: form} }

// Work returns the cost of the runs so far, in units of about a nanosecond.
func (s *Sieve) Work() int64 { return int64(s.work) }

// Run calls visit at every coprime (x, y) of the boxes where the form is a square,
// and at a few where it is not.
func (s *Sieve) Run(ctx context.Context, visit func(x, y int64), boxes ...Box) error {
	boxes = slices.DeleteFunc(slices.Clone(boxes), Box.isEmpty)
	if len(boxes) == 0 {
		return nil
	}
	var rows, sites, blocks float64
	var width, reach, height int64
	for _, b := range boxes {
		width, reach, height = max(width, b.MaxX-b.MinX+1), max(reach, -b.MinX, b.MaxX), max(height, b.MaxY)
	}
	s.setBlockBytes(width)
	for _, b := range boxes {
		n := float64(b.MaxY - b.MinY + 1)
		rows, sites, blocks = rows+n, sites+n*float64(b.MaxX-b.MinX+1), blocks+n*float64(s.blocksIn(b.MinX&^7, b.MaxX))
	}
	s.work += runCost
	r := run{Sieve: s, plan: s.choose(rows, sites, blocks), visit: visit}
	r.positive = nonNegative(s.form, float64(reach+1)/float64(height))
	// A prime p takes out one row in 2p, on average.
	s.findForbidden(min(height, int64((rows*r.rowWork+blocks*r.share*r.blockWork)/(2*primeCost)), maxForbidden))
	r.allocate(min(s.blocksIn(0, width/r.stride+16), stripBlocks))
	for _, b := range boxes {
		if err := r.box(ctx, b); err != nil {
			return err
		}
	}
	return nil
}

// findForbidden lists the odd primes up to the bound that cannot divide y, because the
// form is then its first coefficient times x^4, and that is no square.
func (s *Sieve) findForbidden(bound int64) {
	if from := max(s.examined, 2) + 1; from <= bound {
		for _, p := range integer.Primes(uint64(from), uint64(bound)) {
			if s.work += primeCost; integer.Kronecker(int64(integer.Residue(s.form[0], p)), int64(p)) < 0 {
				s.forbidden = append(s.forbidden, int64(p))
			}
		}
		s.examined = bound
	}
}

func (s *Sieve) blocksIn(first, last int64) int { return int((last-first)/int64(8*s.blockBytes)) + 1 }

// setBlockBytes moves to wide blocks, and forgets the short patterns, once rows are long.
func (s *Sieve) setBlockBytes(width int64) {
	size := narrowBytes
	if width > 3*8*wideBytes {
		size = wideBytes
	}
	if size > s.blockBytes {
		s.blockBytes, s.arena = size, nil
		for _, mod := range s.moduli {
			mod.patterns = nil
		}
	}
}

func (s *Sieve) patternBytes(mod *modulus) int { return (mod.m + s.blockBytes + 7) &^ 7 }

// build writes the pattern of a residue of y into the arena, and returns its entry.
func (s *Sieve) build(mod *modulus, y int) uint32 {
	s.work += s.patternCost(mod)
	at, size := len(s.arena), s.patternBytes(mod)
	grown := slices.Grow(s.arena, size)[:at+size]
	mod.patterns[y] = empty
	if mod.writePattern(grown[at:], y) {
		s.arena, mod.patterns[y] = grown, uint32(at)
	}
	return mod.patterns[y]
}
