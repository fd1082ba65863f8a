package pointcount

import "slices"

// A value is a row in a program being written. Each is assigned once.
type value int32

// The rows that a program's caller fills. The machine relies on the places of the first two.
const (
	prime value = iota
	reciprocal
	zero
	one
	half
	third
	inputC4
	inputC6
	inputX
	legendreDigits
	lucasDigits
	ladderDigits
	babyRise
	babyAnchor
	giantRise
	giantAnchor
	inputRows
)

// program writes instructions for the machine.
type program struct {
	code  []instruction
	split int32 // opSplit or 0
	// moreInputs counts the rows after inputRows that the caller fills too.
	moreInputs value
}

func (w *program) emit(op int32, a, b, c value) value {
	dst := inputRows + w.moreInputs + value(len(w.code))
	w.code = append(w.code, instruction{op, int32(dst), int32(a), int32(b), int32(c)})
	return dst
}

func (w *program) mul(a, b value) value          { return w.emit(opMul+w.split, a, b, zero) }
func (w *program) mulAdd(a, b, c value) value    { return w.emit(opMulAdd+w.split, a, b, c) }
func (w *program) mulSub(a, b, c value) value    { return w.emit(opMulSub+w.split, a, b, c) }
func (w *program) negMulAdd(a, b, c value) value { return w.emit(opNegMulAdd+w.split, a, b, c) }

// linear returns factor*a + c. The sum must fit the significand, as it does when
// |factor| <= 3.
func (w *program) linear(factor int, a, c value) value { return w.emit(opLinear, a, value(factor), c) }

func (w *program) constant(n int) value { return w.linear(n, one, zero) }
func (w *program) add(a, b value) value { return w.linear(1, a, b) }
func (w *program) sub(a, b value) value { return w.linear(-1, b, a) }
func (w *program) neg(a value) value    { return w.sub(zero, a) }

// addend returns a + b unreduced, for use as the c of a product or of linear.
func (w *program) addend(a, b value) value { return w.emit(opAdd, a, b, zero) }

func (w *program) ifZero(a, yes, no value) value { return w.emit(opIfZero, a, yes, no) }

// ifDigit chooses by the leading digit of a row made by digits.
func (w *program) ifDigit(a, set, unset value) value { return w.emit(opIfNegative, a, unset, set) }

// swapIfDigit exchanges u and v where the leading digit is 1.
func (w *program) swapIfDigit(a, u, v value) (value, value) {
	return w.ifDigit(a, v, u), w.ifDigit(a, u, v)
}

func (w *program) shift(a value) value { return w.emit(opShift, a, zero, zero) }

// key makes a the given row of the keys.
func (w *program) key(row int, a value) {
	w.code = append(w.code, instruction{opKey, int32(row), int32(a), int32(zero), int32(zero)})
}

// allocate gives each value a row, reusing the rows of values that are no longer
// needed so as to stay in cache. The kept values outlast the program, and are
// replaced by their rows. It returns the number of rows.
func (w *program) allocate(kept []*value) int {
	sources := func(in *instruction) []*int32 {
		if in[0] == opLinear {
			return []*int32{&in[2], &in[4]}
		}
		return []*int32{&in[2], &in[3], &in[4]}
	}
	lastUse := make([]int, int(inputRows+w.moreInputs)+len(w.code))
	for i := range w.code {
		for _, v := range sources(&w.code[i]) {
			lastUse[*v] = i
		}
	}
	for _, v := range kept {
		lastUse[*v] = len(w.code)
	}
	rowOf, rows := make([]int32, len(lastUse)), int32(inputRows+w.moreInputs)
	for v := range rows {
		rowOf[v], lastUse[v] = v, len(w.code)
	}
	var free []int32
	for i := range w.code {
		in := &w.code[i]
		for _, v := range sources(in) {
			if lastUse[*v] == i {
				free, lastUse[*v] = append(free, rowOf[*v]), -1
			}
			*v = rowOf[*v] * rowUnit
		}
		if in[0] != opKey {
			if len(free) == 0 {
				free, rows = append(free, rows), rows+1
			}
			rowOf[in[1]], free = free[len(free)-1], free[:len(free)-1]
			in[1] = rowOf[in[1]]
		}
		in[1] *= rowUnit
	}
	for _, v := range kept {
		*v = value(rowOf[*v])
	}
	w.code = slices.Clip(w.code)
	return int(rows)
}
