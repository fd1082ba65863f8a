package dirichlet

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/rootnum/rootnum/arith/integer"
)

// A Table lists the values of one character after another, in the same memory.
type Table struct{ values, factor []int8 }

// Of returns chi(n) at index n, for one period and extra values more. The next call
// overwrites them.
//
// The character is a product of Legendre symbols and a character modulo 8. Each symbol is
// tabulated by squaring, and the tables are repeated and multiplied, eight values at a time.
func (t *Table) Of(chi Quadratic, extra int) []int8 {
	t.values = append(t.values[:0], 1)
	for _, p := range chi.Primes() {
		if p == 2 {
			t.factor = appendEvenPart(t.factor[:0], chi.discriminant)
		} else {
			t.factor = appendLegendre(t.factor[:0], int(p))
		}
		period := len(t.values) * len(t.factor)
		words := (period + 7) &^ 7
		t.values, t.factor = repeat(t.values, words), repeat(t.factor, words)
		multiplySigns(t.values, t.factor)
		t.values = t.values[:period]
	}
	t.values = repeat(t.values, len(t.values)+extra)
	return t.values
}

// appendEvenPart tabulates the character of -4, 8 or -8 that leaves a discriminant of 1 mod 4.
func appendEvenPart(table []int8, d int64) []int8 {
	part, period := int64(-4), int64(4)
	if d%8 == 0 {
		part, period = 8*(2-d/8&3), 8
	}
	for n := range period {
		table = append(table, int8(integer.Kronecker(part, n)))
	}
	return table
}

func appendLegendre(table []int8, p int) []int8 {
	table = repeat(append(table, -1), p)
	table[0] = 0
	for square, odd := 0, 1; odd < p-1; odd += 2 {
		square += odd - p
		square += p & (square >> (bits.UintSize - 1))
		table[square] = 1
	}
	return table
}

// repeat extends one period to the given length.
func repeat(period []int8, length int) []int8 {
	table := slices.Grow(period, length-len(period))[:length]
	for filled := len(period); filled < length; filled *= 2 {
		copy(table[filled:], table[:filled])
	}
	return table
}

// multiplySigns multiplies each of a by that of b. They are -1, 0 or 1, and fill whole words.
func multiplySigns(a, b []int8) {
	const lowBits = 0x0101010101010101
	x, y := asBytes(a), asBytes(b)
	for i := 0; i+8 <= len(x); i += 8 {
		u, v := binary.LittleEndian.Uint64(x[i:]), binary.LittleEndian.Uint64(y[i:])
		nonzero := u & v & lowBits
		negative := (u ^ v) >> 1 & nonzero
		binary.LittleEndian.PutUint64(x[i:], nonzero|negative*0xfe)
	}
}

func asBytes(signs []int8) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(signs))), len(signs))
}
