package local

import (
	"sync"

	"github.com/rootnum/rootnum/arith/descent/internal/cubic/field"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/word"
)

// CharacterBits is the number of [Characters]. They fail to tell apart a group of dimension
// n about once in 2^(40-n) fields, and that would only exhaust the budget.
const CharacterBits = 40

// Characters are quadratic characters of the field that are trivial on Q. Each belongs to
// a prime modulo which the form is l G, with l linear, and is the Legendre symbol of G.
type Characters []character

type character struct {
	p          uint64
	g          [3]uint64
	nonsquares *squareTable // nil past tableLimit
}

// About 48 of the primes below this have just one root, unless the field is cyclic.
const tableLimit = 512

type squareTable [tableLimit / 64]uint64

var nonsquares = sync.OnceValue(func() *[tableLimit / 2]squareTable {
	tables := new([tableLimit / 2]squareTable)
	for _, p := range integer.Primes(3, tableLimit) {
		for r := range p {
			tables[p/2][r/64] |= uint64(1-word.Jacobi(r, p)) / 2 << (r % 64)
		}
	}
	return tables
})

// NewCharacters returns characters for points whose values are made of the primes in a base.
// Modulo such a prime, G must have no roots of its own.
func NewCharacters(k *field.Field, inBase func(p uint64) bool) Characters {
	characters := make(Characters, 0, CharacterBits)
	_, cyclic := integer.SquareRoot(k.Discriminant)
	for low, high := uint64(3), uint64(tableLimit); ; low, high = high, 2*high {
		for _, p := range integer.Primes(low, high) {
			if cyclic && inBase(p) || !cyclic && word.Jacobi(integer.Residue(k.Discriminant, p), p) == 1 {
				continue
			}
			roots, n, _ := k.PlainRoots(p)
			// Of three roots take two, which imply the third. One alone would be a biased choice.
			for _, root := range roots[:min(n, 2)] {
				if characters = append(characters, newCharacter(k.Form, p, root)); len(characters) == CharacterBits {
					return characters
				}
			}
		}
	}
}

func newCharacter(form field.Form, p, root uint64) character {
	f := form.Residues(p)
	middle := (f[0]*root + f[1]) % p
	c := character{p: p, g: [3]uint64{f[0], middle, (middle*root + f[2]) % p}}
	if p < tableLimit {
		c.nonsquares = &nonsquares()[p/2]
	}
	return c
}

// At returns a bit for each character, or false if one of them is not defined at p.
func (characters Characters) At(p field.Point) (signs uint64, ok bool) {
	for i := range characters {
		c := &characters[i]
		x, y := integer.Residue(p.X, c.p), integer.Residue(p.Y, c.p)
		var g uint64
		if c.nonsquares != nil {
			g = uint64(uint32((c.g[0]*x+c.g[1]*y)*x+c.g[2]*y*y) % uint32(c.p))
			signs |= c.nonsquares[g/64] >> (g % 64) & 1 << i
		} else {
			g = ((c.g[0]*x+c.g[1]*y)%c.p*x + c.g[2]*y%c.p*y) % c.p
			signs |= uint64(1-word.Jacobi(g, c.p)) / 2 << i
		}
		if g == 0 {
			return 0, false
		}
	}
	return signs, true
}
