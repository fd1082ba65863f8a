package vec

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// lanes has the operations that depend only on the size of an element.
type lanes struct {
	k     *Kernel
	Size  int // bytes in an element
	Lanes int // elements in a vector
}

// sized returns the instruction for 16-, 32- or 64-bit elements.
func (l lanes) sized(w, d, q any) any { return map[int]any{2: w, 4: d, 8: q}[l.Size] }

// At returns the address of element index of the array at base. The index is an
// int or a register.
func (l lanes) At(base Reg, index any) Mem {
	if n, ok := index.(int); ok {
		return Mem{Base: base, Disp: n * l.Size}
	}
	return Mem{Base: base, Index: index.(reg.Register), Scale: uint8(l.Size)}
}

// Load copies a vector from memory, aligned or not, or from another register.
func (l lanes) Load(src Op) Vec { return l.k.clone(src) }

// Store writes a vector to memory, aligned or not.
func (l lanes) Store(dst Mem, v Op) { l.k.VMOVUPS(l.k.register(v), dst) }

// Set overwrites the register dst.
func (l lanes) Set(dst Vec, src Op) { l.k.VMOVUPS(src, dst) }

// Zero returns a vector of zero bits.
func (l lanes) Zero() Vec {
	v := l.k.Vector()
	l.k.VXORPS(v, v, v)
	return v
}

// Broadcast fills a vector with one element, from memory or a scalar register.
func (l lanes) Broadcast(src Op) Vec {
	k := l.k
	if r, ok := src.(Reg); ok {
		v := k.Vector()
		k.VMOVQ(r, v.AsX())
		src = v.AsX()
	}
	return k.emit(l.sized(k.VPBROADCASTW, k.VBROADCASTSS, k.VBROADCASTSD), src)
}

// Arg fills a vector with the named parameter, which has the size of an element.
func (l lanes) Arg(name string) Vec { return l.Broadcast(l.k.address(l.k.Param(name))) }

// StoreFirst writes lane 0 alone.
func (l lanes) StoreFirst(dst Mem, v Vec) {
	call(l.sized(nil, l.k.VMOVSS, l.k.VMOVSD), v.AsX(), dst)
}

// Return makes lane 0 the function's result number index.
func (l lanes) Return(index int, v Vec) { l.StoreFirst(l.k.address(l.k.ReturnIndex(index)), v) }

// pattern returns a constant vector with the given bits in each lane.
func (l lanes) pattern(bits func(lane int) uint64) Mem {
	words := make([]uint64, l.k.Bytes/8)
	for i := range l.Lanes {
		at := i * l.Size
		words[at/8] |= bits(i) & (1<<(8*l.Size) - 1) << (8 * (at % 8))
	}
	return l.k.file.constant(words)
}

// ConstBits returns memory that holds the given bits in every lane.
func (l lanes) ConstBits(bits uint64) Mem { return l.pattern(func(int) uint64 { return bits }) }

// And returns a & b.
func (l lanes) And(a, b Op) Vec { return l.k.commutative(l.k.VANDPS, a, b) }

// Intersect does bits &= a.
func (l lanes) Intersect(bits Vec, a Op) { l.k.VANDPS(a, bits, bits) }

// Or returns a | b.
func (l lanes) Or(a, b Op) Vec { return l.k.commutative(l.k.VORPS, a, b) }

// Xor returns a ^ b.
func (l lanes) Xor(a, b Op) Vec { return l.k.commutative(l.k.VXORPS, a, b) }

// GatherScaled reads each lane, of 32 or 64 bits, from base + index*scale. The indices
// are signed and as wide as the lanes, and the scale is 1, 2, 4 or 8 bytes.
func (l lanes) GatherScaled(base Reg, index Op, scale int) Vec {
	k := l.k
	from := Mem{Base: base, Index: k.register(index), Scale: uint8(scale)}
	gather, v, all := l.sized(nil, k.VPGATHERDD, k.VPGATHERQQ), l.Zero(), l.True()
	if k.wide {
		call(gather, from, all.r, v)
	} else {
		call(gather, all.r, from, v)
	}
	return v
}

// Reduce combines all the lanes of v with op, such as Add or Max, and returns the
// result in every lane. The order of combination depends on the width.
func (l lanes) Reduce(v Vec, op func(a, b Op) Vec) Vec {
	for distance := l.Lanes / 2; distance > 0; distance /= 2 {
		v = op(v, l.Swap(v, distance))
	}
	return v
}

func imm(n int) Op { return operand.U8(n) }
