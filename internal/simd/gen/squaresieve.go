package main

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/rootnum/rootnum/internal/simd/gen/vec"
)

func init() {
	register("squaresieve", "arith/internal/squaresieve", func(file *vec.File) {
		const signature = "func(marks, words []uint64, arena []byte, patterns []uint32, phases []uint8) int"
		file.Func("andWide", signature, "is andBlocks for blocks of 256 bytes.", func(k *vec.Kernel) { andBlocks(k, 256) })
		file.Func("andNarrow", signature, "is andBlocks for blocks of 64 bytes.", func(k *vec.Kernel) { andBlocks(k, 64) })
	})
}

// andBlocks keeps a block in registers while every pattern is ANDed into it.
func andBlocks(k *vec.Kernel, blockBytes int) {
	n, marks, words, arena := k.I64, k.Base("marks"), k.Base("words"), k.Base("arena")
	patterns, count, phases, end := k.Base("patterns"), k.Len("patterns"), k.Base("phases"), k.Len("phases")
	k.Advance(end, phases)
	hits, number, zero := k.Scalar(0), k.Scalar(0), n.Zero()
	loop, done := k.NewLabel("block"), k.NewLabel("done")
	k.Place(loop)
	k.CMPQ(phases, end)
	k.JCC(done)

	block := make([]vec.Vec, blockBytes/k.Bytes)
	for v := range block {
		block[v] = n.Load(n.Const(-1))
	}
	k.For(count, 1, func(j vec.Reg) {
		window, phase := k.GP64(), k.GP64()
		k.MOVL(k.I32.At(patterns, j), window.As32())
		k.MOVBQZX(vec.Mem{Base: phases, Index: j, Scale: 1}, phase)
		k.Advance(window, phase)
		k.Advance(window, arena)
		for v, bits := range block {
			n.Intersect(bits, n.At(window, v*n.Lanes))
		}
	})

	union := block[0]
	for _, bits := range block[1:] {
		union = n.Or(union, bits)
	}
	nonzeroLanes := func(v vec.Vec) vec.Reg {
		lanes := n.Bits(n.Equal(v, zero))
		k.XORQ(operand.U32(1<<n.Lanes-1), lanes)
		return lanes
	}
	k.If(nonzeroLanes(union), func() {
		mark := k.Scalar(number)
		k.SHLQ(operand.U8(32), mark)
		for v, bits := range block {
			n.Store(n.At(words, v*n.Lanes), bits)
			lanes := nonzeroLanes(bits)
			k.SHLQ(operand.U8(v*n.Lanes), lanes)
			k.ORQ(lanes, mark)
		}
		k.MOVQ(mark, n.At(marks, hits))
		k.Advance(hits, 1)
		k.Advance(words, blockBytes)
	})
	k.Advance(number, 1)
	k.Advance(phases, count)
	k.JMP(loop)
	k.Place(done)
	k.Store(hits, k.ReturnIndex(0))
}
