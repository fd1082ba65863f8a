package modular

import (
	"context"
	"math/big"
	"math/bits"
	"sync"

	"github.com/rootnum/rootnum/arith/internal/word"
	"github.com/rootnum/rootnum/internal/simd"
)

const (
	// R exceeds the modulus by these many bits, which is what lets sums go unreduced.
	scalarSlack = 4
	vectorSlack = 5

	// Vector limbs leave room in 64 bits to add up a whole column of products.
	vectorLimbBits = 28
	// The generated kernel has a branch for each of these lengths.
	minVectorLimbs, maxVectorLimbs = 2, 11
)

// A Machine holds registers modulo an odd n. It is for one goroutine.
type Machine struct {
	n                      *big.Int
	limbs, limbBits, lanes int
	inverse                uint64 // -1/n mod 2^64
	// Limb j of register r in lane l is at (r limbs + j) lanes + l. The two
	// constants are laid out like registers.
	memory  []uint64
	modulus []uint64
	offset  []uint64 // the multiple of n that keeps a difference positive
}

// Words returns the number of 64-bit words in a residue mod n.
func Words(n *big.Int) int { return (n.BitLen() + scalarSlack + 63) / 64 }

// New returns a machine with one lane, with its registers yet to be loaded.
func New(n *big.Int, registers int) *Machine {
	m := newMachine(n, registers, Words(n), 64, 1)
	var carry uint64
	for j, limb := range m.modulus {
		m.offset[j], carry = bits.Add64(limb, limb, carry)
	}
	return m
}

// NewWide returns a machine with as many lanes as are worth running for n. Its
// lanes compute what a machine with one lane would, up to a power of two.
func NewWide(n *big.Int, registers int) *Machine {
	limbs, level := (n.BitLen()+vectorSlack+vectorLimbBits-1)/vectorLimbBits, simd.Active()
	if level == simd.Plain || limbs < minVectorLimbs || limbs > maxVectorLimbs {
		return New(n, registers)
	}
	m := newMachine(n, registers, limbs, vectorLimbBits, level.Lanes64())
	// Limbs do not borrow from each other, so each limb of the offset must cover the
	// same limb of any product. A multiple of n past 2n + floor, where floor has every
	// limb but the top one full, is written as floor plus the rest.
	floor := new(big.Int).Lsh(big.NewInt(1), uint(vectorLimbBits*(limbs-1)))
	floor.Sub(floor, big.NewInt(1))
	rest := new(big.Int).Mul(n, big.NewInt(3))
	m.spread(m.offset, rest.Sub(rest, floor.Rem(floor, n)))
	for i := range (limbs - 1) * m.lanes {
		m.offset[i] += 1<<vectorLimbBits - 1
	}
	return m
}

// Clearing fresh memory would take as long as a short program does.
var idle sync.Pool

// Release lets a later machine use this one's memory.
func (m *Machine) Release() { idle.Put(m) }

func newMachine(n *big.Int, registers, limbs, limbBits, lanes int) *Machine {
	size := limbs * lanes
	m, _ := idle.Get().(*Machine)
	if m == nil || cap(m.memory) < (registers+2)*size {
		m = &Machine{memory: simd.Aligned[uint64]((registers + 2) * size)}
	}
	memory, constants := m.memory[:registers*size], m.memory[registers*size:(registers+2)*size]
	*m = Machine{n: n, limbs: limbs, limbBits: limbBits, lanes: lanes, memory: memory, modulus: constants[:size], offset: constants[size:]}
	m.spread(m.modulus, n)
	m.inverse = -word.Inverse(m.modulus[0])
	return m
}

// Lanes returns the number of computations that one run carries out.
func (m *Machine) Lanes() int { return m.lanes }

func (m *Machine) register(r int) []uint64 {
	size := m.limbs * m.lanes
	return m.memory[r*size:][:size]
}

// spread writes x to every lane of a register.
func (m *Machine) spread(register []uint64, x *big.Int) {
	words := x.Bits()
	for j := range m.limbs {
		var limb uint64
		for got, at := 0, j*m.limbBits; got < m.limbBits && at/bits.UintSize < len(words); {
			limb |= uint64(words[at/bits.UintSize]>>(at%bits.UintSize)) << got
			taken := bits.UintSize - at%bits.UintSize
			got, at = got+taken, at+taken
		}
		for lane := range m.lanes {
			register[j*m.lanes+lane] = limb & m.limbMask()
		}
	}
}

func (m *Machine) limbMask() uint64 { return ^uint64(0) >> (64 - m.limbBits) }

// Load sets r to x R mod n, so that it stands for x.
func (m *Machine) Load(r Register, x *big.Int) {
	scaled := new(big.Int).Lsh(x, uint(m.limbs*m.limbBits))
	m.spread(m.register(int(r)), scaled.Mod(scaled, m.n))
}

// LoadRaw sets one lane of r to x, which must be below 2n and 2^56, so that it stands for x / R.
func (m *Machine) LoadRaw(r Register, lane int, x uint64) {
	register := m.register(int(r))
	for j := range m.limbs {
		register[j*m.lanes+lane] = x & m.limbMask()
		x >>= m.limbBits
	}
}

// ReadRaw returns the content of one lane of a register that holds a product: R
// times what it stands for, and not reduced.
func (m *Machine) ReadRaw(r Register, lane int) *big.Int {
	register := m.register(int(r))
	words := make([]big.Word, (m.limbs*m.limbBits+bits.UintSize-1)/bits.UintSize)
	for j := range m.limbs {
		for limb, at := register[j*m.lanes+lane], j*m.limbBits; limb != 0; {
			words[at/bits.UintSize] |= big.Word(limb) << (at % bits.UintSize)
			taken := bits.UintSize - at%bits.UintSize
			limb, at = limb>>taken, at+taken
		}
	}
	return new(big.Int).SetBits(words)
}

// Run carries out the program in every lane, unless ctx ends first.
func (m *Machine) Run(ctx context.Context, program []Instruction) error {
	// Under a millisecond of work, as assembly cannot be preempted.
	stride := 1 + 1<<18/(m.limbs*m.limbs)
	for len(program) > 0 {
		if err := ctx.Err(); err != nil {
			return err
		}
		part := program[:min(stride, len(program))]
		program = program[len(part):]
		switch {
		case m.lanes > 1:
			runLanes(m.memory, m.modulus, m.offset, part, m.inverse, m.limbs)
		case m.limbs == 1:
			m.run1(part)
		case m.limbs == 2:
			m.run2(part)
		case m.limbs == 3:
			m.run3(part)
		default:
			m.runAny(part)
		}
	}
	return nil
}
