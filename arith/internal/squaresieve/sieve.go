package squaresieve

import (
	"context"
	"math/big"
	"math/bits"
	"slices"
)

// MaxCoordinate bounds |x| and y.
const MaxCoordinate = 1 << 46

const (
	narrowBytes = 64  // a block for short rows, whose patterns should be short too
	wideBytes   = 256 // eight AVX2 registers
	// A box is sieved in strips of so many blocks, whose buffers stay in the cache.
	stripBlocks = 256
	// Between two looks at the context.
	rowsPerPoll = 64
)

// A Box is a range of x and y, ends included, with MinY > 0. It may be empty.
type Box struct{ MinX, MaxX, MinY, MaxY int64 }

func (b Box) isEmpty() bool { return b.MinX > b.MaxX || b.MinY > b.MaxY }

// A Sieve keeps what it has learnt of one form from run to run.
type Sieve struct {
	form       [5]*big.Int
	moduli     []*modulus // a prefix of lines
	blockBytes int
	arena      []byte // the patterns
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
	var rows, blocks float64
	var width, reach, height int64
	for _, b := range boxes {
		width, reach, height = max(width, b.MaxX-b.MinX+1), max(reach, -b.MinX, b.MaxX), max(height, b.MaxY)
	}
	s.setBlockBytes(width)
	for _, b := range boxes {
		n := float64(b.MaxY - b.MinY + 1)
		rows, blocks = rows+n, blocks+n*float64(s.blocksIn(b.MinX&^7, b.MaxX))
	}
	s.work += runCost
	r := run{Sieve: s, plan: s.choose(rows, blocks), visit: visit}
	r.positive = nonNegative(s.form, float64(reach+1)/float64(height))
	r.allocate(min(s.blocksIn(-7, width), stripBlocks))
	for _, b := range boxes {
		for start := b.MinX &^ 7; start <= b.MaxX; start += int64(stripBlocks * 8 * s.blockBytes) {
			if err := r.strip(ctx, b, start); err != nil {
				return err
			}
		}
	}
	return nil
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

// A run is one call of Run.
type run struct {
	*Sieve
	plan
	positive []interval
	visit    func(x, y int64)

	// For each sieving modulus: its pattern in this row, and block by block, the
	// byte of the pattern at which the block begins.
	rowPatterns []uint32
	phases      []uint8
	// What the kernel leaves.
	marks, words []uint64
}

func (r *run) allocate(blocks int) {
	room := 8 // so that no pattern lies at unbuilt or empty
	for _, mod := range r.sieving {
		if mod.patterns == nil {
			mod.patterns = make([]uint32, mod.m)
			room += mod.m * r.patternBytes(mod)
		}
	}
	r.arena = slices.Grow(r.arena, room)
	r.arena = r.arena[:max(len(r.arena), 8)]
	r.rowPatterns, r.phases = make([]uint32, len(r.sieving)), make([]uint8, blocks*len(r.sieving))
	r.marks, r.words = make([]uint64, blocks), make([]uint64, blocks*r.blockBytes/8)
}

func (s *Sieve) patternBytes(mod *modulus) int { return (mod.m + s.blockBytes + 7) &^ 7 }

// strip sieves the part of a box that begins at x = start, a multiple of 8.
func (r *run) strip(ctx context.Context, b Box, start int64) error {
	blockBits, n := int64(8*r.blockBytes), len(r.sieving)
	blocks := min(r.blocksIn(start, b.MaxX), stripBlocks)
	phased := false // the phases wait for a row that needs them
	shift := bits.TrailingZeros64(uint64(blockBits))
	minX, maxX := max(b.MinX, start), min(b.MaxX, start+int64(blocks)*blockBits-1)
	for y := b.MinY; y <= b.MaxY; y++ {
		if (y-b.MinY)%rowsPerPoll == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		r.work += r.rowWork
		if !r.findPatterns(y) {
			continue
		}
		if !phased {
			r.setPhases(start, blocks)
			phased = true
		}
		done := 0 // two intervals may meet one block
		for _, in := range r.positive {
			low, high := in.low*float64(y)-1, in.high*float64(y)+1
			if low > float64(maxX) || high < float64(minX) {
				continue
			}
			first := max(done, int((int64(max(low, float64(minX)))-start)>>shift))
			done = int((int64(min(high, float64(maxX)))-start)>>shift) + 1
			if first < done {
				r.sieveBlocks(r.phases[first*n:done*n], start+int64(first)*blockBits, minX, maxX, y)
				r.work += float64(float64(done-first) * r.blockWork)
			}
		}
	}
	return nil
}

func (r *run) setPhases(start int64, blocks int) {
	n := len(r.sieving)
	for j, mod := range r.sieving {
		for block := range blocks {
			r.phases[block*n+j] = uint8(mod.signedMod(start/8 + int64(block*r.blockBytes)))
		}
	}
	r.work += float64(blocks * n)
}

// findPatterns sets rowPatterns, and reports false if the row can hold no point.
func (r *run) findPatterns(y int64) bool {
	for _, l := range r.forbidding {
		if l.inverse*uint64(y) < l.inverse { // l.m divides y
			return false
		}
	}
	for j, mod := range r.sieving {
		residue := mod.mod(y)
		at := mod.patterns[residue]
		if at <= empty {
			if at == unbuilt {
				at = r.build(mod, residue)
			}
			if at == empty {
				return false
			}
		}
		r.rowPatterns[j] = at
	}
	return true
}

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

// sieveBlocks sieves consecutive blocks of row y, of which the first begins at start.
func (r *run) sieveBlocks(phases []uint8, start, minX, maxX, y int64) {
	var hits int
	if r.blockBytes == wideBytes {
		hits = andWide(r.marks, r.words, r.arena, r.rowPatterns, phases)
	} else {
		hits = andNarrow(r.marks, r.words, r.arena, r.rowPatterns, phases)
	}
	perBlock := r.blockBytes / 8
	for hit, mark := range r.marks[:hits] {
		for nonzero := uint32(mark); nonzero != 0; nonzero &= nonzero - 1 {
			i := bits.TrailingZeros32(nonzero)
			base := start + 64*(int64(mark>>32)*int64(perBlock)+int64(i))
			for word := r.words[hit*perBlock+i]; word != 0; word &= word - 1 {
				if x := base + int64(bits.TrailingZeros64(word)); minX <= x && x <= maxX {
					r.check(x, y)
				}
			}
		}
	}
}

func (r *run) check(x, y int64) {
	r.work += survivorCost
	for _, mod := range r.checking {
		if mod.admits[mod.classes[mod.mod(y)*mod.m+mod.signedMod(x)]] == 0 {
			return
		}
	}
	a, b := max(x, -x), y
	for b != 0 {
		a, b = b, a%b
	}
	if a == 1 {
		r.visit(x, y)
	}
}
