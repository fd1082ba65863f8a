package pointcount

import (
	"unsafe"

	"github.com/rootnum/rootnum/internal/simd"
)

// The machine runs straight-line programs on rows of residues, with a different
// prime in each lane. A row is eight vectors, which hides the latency of a product.
//
// A residue is an integer held in a float. A product is reduced by subtracting
// round(h/p) p from h = ab + c. If h does not fit the significand, the fused
// multiply-add also recovers what rounding lost. With m bits of significand and
// inputs at most rp in size, the result is at most (1/2 + 2 r^2 p / 2^m) p. So
// residues stay below 0.87 p, and 0 is the only multiple of p, as long as
// p <= maxFloat32Prime with float32, and for every p we take with float64.
const (
	vectorsPerRow   = 8
	maxFloat32Prime = 4_096_000
)

type float interface{ float32 | float64 }

func isFloat32[T float]() bool { return unsafe.Sizeof(T(0)) == 4 }

// float32Limit bounds the primes that use float32, which pays only in vectors.
func float32Limit() uint64 {
	if simd.Active() == simd.Plain {
		return 0
	}
	return maxFloat32Prime
}

// lanesOf returns the length of a row.
func lanesOf[T float]() int { return vectorsPerRow * simd.Active().Bytes() / int(unsafe.Sizeof(T(0))) }

// An instruction is an opcode and the operands dst, a, b and c. They are numbers of
// rows times rowUnit, which an address can scale to bytes at either vector width.
type instruction = [5]int32

const rowUnit = 64

const (
	opMul       = iota // a*b, reduced
	opMulAdd           // a*b + c, reduced
	opMulSub           // a*b - c, reduced
	opNegMulAdd        // c - a*b, reduced
)

// opSplit, added to one of those, allows a product too long for the significand.
const opSplit = 4

const (
	opLinear     = 8 + iota // a*b + c, reduced, where b is not a row but an integer
	opAdd                   // a + b, not reduced, and so fit only to be a c
	opIfNegative            // b where a < 0, else c
	opIfZero                // b where a = 0, else c
	opShift                 // drops the leading digit of a; see digits
	opKey                   // writes the low 32 bits of a's residue in [0, p) to row dst of the keys
)

// digits encodes n < 1/unit, a power of two, as a fraction in [-1/2, 1/2) which is
// negative when the leading binary digit is 0.
func digits[T float](n int64, unit T) T { return T(n)*unit - 0.5 }

func execute[T float](code []instruction, rows []T, keys []int32) {
	switch rows := any(rows).(type) {
	case []float32:
		execute32(code, rows, keys)
	case []float64:
		execute64(code, rows, keys)
	}
}
