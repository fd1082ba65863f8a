package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"

	"github.com/rootnum/rootnum/internal/simd/gen/vec"
)

func init() {
	register("pointcount", "arith/internal/pointcount", func(file *vec.File) {
		for _, bits := range []int{32, 64} {
			file.Func(fmt.Sprint("execute", bits), fmt.Sprintf("func(code [][5]int32, rows []float%d, keys []int32)", bits),
				"runs the instructions on every lane of the rows.",
				func(k *vec.Kernel) { describeMachine(k, map[int]vec.Float{32: k.F32, 64: k.F64}[bits]) })
		}
		file.Func("match", "func(found [][2]int32, keys []int32, stride, babies, giants int)",
			"compares each lane's baby keys with its giant keys; see matchPlain.\nThe stride and the capacity of found are multiples of four vectors.", describeMatch)
		file.Func("lookUp", "func(out []int32, zeros []uint16, digits, weights, logs, traces, next []int16, lines int, p int32, reciprocal float32)",
			"reads the traces of many curves from one prime's table; see lookUpPlain.", describeLookUp)
		file.Func("advance", "func(digits []int16, steps []int32, vectors int, p int32)",
			"steps a polynomial along t by finite differences; see advancePlain.", describeAdvance)
		file.Func("spread", "func(rows [][]int32, from, count int, tile []int32, stride int)",
			"sets rows[i][from+j] to tile[j*stride+i] for j below count.\nBoth len(rows) and count are whole numbers of vectors.", describeSpread)
	})
}

// The machine's layout and opcodes, as pointcount/machine.go declares them.
const (
	machineVectors = 8
	machineRowUnit = 64
)

// machine emits the cases of the interpreter for one instruction.
type machine struct {
	k             *vec.Kernel
	f             vec.Float
	p, reciprocal [machineVectors]vec.Op
	rounder       vec.Vec // adding it and taking it away rounds to an integer
	dst, a, b, c  vec.Reg
}

func describeMachine(k *vec.Kernel, f vec.Float) {
	code, rows, keys := k.Base("code"), k.Base("rows"), k.Base("keys")
	m := &machine{k: k, f: f}
	m.rounder = f.Load(f.Const(1.5 * m.firstIntegral()))
	for v := range machineVectors {
		m.p[v], m.reciprocal[v] = m.at(rows, v), m.at(rows, machineVectors+v)
		if k.Registers > 2*machineVectors {
			m.reciprocal[v] = f.Load(m.reciprocal[v])
		}
	}
	field := func(i int) vec.Mem { return k.I32.At(code, i) }
	address := func(base vec.Reg, i, rowBytes int) vec.Reg {
		r := k.GP64()
		k.MOVLQSX(field(i), r)
		k.LEAQ(vec.Mem{Base: base, Index: r, Scale: uint8(rowBytes / machineRowUnit)}, r)
		return r
	}
	k.Repeat(k.Len("code"), func() {
		row := func(i int) vec.Reg { return address(rows, i, machineVectors*k.Bytes) }
		m.dst, m.a, m.b, m.c = row(1), row(2), row(3), row(4)
		var cases []func()
		for _, split := range []bool{false, true} {
			for _, form := range []productForm{{1, 0}, {1, 1}, {1, -1}, {-1, 1}} {
				cases = append(cases, func() { m.product(form, split) })
			}
		}
		cases = append(cases,
			func() { m.linear(field(3)) },
			func() { m.each(func(v int) vec.Vec { return f.Add(m.at(m.a, v), m.at(m.b, v)) }) },
			func() { m.choose(f.Greater) },
			func() { m.choose(f.Equal) },
			m.shift,
			func() { m.key(address(keys, 1, machineVectors*f.Lanes*4)) })
		opcode, next := k.GP64(), k.NewLabel("next")
		k.MOVLQSX(field(0), opcode)
		branchOn(k, opcode, 0, cases, next)
		k.Place(next)
		k.Advance(code, 5*4)
	})
}

// branchOn runs cases[value-first], found by binary search, and jumps to next.
func branchOn(k *vec.Kernel, value vec.Reg, first int, cases []func(), next operand.LabelRef) {
	if len(cases) == 1 {
		cases[0]()
		k.JMP(next)
		return
	}
	half, upper := len(cases)/2, k.NewLabel("opcode")
	k.CMPQ(value, operand.I8(first+half))
	k.JGE(upper)
	branchOn(k, value, first, cases[:half], next)
	k.Place(upper)
	branchOn(k, value, first+half, cases[half:], next)
}

// firstIntegral returns the power of two from which floats are one apart.
func (m *machine) firstIntegral() float64 { return map[int]float64{4: 1 << 23, 8: 1 << 52}[m.f.Size] }

func (m *machine) at(row vec.Reg, vector int) vec.Mem { return m.f.At(row, vector*m.f.Lanes) }

func (m *machine) each(value func(vector int) vec.Vec) {
	for v := range machineVectors {
		m.f.Store(m.at(m.dst, v), value(v))
	}
}

// reduced stores high minus the nearest multiple of p, plus low unless that is nil.
// Four vectors advance together, since each step waits on the one before.
func (m *machine) reduced(parts func(vector int) (high, low vec.Vec)) {
	const together = 4
	f := m.f
	for first := 0; first < machineVectors; first += together {
		var high, low, quotient [together]vec.Vec
		for _, step := range []func(i, v int){
			func(i, v int) { high[i], low[i] = parts(v) },
			func(i, v int) { quotient[i] = f.MulAdd(high[i], m.reciprocal[v], m.rounder) },
			func(i, v int) { quotient[i] = f.Sub(quotient[i], m.rounder) },
			func(i, v int) { f.SubMul(high[i], quotient[i], m.p[v]) },
			func(i, v int) {
				if low[i] != nil {
					f.Accumulate(high[i], low[i])
				}
				f.Store(m.at(m.dst, v), high[i])
			},
		} {
			for i := range together {
				step(i, first+i)
			}
		}
	}
}

// productForm gives the signs of the terms in ±a*b ± c.
type productForm struct{ ab, c int }

func (m *machine) product(form productForm, split bool) {
	f := m.f
	m.reduced(func(v int) (high, low vec.Vec) {
		a, b, c := f.Load(m.at(m.a, v)), vec.Op(m.at(m.b, v)), vec.Op(m.at(m.c, v))
		if split || form.c != 0 {
			b = f.Load(b)
		}
		if split && form.c != 0 {
			c = f.Load(c)
		}
		switch {
		case form.c == 0:
			high = f.Mul(a, b)
		case form.c < 0:
			high = f.MulSub(a, b, c)
		case form.ab < 0:
			high = f.NegMulAdd(a, b, c)
		default:
			high = f.MulAdd(a, b, c)
		}
		// What rounding lost from high is small, so each of these steps is exact.
		switch {
		case !split:
			return high, nil
		case form.c == 0:
			return high, f.MulSub(a, b, high)
		case form.c < 0:
			return high, f.Sub(f.MulSub(a, b, high), c)
		case form.ab < 0:
			return high, f.Sub(c, f.MulAdd(a, b, high))
		}
		return high, f.Add(f.MulSub(a, b, high), c)
	})
}

func (m *machine) linear(immediate vec.Mem) {
	f := m.f
	factor := f.FromInt32(m.k.I32.Broadcast(immediate))
	m.reduced(func(v int) (_, _ vec.Vec) { return f.MulAdd(f.Load(m.at(m.a, v)), factor, m.at(m.c, v)), nil })
}

// choose takes b where holds(0, a), and c elsewhere.
func (m *machine) choose(holds func(a, b vec.Op) vec.Mask) {
	zero := m.f.Zero()
	m.each(func(v int) vec.Vec { return m.f.Select(holds(zero, m.at(m.a, v)), m.at(m.b, v), m.at(m.c, v)) })
}

func (m *machine) shift() {
	f := m.f
	sign, half := f.Load(f.SignBit()), f.Load(f.Const(0.5))
	m.each(func(v int) vec.Vec {
		a := f.Load(m.at(m.a, v))
		return f.Sub(f.Add(a, a), f.Or(f.And(a, sign), half))
	})
}

func (m *machine) key(dst vec.Reg) {
	f, words := m.f, m.k.I32
	zero, integral := f.Zero(), f.Load(f.Const(m.firstIntegral()))
	inLowBits := func(v int) vec.Vec {
		a := f.Load(m.at(m.a, v))
		return f.Add(f.Add(a, f.Keep(f.Less(a, zero), m.p[v])), integral)
	}
	for v := 0; v < machineVectors; v += f.Size / 4 {
		key := inLowBits(v)
		if f.Size == 8 {
			key, _ = words.Unzip(key, inLowBits(v+1))
		} else {
			key = words.Sub(key, integral)
		}
		words.Store(words.At(dst, v*f.Lanes), key)
	}
}

func describeMatch(k *vec.Kernel) {
	const together, oneHit = 4, 1 << 16
	n := k.I32
	found, keys, stride := k.Base("found"), k.Base("keys"), k.Arg("stride")
	k.SHLQ(operand.U8(2), stride)
	at := func(row vec.Reg, v int) vec.Mem { return n.At(row, v*n.Lanes) }
	scratch := func() (slots [together]vec.Mem) {
		for v := range slots {
			slots[v] = k.AllocLocal(k.Bytes)
		}
		return slots
	}
	giantHits, wanted := scratch(), scratch()
	// overRows calls body with each row's address and the tally that a hit there adds.
	overRows := func(row vec.Reg, count string, body func(tally vec.Vec)) {
		tally := n.Load(n.Const(oneHit))
		k.Repeat(k.Arg(count), func() {
			body(tally)
			n.Accumulate(tally, n.Const(1))
			k.Advance(row, stride)
		})
	}
	k.For(k.Len("found"), together*n.Lanes, func(vec.Reg) {
		for v := range together {
			n.Store(giantHits[v], n.Zero())
		}
		giant := k.Arg("babies")
		k.IMULQ(stride, giant)
		k.Advance(giant, keys)
		overRows(giant, "giants", func(tally vec.Vec) {
			var key, nearest [together]vec.Vec
			for v := range together {
				key[v], nearest[v] = n.Load(at(giant, v)), n.Load(n.Const(1))
			}
			baby := k.Scalar(keys)
			k.Repeat(k.Arg("babies"), func() {
				for v := range together {
					n.Set(nearest[v], n.MinUnsigned(nearest[v], n.Xor(key[v], at(baby, v))))
				}
				k.Advance(baby, stride)
			})
			for v := range together {
				hit := n.Equal(nearest[v], n.Zero())
				n.Store(giantHits[v], n.Add(n.Keep(hit, tally), giantHits[v]))
				n.Store(wanted[v], n.Select(hit, key[v], wanted[v]))
			}
		})
		var key, babyHits [together]vec.Vec
		for v := range together {
			key[v], babyHits[v] = n.Load(wanted[v]), n.Zero()
		}
		baby := k.Scalar(keys)
		overRows(baby, "babies", func(tally vec.Vec) {
			for v := range together {
				n.Accumulate(babyHits[v], n.Keep(n.Equal(key[v], at(baby, v)), tally))
			}
		})
		for v := range together {
			low, high := n.Zip(babyHits[v], giantHits[v])
			n.Store(at(found, 2*v), low)
			n.Store(at(found, 2*v+1), high)
		}
		k.Advance(found, 2*together*k.Bytes)
		k.Advance(keys, together*k.Bytes)
	})
}

func describeLookUp(k *vec.Kernel) {
	const wordsPerGroup = 3
	n, f := k.I32, k.F32
	out, zeros, digits, logs, traces := k.Base("out"), k.Base("zeros"), k.Base("digits"), k.Base("logs"), k.Base("traces")
	p, reciprocal := n.Arg("p"), f.Arg("reciprocal")
	order := n.Sub(p, n.Const(1))
	halfOrder, twiceOrder, fourOrders := n.ShiftRight(order, 1), n.ShiftLeft(order, 1), n.ShiftLeft(order, 2)
	minusOneIsNonsquare := n.ShiftLeft(halfOrder, 31)
	firstWeight, endOfWeights := k.Base("weights"), k.Len("weights")
	k.LEAQ(k.I16.At(firstWeight, endOfWeights), endOfWeights)
	next := k.Base("next")

	k.For(k.Len("out"), n.Lanes, func(i vec.Reg) {
		k.Repeat(k.Arg("lines"), func() {
			k.PREFETCHT1(vec.Mem{Base: next})
			k.Advance(next, 64)
		})
		c4, c6 := n.Zero(), n.Zero()
		weight, group := k.Scalar(firstWeight), k.NewLabel("group")
		k.Place(group)
		for word := range wordsPerGroup {
			w := n.Broadcast(n.At(weight, word))
			n.Accumulate(c4, k.I16.MulPairs(w, n.At(digits, 2*word*n.Lanes)))
			n.Accumulate(c6, k.I16.MulPairs(w, n.At(digits, (2*word+1)*n.Lanes)))
		}
		for _, sum := range []vec.Vec{c4, c6} {
			n.Set(sum, n.Sub(sum, n.Mul(f.ToInt32(f.Mul(f.FromInt32(sum), reciprocal)), p)))
		}
		k.Advance(digits, 2*wordsPerGroup*k.Bytes)
		k.Advance(weight, 4*wordsPerGroup)
		k.CMPQ(weight, endOfWeights)
		k.JCS(group)

		size4, size6 := n.Abs(c4), n.Abs(c6)
		k.MOVW(n.Bits(n.Equal(n.Min(size4, size6), n.Zero())).As16(), k.I16.At(zeros, 0))
		k.Advance(zeros, 2)

		log := func(size vec.Vec) vec.Vec { return n.And(n.GatherScaled(logs, size, 2), n.Const(0xffff)) }
		log4, log6 := log(size4), log(size6)
		difference := n.Sub(log4, log6)
		index := n.Add(n.Add(difference, difference), n.Add(log4, twiceOrder))
		index = n.Add(index, n.And(n.ShiftRightSigned(c4, 31), halfOrder))
		for _, multiple := range []vec.Vec{fourOrders, twiceOrder, order} {
			index = n.MinUnsigned(index, n.Sub(index, multiple))
		}
		trace := n.ShiftRightSigned(n.ShiftLeft(n.GatherScaled(traces, index, 2), 16), 16)
		flip := n.ShiftRightSigned(n.Xor(n.ShiftLeft(log6, 31), n.And(c6, minusOneIsNonsquare)), 31)
		n.Store(n.At(out, i), n.Sub(n.Xor(trace, flip), flip))
	})
}

func describeAdvance(k *vec.Kernel) {
	const vectorsOfDigits = 6
	n := k.I32
	digits, steps, p := k.Base("digits"), k.Base("steps"), n.Arg("p")
	half, last := n.ShiftRight(p, 1), k.Len("steps")
	k.Advance(last, -n.Lanes)
	k.Repeat(k.Arg("vectors"), func() {
		value := n.Load(n.At(steps, 0))
		n.Store(n.At(digits, 0), n.Sub(value, half))
		k.For(last, n.Lanes, func(i vec.Reg) {
			next := n.Load(n.At(steps, i).Offset(k.Bytes))
			sum := n.Add(value, next)
			n.Store(n.At(steps, i), n.MinUnsigned(sum, n.Sub(sum, p)))
			n.Set(value, next)
		})
		k.Advance(digits, vectorsOfDigits*k.Bytes)
	})
}

func describeSpread(k *vec.Kernel) {
	const sliceBytes = 24
	n := k.I32
	rows, tile, stride := k.Base("rows"), k.Base("tile"), k.Arg("stride")
	k.SHLQ(operand.U8(2), stride)
	k.For(k.Len("rows"), n.Lanes, func(vec.Reg) {
		source, at := k.Scalar(tile), k.Arg("from")
		k.For(k.Arg("count"), n.Lanes, func(vec.Reg) {
			square := make([]vec.Vec, n.Lanes)
			for j := range square {
				square[j] = n.Load(n.At(source, 0))
				k.Advance(source, stride)
			}
			for i, v := range n.Transpose(square) {
				n.Store(n.At(k.Scalar(vec.Mem{Base: rows, Disp: i * sliceBytes}), at), v)
			}
			k.Advance(at, n.Lanes)
		})
		k.Advance(rows, n.Lanes*sliceBytes)
		k.Advance(tile, k.Bytes)
	})
}
