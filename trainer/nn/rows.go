package nn

import "iter"

// Rows is a table of examples.
type Rows interface {
	Len() int
	// Width is the number of features in a row.
	Width() int
	// Read copies out the features of row i and returns the index of its class.
	Read(i int, features []float32) (class int)
}

// Matrix is rows of features in memory, each with the index of its class.
type Matrix struct {
	Columns  int
	Features []float32
	Classes  []int
}

// Len implements Rows.
func (m *Matrix) Len() int { return len(m.Classes) }

// Width implements Rows.
func (m *Matrix) Width() int { return m.Columns }

// Read implements Rows.
func (m *Matrix) Read(i int, features []float32) int {
	copy(features, m.Row(i))
	return m.Classes[i]
}

// Row returns the features of row i in place.
func (m *Matrix) Row(i int) []float32 { return m.Features[i*m.Columns : (i+1)*m.Columns] }

// Append adds a copy of a row.
func (m *Matrix) Append(features []float32, class int) {
	m.Features, m.Classes = append(m.Features, features...), append(m.Classes, class)
}

// CopyRows returns rows [lo, hi) as a new matrix.
func CopyRows(rows Rows, lo, hi int) *Matrix {
	m := &Matrix{rows.Width(), make([]float32, (hi-lo)*rows.Width()), make([]int, hi-lo)}
	for i := range m.Classes {
		m.Classes[i] = rows.Read(lo+i, m.Row(i))
	}
	return m
}

// Chunks yields all the rows in order, about a megabyte at a time.
func Chunks(rows Rows) iter.Seq[*Matrix] {
	return func(yield func(*Matrix) bool) {
		step := max(1, 1<<18/rows.Width())
		for lo := 0; lo < rows.Len(); lo += step {
			if !yield(CopyRows(rows, lo, min(lo+step, rows.Len()))) {
				return
			}
		}
	}
}

// ClassesOf returns the class of each row.
func ClassesOf(rows Rows) []int {
	var classes []int
	for chunk := range Chunks(rows) {
		classes = append(classes, chunk.Classes...)
	}
	return classes
}

// Indices returns 0, 1, ..., count-1.
func Indices(count int) []int {
	indices := make([]int, count)
	for i := range indices {
		indices[i] = i
	}
	return indices
}
