package pointcount

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/rootnum/rootnum/internal/simd"
)

// For look-ups an invariant is cut into signed digits. Its residue is then a dot
// product with the powers of the base, which vectors take two digits at a time. A
// group is as many digits as can be summed in 32 bits.
const (
	digitBits      = 15
	digitsPerGroup = 6
	maxGroups      = 32 // longer invariants do not use the tables
)

// groups returns the number of groups of digits that the row's invariants need.
func (r Row) groups() int {
	return (max(r.C4.BitLen(), r.C6.BitLen())+1)/(digitBits*digitsPerGroup) + 1
}

// A digitBlock holds the digits of many curves. Each vector of curves has, for each
// pair of digits, a vector of the pairs of c4 and then one of those of c6.
type digitBlock struct {
	digits []int16
	length int // digits in an invariant
}

func newDigitBlock(rows []Row) digitBlock {
	lanes, length := simd.Active().Lanes32(), 0
	for _, r := range rows {
		length = max(length, r.groups()*digitsPerGroup)
	}
	b := digitBlock{simd.Aligned[int16](2 * length * roundUp(len(rows), lanes)), length}
	for i, r := range rows {
		digits := b.digits[firstDigit(i, length, lanes):]
		putDigits(digits, r.C4, lanes)
		putDigits(digits[2*lanes:], r.C6, lanes)
	}
	return b
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// firstDigit returns the position of a curve's lowest digit of c4.
func firstDigit(curve, length, lanes int) int {
	lane := curve & (lanes - 1)
	return 2*length*(curve-lane) + 2*lane
}

// putDigits writes n in digits of at most half the base in size.
func putDigits(dst []int16, n *big.Int, lanes int) {
	words, carry := n.Bits(), 0
	for i, length := 0, n.BitLen(); i*digitBits < length || carry != 0; i++ {
		var window big.Word
		word, offset := i*digitBits/bits.UintSize, i*digitBits%bits.UintSize
		if word < len(words) {
			window = words[word] >> offset
		}
		if word+1 < len(words) {
			window |= words[word+1] << (bits.UintSize - offset)
		}
		digit := int(window&(1<<digitBits-1)) + carry
		carry = (digit + 1<<(digitBits-1) - 1) >> digitBits
		dst[i/2*4*lanes+i%2] = int16(n.Sign() * (digit - carry<<digitBits))
	}
}

// A reader looks up the curves of one block, prime after prime.
type reader struct {
	digitBlock
	weights []int16
	zeros   []uint16
}

// read writes the traces of the first len(out) curves, a whole number of vectors.
// Meanwhile the next table is drawn into cache, if enough of it will be read.
func (r *reader) read(out []int32, t, next *table) {
	r.weights = r.weights[:0]
	for weight := int32(1); len(r.weights) < r.length; weight = weight << digitBits % t.p {
		r.weights = append(r.weights, int16(centred(weight, t.p)))
	}
	lanes := simd.Active().Lanes32()
	r.zeros = slices.Grow(r.zeros[:0], len(out)/lanes)[:len(out)/lanes]
	lines := 0
	if total := len(next.entries) / 32; total < 3*len(out) && next != t {
		lines = total/len(r.zeros) + 1
	}
	lookUp(out, r.zeros, r.digits, r.weights, t.logs, t.traces, next.entries, lines, t.p, 1/float32(t.p))
	for vector, zeros := range r.zeros {
		for ; zeros != 0; zeros &= zeros - 1 {
			i := vector*lanes + bits.TrailingZeros16(zeros)
			out[i] = t.trace(t.residues(r.digits[firstDigit(i, r.length, lanes):], r.weights, lanes))
		}
	}
}

// centred moves x from (-p, p) to (-p/2, p/2).
func centred(x, p int32) int32 { return x - p&((p/2-x)>>31) + p&((x+p/2)>>31) }

// residues returns the centred invariants of the curve whose digits begin the slice.
func (t *table) residues(digits, weights []int16, lanes int) (c4, c6 int32) {
	var sum4, sum6 int64
	for i, at := 0, 0; i+1 < len(weights); i, at = i+2, at+4*lanes {
		low, high := int64(weights[i]), int64(weights[i+1])
		sum4 += low*int64(digits[at]) + high*int64(digits[at+1])
		sum6 += low*int64(digits[at+2*lanes]) + high*int64(digits[at+2*lanes+1])
	}
	p := float64(t.p)
	return int32(reduce(float64(sum4), p, t.reciprocal)), int32(reduce(float64(sum6), p, t.reciprocal))
}

// lookUpPlain writes the trace of each curve, except that where c4 or c6 vanishes it
// sets the curve's bit in its vector's entry of zeros, and the trace means nothing.
// The kernels also prefetch so many lines of the next table with each vector.
func lookUpPlain(out []int32, zeros []uint16, digits, weights, logs, traces, _ []int16, _ int, p int32, _ float32) {
	t, lanes := &table{p: p, reciprocal: 1 / float64(p), logs: logs, traces: traces}, simd.Active().Lanes32()
	clear(zeros)
	// Each step has a loop of its own, so that many curves can wait for memory at once.
	var c4s, c6s [64]int32
	for first := 0; first < len(out); first += len(c4s) {
		part := out[first:min(first+len(c4s), len(out))]
		for i := range part {
			curve := first + i
			if c4s[i], c6s[i] = t.residues(digits[firstDigit(curve, len(weights), lanes):], weights, lanes); c4s[i] == 0 || c6s[i] == 0 {
				zeros[curve/lanes] |= 1 << (curve % lanes)
			}
		}
		for i := range part {
			c4s[i], c6s[i] = int32(t.log(c4s[i])), int32(t.log(c6s[i]))
		}
		for i := range part {
			part[i] = int32(t.index(uint32(c4s[i]), uint32(c6s[i])))
		}
		for i, index := range part {
			part[i] = int32(evenSign(int(c6s[i]))) * int32(t.traces[index])
		}
	}
}
