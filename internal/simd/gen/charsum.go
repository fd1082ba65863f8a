package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/rootnum/rootnum/internal/simd/gen/vec"
)

func init() {
	register("walk", "arith/internal/charsum", func(file *vec.File) {
		for _, bits := range []int{16, 32} {
			file.Func(fmt.Sprint("sum", bits), fmt.Sprintf("func(values []uint%d, entries []byte, steps int) int", bits),
				"adds up the entries at the values of a sextic modulo len(entries), for steps vectors.\n"+
					"values holds the first seven vectors and room for one more. It ends up starting with\n"+
					"the next vector due.",
				func(k *vec.Kernel) { sumCharacter(k, bits) })
		}
		file.Func("stride", "func(dst, src, picker []byte, m int, flip byte)",
			"sets dst[i] = src[m*i] ^ flip, sixteen at a time, with the picker for m.\n"+
				"It may read 32 bytes past the last that it needs.",
			strideBytes)
		file.Func("mirror", "func(dst, src []byte, flip byte)",
			"sets dst[len(dst)-1-i] = src[i] ^ flip, 32 at a time.", mirrorBytes)
	})
}

// sumCharacter follows the polynomial by finite differences. The look-ups are scalar
// because gathers are no faster. They alone set the pace.
func sumCharacter(k *vec.Kernel, bits int) {
	const degree = 6
	n, load := k.I16, k.MOVWLZX
	if bits == 32 {
		n, load = k.I32, k.MOVL
	}
	values, entries, p := k.Base("values"), k.Base("entries"), n.Broadcast(k.Len("entries"))
	var d [degree + 1]vec.Vec
	for i := range d {
		d[i] = n.Load(n.At(values, i*n.Lanes))
	}
	// Backward differences at the last vector: d[degree] is the value itself.
	for order := range degree {
		for i := range degree - order {
			difference := n.Sub(d[i+1], d[i])
			d[i] = n.MinUnsigned(difference, n.Add(difference, p))
		}
	}
	// values becomes a ring, so that a vector is read well after it was stored.
	ring := (degree + 2) * k.Bytes
	due, slot, total := k.Scalar(0), k.Scalar(ring-k.Bytes), k.Scalar(0)
	oldest := vec.Mem{Base: values, Index: due, Scale: 1}
	k.Repeat(k.Arg("steps"), func() {
		for i := range degree {
			sum := n.Add(d[i], d[i+1])
			n.Set(d[i+1], n.MinUnsigned(sum, n.Sub(sum, p)))
		}
		part := k.GP64()
		for lane := range n.Lanes {
			value := k.GP64()
			load(oldest.Offset(lane*n.Size), value.As32())
			if entry := (vec.Mem{Base: entries, Index: value, Scale: 1}); lane == 0 {
				k.MOVBLZX(entry, part.As32())
			} else {
				k.ADDB(entry, part.As8())
			}
		}
		k.Advance(total, part)
		n.Store(vec.Mem{Base: values, Index: slot, Scale: 1}, d[degree])
		k.MOVQ(due, slot)
		k.Advance(due, k.Bytes)
		k.ANDQ(operand.I32(ring-1), due)
	})
	n.Store(n.At(values, 0), oldest)
	k.Store(total, k.ReturnIndex(0))
}

// The kernels that copy bytes use 256 bits at both widths: their stretches are short.

func broadcastByte(k *vec.Kernel, name string) vec.Vec {
	v := k.YMM()
	k.VMOVQ(k.Arg(name), v.AsX())
	k.VPBROADCASTB(v.AsX(), v)
	return v
}

func strideBytes(k *vec.Kernel) {
	const group = 16
	dst, src, picker, pickerLength := k.Base("dst"), k.Base("src"), k.Base("picker"), k.Len("picker")
	span, flip := k.Arg("m"), broadcastByte(k, "flip")
	k.SHLQ(operand.U8(4), span)
	k.For(k.Len("dst"), group, func(i vec.Reg) {
		picked, block := k.YMM(), k.YMM()
		k.VMOVDQA(flip.AsX(), picked.AsX())
		k.For(pickerLength, 2*group, func(j vec.Reg) {
			k.VMOVDQU(vec.Mem{Base: src, Index: j, Scale: 1}, block)
			k.VPSHUFB(vec.Mem{Base: picker, Index: j, Scale: 1}, block, block)
			k.VPXOR(block, picked, picked)
		})
		k.VEXTRACTI128(operand.U8(1), picked, block.AsX())
		k.VPXOR(block.AsX(), picked.AsX(), block.AsX())
		k.VMOVDQU(block.AsX(), vec.Mem{Base: dst, Index: i, Scale: 1})
		k.Advance(src, span)
	})
}

func mirrorBytes(k *vec.Kernel) {
	const group = 32
	dst, src, length, flip := k.Base("dst"), k.Base("src"), k.Len("dst"), broadcastByte(k, "flip")
	// This reverses each half of a register, whose halves then change places.
	backwards := k.I64.Table(func(lane int) int64 { return [2]int64{0x08090a0b0c0d0e0f, 0x0001020304050607}[lane%2] })
	k.Advance(dst, length)
	k.For(length, group, func(i vec.Reg) {
		v := k.YMM()
		k.VPXOR(vec.Mem{Base: src, Index: i, Scale: 1}, flip, v)
		k.VPSHUFB(backwards, v, v)
		k.VPERMQ(operand.U8(0b01_00_11_10), v, v)
		k.Advance(dst, -group)
		k.VMOVDQU(v, vec.Mem{Base: dst})
	})
}
