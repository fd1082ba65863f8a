package main

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/rootnum/rootnum/internal/simd/gen/vec"
)

func init() {
	register("sieve", "arith/family/sieve", func(file *vec.File) {
		file.Func("addTables", "func(evens, odds []uint16, tables []uint8, cursors [][3]int, weight uint16)",
			"adds a group of periodic tables along a line; see addTablesPlain.", describeAddTables)
		file.Func("permute", "func(out, table []uint8, starts []int32, step, p int32)",
			"sets out[i] to table[i*step mod p]; see permutePlain.", describePermute)
		file.Func("markAtLeast", "func(marks []uint32, sums []uint16, bar uint16)",
			"sets the bit of each sum that is bar or more.", describeMarkAtLeast)
	})
}

// sieveTile is the number of sites whose sums are held in registers, as sieve/dense.go declares it.
const sieveTile = 192

// describeAddTables reads each pair of bytes as a word, low + 256 high. Four entries add
// with no carry out of their byte. The total of the words, less 256 times the total of the
// high bytes, is then that of the low ones.
func describeAddTables(k *vec.Kernel) {
	n := k.I16
	evens, odds, tables, weight := k.Base("evens"), k.Base("odds"), k.Base("tables"), n.Arg("weight")
	k.For(k.Len("evens"), sieveTile/2, func(i vec.Reg) {
		var words, highs []vec.Vec
		for range sieveTile / k.Bytes {
			words, highs = append(words, n.Zero()), append(highs, n.Zero())
		}
		cursor := k.Base("cursors")
		quads := k.Len("cursors")
		k.SHRQ(operand.U8(2), quads)
		k.Repeat(quads, func() {
			var places [4]vec.Reg
			for c := range places {
				field := func(j int) vec.Mem { return k.I64.At(cursor, 3*c+j) }
				places[c] = k.Scalar(field(0))
				next := k.GP64()
				k.LEAQ(vec.Mem{Base: places[c], Disp: sieveTile}, next)
				wrapped := k.Scalar(next)
				k.SUBQ(field(2), wrapped)
				k.CMPQ(next, field(1))
				k.CMOVQGE(wrapped, next)
				k.MOVQ(next, field(0))
				k.Advance(places[c], tables)
			}
			for v := range words {
				pairs := n.Load(n.At(places[0], v*n.Lanes))
				for _, place := range places[1:] {
					n.Accumulate(pairs, n.At(place, v*n.Lanes))
				}
				n.Accumulate(words[v], pairs)
				n.Accumulate(highs[v], n.ShiftRight(pairs, 8))
			}
			k.Advance(cursor, len(places)*3*8)
		})
		for v := range words {
			add := func(sums vec.Reg, terms vec.Vec) {
				at := n.At(sums, i).Offset(v * k.Bytes)
				n.Store(at, n.Add(n.Mul(terms, weight), at))
			}
			add(evens, n.Sub(words[v], n.ShiftLeft(highs[v], 8)))
			add(odds, highs[v])
		}
	})
}

// describePermute gathers four times for each vector, one byte of every 32-bit lane at a time.
func describePermute(k *vec.Kernel) {
	n := k.I32
	out, table, starts := k.Base("out"), k.Base("table"), k.Base("starts")
	step, p, lowByte := n.Arg("step"), n.Arg("p"), n.Load(n.Const(0xff))
	first, stride := n.Load(n.At(starts, 0)), n.Broadcast(n.At(starts, n.Lanes))
	plus := func(a, b vec.Vec) vec.Vec {
		sum := n.Add(a, b)
		return n.MinUnsigned(sum, n.Sub(sum, p))
	}
	k.For(k.Len("out"), k.Bytes, func(i vec.Reg) {
		entry := func(index vec.Vec) vec.Vec { return n.And(n.GatherScaled(table, index, 1), lowByte) }
		index, packed := first, entry(first)
		for shift := 8; shift < 32; shift += 8 {
			index = plus(index, step)
			packed = n.Or(packed, n.ShiftLeft(entry(index), shift))
		}
		n.Store(vec.Mem{Base: out, Index: i, Scale: 1}, packed)
		n.Set(first, plus(first, stride))
	})
}

func describeMarkAtLeast(k *vec.Kernel) {
	n := k.I16
	marks, sums, bar := k.Base("marks"), k.Base("sums"), n.Arg("bar")
	k.For(k.Len("marks"), 1, func(i vec.Reg) {
		word := k.Scalar(0)
		for lane := 0; lane < 32; lane += n.Lanes {
			bits := n.Bits(n.Equal(n.MinUnsigned(bar, n.At(sums, lane)), bar))
			k.SHLQ(operand.U8(lane), bits)
			k.ORQ(bits, word)
		}
		k.MOVL(word.As32(), k.I32.At(marks, i))
		k.Advance(sums, 2*32)
	})
}
