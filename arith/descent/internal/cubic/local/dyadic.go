package local

import (
	"math/big"

	"github.com/rootnum/rootnum/arith/descent/internal/cubic/field"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/qp"
)

// A residue is an element of the maximal order modulo 2^63. Each halving loses a bit, and
// three must be left, as a unit that is 1 modulo 8 is a square.
type residue [3]uint64

func lowBits(n *big.Int) uint64 { return integer.Residue(n, 1<<63) }

func residueOf(x field.Element) residue { return residue{lowBits(x[0]), lowBits(x[1]), lowBits(x[2])} }

// index numbers the residues modulo 8.
func (x residue) index() int { return int(x[0]&7 | x[1]&7<<3 | x[2]&7<<6) }

func fromIndex(i int) residue { return residue{uint64(i), uint64(i >> 3), uint64(i >> 6)} }

// dyadic classifies points at 2. The low bits are the class of the unit part, and then
// come the parities of the valuations at the three points of the line modulo 2.
type dyadic struct {
	form       [4]uint64
	products   [3]residue
	u, v       residue    // the element of (X : Y) is X u + Y v
	adjugates  [3]residue // of a uniformiser at each point that is a root
	unitsClass [512]uint8
}

const (
	unitBits = 4  // the units modulo squares have dimension at most 6, and Q_2 takes 2
	maxDepth = 32 // a deeper point is replaced, to keep precision
)

func dyadicCondition(k *field.Field, primes []field.Prime) *Condition {
	two := big.NewInt(2)
	u, v := k.Clearing(two)
	d := &dyadic{form: k.Form.Residues(1 << 63), u: residueOf(u), v: residueOf(v)}
	for i, product := range k.Products() {
		d.products[i] = residueOf(product)
	}
	d.classifyUnits()
	// The class of 2 matters only when all its primes can divide the element of a point.
	unitOfTwo, classOfTwo, degree := residue{2}, uint64(0), 0
	for _, q := range primes {
		root := q.Root
		if k.Form.At(root).Bit(1) == 0 {
			root = along(root, newCentre(root, two).direction, two)
		}
		adjugate, _ := k.Adjugate(field.Combine(root.X, u, root.Y, v))
		i := pointIndex(lowBits(root.X), lowBits(root.Y))
		d.adjugates[i] = residueOf(adjugate)
		unitOfTwo = d.divide(unitOfTwo, i, q.Ramification)
		classOfTwo |= uint64(q.Ramification&1) << (unitBits + i)
		degree += q.Ramification
	}
	c := &Condition{Bits: unitBits + 3, class: d.class}
	if degree == 3 {
		c.allow(classOfTwo | uint64(d.unitsClass[unitOfTwo.index()]))
	}
	return c
}

func pointIndex(x, y uint64) int { return int(x&1|y&1<<1) - 1 }

func (d *dyadic) mul(x, y residue) residue {
	r, s, t, p := x[1]*y[1], x[1]*y[2]+x[2]*y[1], x[2]*y[2], &d.products
	return residue{
		x[0]*y[0] + r*p[0][0] + s*p[1][0] + t*p[2][0],
		x[0]*y[1] + x[1]*y[0] + r*p[0][1] + s*p[1][1] + t*p[2][1],
		x[0]*y[2] + x[2]*y[0] + r*p[0][2] + s*p[1][2] + t*p[2][2],
	}
}

// divide returns x over a power of the uniformiser at a point, up to an odd integer.
func (d *dyadic) divide(x residue, point, exponent int) residue {
	for range exponent {
		x = d.mul(x, d.adjugates[point])
		x = residue{x[0] >> 1, x[1] >> 1, x[2] >> 1}
	}
	return x
}

// classifyUnits numbers the cosets, in the units modulo 8, of the odd multiples of squares.
func (d *dyadic) classifyUnits() {
	const parities = 0o111
	var isUnit [parities + 1]bool
	for i := range 64 {
		x, y := residue{uint64(i), uint64(i >> 1), uint64(i >> 2)}, residue{uint64(i >> 3), uint64(i >> 4), uint64(i >> 5)}
		if d.mul(x, y).index()&parities == 1 {
			isUnit[x.index()&parities] = true
		}
	}
	var seen [512]bool
	members := make([]int, 0, len(seen))
	add := func(x residue, class uint8) {
		if i := x.index(); !seen[i] {
			seen[i], d.unitsClass[i], members = true, class, append(members, i)
		}
	}
	for i := range seen {
		if i&0o444 == 0 && isUnit[i&parities] {
			for odd := uint64(1); odd < 8; odd += 2 {
				add(d.mul(d.mul(fromIndex(i), fromIndex(i)), residue{odd}), 0)
			}
		}
	}
	bit := uint8(1)
	for i := range seen {
		if isUnit[i&parities] && !seen[i] {
			for _, j := range members {
				add(d.mul(fromIndex(i), fromIndex(j)), d.unitsClass[j]|bit)
			}
			bit <<= 1
		}
	}
}

func (d *dyadic) class(p field.Point, value *big.Int) uint64 {
	x, y, depth := lowBits(p.X), lowBits(p.Y), int(value.TrailingZeroBits())
	if depth > maxDepth {
		x, y, depth = d.shallower(x, y, value)
	}
	i := pointIndex(x, y)
	unit := d.divide(residue{x*d.u[0] + y*d.v[0], x*d.u[1] + y*d.v[1], x*d.u[2] + y*d.v[2]}, i, depth)
	return uint64(d.unitsClass[unit.index()]) | uint64(depth&1)<<(unitBits+i)
}

// shallower moves a point that is very near a root to one of the same class. So near, the
// class depends only on that of the form's value.
func (d *dyadic) shallower(x, y uint64, value *big.Int) (newX, newY uint64, depth int) {
	two, f := qp.At(big.NewInt(2)), d.form
	for step := uint64(8); ; step += 8 {
		newX, newY = x+step*(y&1), y+step*(^y&1)
		moved := big.NewInt(int64(uint32((f[0]*newX+f[1]*newY)*newX*newX + (f[2]*newX+f[3]*newY)*newY*newY)))
		if two.Class(moved) == two.Class(value) {
			return newX, newY, int(moved.TrailingZeroBits())
		}
	}
}
