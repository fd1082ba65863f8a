package cubic

import (
	"github.com/rootnum/rootnum/arith/descent/internal/cubic/local"
	"github.com/rootnum/rootnum/arith/descent/internal/cubic/relation"
	"github.com/rootnum/rootnum/arith/internal/f2"
)

// A matrix holds relations modulo squares and rational numbers. Its columns are, in order:
//
//	the characters
//	the obstructions of the local conditions
//	the valuations above the primes that may ramify
//	the power of J
//	the other valuations, from the smallest prime up
type matrix struct {
	base       *relation.Base
	characters local.Characters
	conditions []*local.Condition

	firstValuation, columnOfJ, width int
	columns                          []columns // of each prime in the base

	span      f2.Span
	relations []relation.Relation // as the span numbers them
	row       f2.Vector
}

// columns are those that an odd power of a prime flips.
type columns struct {
	first int
	mask  uint64 // bit i for column first + i
}

func newMatrix(base *relation.Base, conditions []*local.Condition) *matrix {
	m := &matrix{base: base, characters: local.NewCharacters(base.Field, base.Covers), conditions: conditions}
	m.firstValuation = local.CharacterBits
	for _, c := range conditions {
		m.firstValuation += c.Bits
	}
	m.columns, m.width = make([]columns, base.Len()), m.firstValuation
	m.addColumns(true)
	m.columnOfJ = m.width
	m.width++
	m.addColumns(false)
	m.row = f2.NewVector(m.width)
	return m
}

// addColumns gives a column to each prime but the last above each p. That one, whose
// ramification is odd, is the product of the others, or else is of higher degree and never met.
func (m *matrix) addColumns(chosen bool) {
	for _, f := range m.base.Fibres {
		if f.Chosen != chosen {
			continue
		}
		last := columns{first: m.width}
		for n := range f.Count {
			if i := f.First + n; f.Whole && n == f.Count-1 {
				m.columns[i] = last
			} else {
				m.columns[i] = columns{m.width, 1}
				last.mask |= uint64(m.base.Ramification(i)&1) << n
				m.width++
			}
		}
	}
}

// add reports whether a relation told anything new.
func (m *matrix) add(r relation.Relation) bool {
	clear(m.row)
	for _, t := range r.Terms {
		signs, ok := m.characters.At(t.Point)
		if !ok {
			return false
		}
		m.row.AddBits(0, signs)
		column := local.CharacterBits
		for _, c := range m.conditions {
			m.row.AddBits(column, c.Obstruction(t.Point, t.Value))
			column += c.Bits
		}
		m.row.Flip(m.columnOfJ)
	}
	for _, power := range r.Powers {
		if c := m.columns[power.Prime]; power.Exponent%2 != 0 {
			m.row.AddBits(c.first, c.mask)
		}
	}
	m.relations = append(m.relations, r)
	return m.span.Add(m.row) == nil
}

// complete reports whether the relations generate every element that the base factors,
// modulo squares and rational numbers. The package's documentation has the proof.
func (m *matrix) complete() bool {
	return m.span.Rank() == m.width-m.firstValuation+m.base.Field.UnitRank()
}

// lacks reports whether prime i has a column of its own that is no pivot.
func (m *matrix) lacks(i int) bool {
	return m.columns[i].mask == 1 && !m.span.HasPivot(m.columns[i].first)
}

// selmerBasis returns the products of relations that are unramified where they must be, and
// meet the local conditions.
func (m *matrix) selmerBasis() (basis [][]relation.Relation) {
	rows, members := m.span.Below(m.columnOfJ)
	obstructions := make([]f2.Vector, len(rows))
	for i, row := range rows {
		for column := local.CharacterBits; column < m.firstValuation; column++ {
			if row.Has(column) {
				obstructions[i].Flip(column)
			}
		}
	}
	for _, set := range f2.Kernel(obstructions) {
		var product []relation.Relation
		for i := range f2.Combine(members, set).Ones() {
			product = append(product, m.relations[i])
		}
		basis = append(basis, product)
	}
	return basis
}
