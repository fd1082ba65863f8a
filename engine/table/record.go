package table

import (
	"errors"
	"fmt"
)

// Kind is the type of a scalar column.
type Kind int

const (
	Text  Kind = iota // string
	Int               // int64, or int when writing
	Float             // float64
)

// Element is the type of a vector's entries.
type Element int

const (
	Int32 Element = iota
	Float32
	// Int16 halves a .npy file. Its entries are in Record.Ints, and must fit.
	Int16
)

// Column describes one scalar of each record.
type Column struct {
	Name string
	Kind Kind
	// Width is the room for Text in .npy, in bytes. Other formats ignore it.
	Width int
}

// Schema describes the records of one table.
type Schema struct {
	Columns []Column
	// Vector names the vector that follows the scalars. It is empty if there is none.
	Vector  string
	Element Element
	// Length is the length of every vector.
	Length int
	// Labels heads the vector's columns in CSV. The default is the vector's name
	// and an index from 0.
	Labels []string
	// Metadata is kept by Parquet alone.
	Metadata map[string]string
}

// Record is one row of a table.
type Record struct {
	// Scalars holds a value for each column, or nil where there is none.
	Scalars []any
	// Ints or Floats is the vector, as the schema's Element says. A record that
	// stands for a failure may leave it empty, except in .npy.
	Ints   []int32
	Floats []float32
}

func (r Record) length() int { return len(r.Ints) + len(r.Floats) }

func (s Schema) validate() error {
	seen := map[string]bool{"": true, s.Vector: true}
	for _, column := range s.Columns {
		if seen[column.Name] {
			return fmt.Errorf("the column name %.40q is empty or repeated", column.Name)
		}
		seen[column.Name] = true
	}
	if len(s.Columns) == 0 && s.Vector == "" {
		return errors.New("a table needs a column or a vector")
	}
	return nil
}

func (s Schema) columnNames() []string {
	names := make([]string, len(s.Columns))
	for i, column := range s.Columns {
		names[i] = column.Name
	}
	return names
}

// TextColumns returns a column of text for each name.
func TextColumns(names ...string) []Column {
	columns := make([]Column, len(names))
	for i, name := range names {
		columns[i] = Column{Name: name, Kind: Text}
	}
	return columns
}
