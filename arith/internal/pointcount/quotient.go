package pointcount

import (
	"math/big"

	"github.com/rootnum/rootnum/arith/integer"
)

// A Quotient is E(F_p) / l E(F_p) for a prime l, which is (Z/l)^Rank with Rank at
// most 2. It lists the l-part of E(F_p), so it is for small p and l.
type Quotient struct {
	Prime, Rank int64
	group
	cofactor int64 // takes a point to the l-part
	classes  map[point]int64
}

// NewQuotient returns the quotient for y^2 = x^3 + ax + b, which has good reduction
// at p >= 5 and order points there. a and b are residues.
func NewQuotient(p, a, b, order, l int64) *Quotient {
	q := &Quotient{Prime: p, group: group{newField(p), a}, cofactor: order}
	for q.cofactor%l == 0 {
		q.cofactor /= l
	}
	size := int(order / q.cofactor)

	var generators []point
	q.classes = make(map[point]int64, size)
	q.classes[infinity] = 0
	members := append(make([]point, 0, size), infinity)
	for x := int64(0); len(members) < size && x < p; x++ {
		y, ok := integer.SquareRootMod(big.NewInt(q.add(q.mul(x, q.add(q.mul(x, x), a)), b)), big.NewInt(p))
		if ok {
			g := q.times(q.cofactor, point{x, y.Int64()})
			generators, members = append(generators, g), q.adjoin(members, g, 1)
		}
	}
	if q.Rank = 1; size == int(l) {
		return q
	}
	// Number the cosets: the multiples of l are 0, and each generator adds a digit.
	clear(q.classes)
	members, q.classes[infinity], q.Rank = members[:1], 0, 0
	for _, g := range generators {
		members = q.adjoin(members, q.times(l, g), 0)
	}
	digit := int64(1)
	for _, g := range generators {
		if _, known := q.classes[g]; !known {
			members, digit = q.adjoin(members, g, digit), digit*l
			q.Rank++
		}
	}
	return q
}

// adjoin enlarges a listed subgroup by g, giving s + k g the class of s plus k steps.
func (q *Quotient) adjoin(members []point, g point, step int64) []point {
	subgroup := members
	for shift, class := g, step; ; shift, class = q.sum(shift, g), class+step {
		if _, known := q.classes[shift]; known {
			return members
		}
		for _, s := range subgroup {
			t := q.sum(s, shift)
			members, q.classes[t] = append(members, t), q.classes[s]+class
		}
	}
}

// Class returns the image of the point (x/d^2, y/d^3), whose terms are residues. Its
// digits in base l are the coordinates.
func (q *Quotient) Class(x, y, d int64) int64 {
	if d == 0 {
		return 0
	}
	w := q.inverse(d)
	w2 := q.mul(w, w)
	return q.classes[q.times(q.cofactor, point{q.mul(x, w2), q.mul(y, q.mul(w, w2))})]
}
