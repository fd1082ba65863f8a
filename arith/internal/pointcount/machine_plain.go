package pointcount

import "math"

func execute32Plain(code []instruction, rows []float32, keys []int32) { executePlain(code, rows, keys) }

func execute64Plain(code []instruction, rows []float64, keys []int32) { executePlain(code, rows, keys) }

// executePlain may choose other representatives than the kernels do, but gives the
// same residues and keys.
func executePlain[T float](code []instruction, rows []T, keys []int32) {
	lanes := lanesOf[T]()
	start := func(operand int32) int { return int(uint32(operand)/rowUnit) * lanes }
	row := func(operand int32) []T { return rows[start(operand):][:lanes] }
	for i := range code {
		switch in := &code[i]; in[0] {
		case opKey:
			keyPlain(keys[start(in[1]):][:lanes], row(in[2]), rows)
		case opLinear:
			linearPlain(row(in[1]), row(in[2]), float64(in[3]), row(in[4]), rows)
		case opAdd:
			addPlain(row(in[1]), row(in[2]), row(in[3]))
		case opIfNegative, opIfZero:
			choosePlain(in[0], row(in[1]), row(in[2]), row(in[3]), row(in[4]))
		case opShift:
			shiftPlain(row(in[1]), row(in[2]))
		default:
			productPlain(in[0], row(in[1]), row(in[2]), row(in[3]), row(in[4]), rows)
		}
	}
}

func keyPlain[T float](dst []int32, a, p []T) {
	a, p = a[:len(dst)], p[:len(dst)]
	for i := range dst {
		dst[i] = int32(int64(a[i]) + int64(p[i])&(int64(a[i])>>63))
	}
}

func addPlain[T float](dst, a, b []T) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := range dst {
		dst[i] = a[i] + b[i]
	}
}

// choosePlain works on bits, because the condition is too random to branch on.
func choosePlain[T float](op int32, dst, a, b, c []T) {
	a, b, c = a[:len(dst)], b[:len(dst)], c[:len(dst)]
	var kept, carry uint64 = math.MaxUint64, 0
	if op == opIfZero {
		// The other bits carry into the sign unless they are all zero.
		kept, carry, b, c = math.MaxInt64, math.MaxInt64, c, b
	}
	for i := range dst {
		mask := uint64(int64(math.Float64bits(float64(a[i]))&kept+carry) >> 63)
		yes, no := math.Float64bits(float64(b[i])), math.Float64bits(float64(c[i]))
		dst[i] = T(math.Float64frombits(no ^ (yes^no)&mask))
	}
}

func shiftPlain[T float](dst, a []T) {
	for i, x := range a[:len(dst)] {
		dst[i] = 2*x - T(math.Copysign(0.5, float64(x)))
	}
}

// nearest rounds x to an integer.
func nearest(x float64) float64 { return float64(x+0x1.8p52) - 0x1.8p52 }

// reduce takes from h, which must be exact, the nearest multiple of p.
func reduce[T float](h float64, p, reciprocal T) T {
	return T(h - nearest(h*float64(reciprocal))*float64(p))
}

func linearPlain[T float](dst, a []T, factor float64, c, rows []T) {
	n := len(dst)
	a, c, p, reciprocal := a[:n], c[:n], rows[:n], rows[n:][:n]
	for i := range dst {
		dst[i] = reduce(float64(a[i])*factor+float64(c[i]), p[i], reciprocal[i])
	}
}

func productPlain[T float](op int32, dst, a, b, c, rows []T) {
	n := len(dst)
	a, b, c, p, reciprocal := a[:n], b[:n], c[:n], rows[:n], rows[n:][:n]
	if isFloat32[T]() {
		op %= opSplit // the product fits a float64
	}
	switch op {
	case opMul:
		for i := range dst {
			dst[i] = reduce(float64(a[i])*float64(b[i]), p[i], reciprocal[i])
		}
	case opMulAdd:
		for i := range dst {
			dst[i] = reduce(float64(a[i])*float64(b[i])+float64(c[i]), p[i], reciprocal[i])
		}
	case opMulSub:
		for i := range dst {
			dst[i] = reduce(float64(a[i])*float64(b[i])-float64(c[i]), p[i], reciprocal[i])
		}
	case opNegMulAdd:
		for i := range dst {
			dst[i] = reduce(float64(c[i])-float64(a[i])*float64(b[i]), p[i], reciprocal[i])
		}
	default:
		signs := [...][2]float64{opMul: {1, 0}, opMulAdd: {1, 1}, opMulSub: {1, -1}, opNegMulAdd: {-1, 1}}[op-opSplit]
		for i := range dst {
			x, y, z := signs[0]*float64(a[i]), float64(b[i]), signs[1]*float64(c[i])
			h := x*y + z
			low := math.FMA(x, y, -h) + z
			dst[i] = T(math.FMA(-nearest(h*float64(reciprocal[i])), float64(p[i]), h) + low)
		}
	}
}
