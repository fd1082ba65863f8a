package table

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
)

const bufferSize = 64 << 10

// maxHeld bounds the records that a writer holds back while it learns its layout.
const maxHeld = 200

// Format names a way of writing records.
type Format string

const (
	CSV      Format = "csv"
	JSONL    Format = "jsonl"
	NPY      Format = "npy"
	Parquet  Format = "parquet"
	Terminal Format = "table"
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
	// Length is the length of every vector, or 0 if it is not known or varies.
	// Parquet and JSON Lines let it vary; the rest then go by the first record.
	Length int
	// Labels heads the vector's columns in CSV and on a terminal. The default is
	// the vector's name and an index from 0.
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

func (r Record) appendEntry(text []byte, i int) []byte {
	if len(r.Ints) > 0 {
		return strconv.AppendInt(text, int64(r.Ints[i]), 10)
	}
	return strconv.AppendFloat(text, float64(r.Floats[i]), 'g', -1, 32)
}

// Writer streams records in bounded memory. It is for one goroutine at a time.
type Writer interface {
	// Write keeps no reference to the record.
	Write(Record) error
	// Close finishes the table and leaves the underlying writer open.
	Close() error
}

// NewWriter starts a table in the given format.
//
// A .npy file is a plain matrix if the schema has no columns, and otherwise a
// structured array. Its header holds the number of rows, so where w cannot seek,
// as on a pipe, the rows wait in a temporary file until Close.
func NewWriter(w io.Writer, format Format, schema Schema) (Writer, error) {
	if err := schema.validate(); err != nil {
		return nil, err
	}
	var (
		writer Writer
		err    error
	)
	switch format {
	case CSV:
		writer = newCSVWriter(w, schema)
	case JSONL:
		writer = newJSONLWriter(w, schema)
	case Terminal:
		writer = newTerminalWriter(w, schema)
	case Parquet:
		writer = newParquetWriter(w, schema)
	case NPY:
		writer, err = newNPYWriter(w, schema)
	default:
		err = fmt.Errorf("unknown format %q: choose table, csv, jsonl, npy or parquet", format)
	}
	if err != nil {
		return nil, err
	}
	return &checkedWriter{Writer: writer, schema: schema}, nil
}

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

// headings names the scalars and each entry of a vector of the given length.
func (s Schema) headings(length int) []string {
	var names []string
	for _, column := range s.Columns {
		names = append(names, column.Name)
	}
	for i := range length {
		if i < len(s.Labels) {
			names = append(names, s.Labels[i])
		} else {
			names = append(names, s.Vector+"_"+strconv.Itoa(i))
		}
	}
	return names
}

// checkedWriter holds records to the schema, so that no format has to.
type checkedWriter struct {
	Writer
	schema  Schema
	scalars []any
}

func (w *checkedWriter) Write(r Record) error {
	s := w.schema
	switch {
	case len(r.Scalars) != len(s.Columns):
		return fmt.Errorf("a record has %d scalars for %d columns", len(r.Scalars), len(s.Columns))
	case len(r.Ints) > 0 && s.Element == Float32, len(r.Floats) > 0 && s.Element != Float32, r.length() > 0 && s.Vector == "":
		return errors.New("a record's vector is not of the table's type")
	case r.length() > 0 && s.Length > 0 && r.length() != s.Length:
		return errLength(r.length(), s.Length)
	case s.Element == Int16 && slices.ContainsFunc(r.Ints, func(n int32) bool { return n != int32(int16(n)) }):
		return errors.New("a record's vector does not fit in 16 bits")
	}
	w.scalars = w.scalars[:0]
	for i, value := range r.Scalars {
		kind, ok := s.Columns[i].Kind, false
		switch v := value.(type) {
		case nil:
			ok = true
		case string:
			ok = kind == Text
		case int:
			value, ok = int64(v), kind == Int
		case int64:
			ok = kind == Int
		case float64:
			ok = kind == Float
		}
		if !ok {
			return fmt.Errorf("column %q cannot hold a %T", s.Columns[i].Name, value)
		}
		w.scalars = append(w.scalars, value)
	}
	r.Scalars = w.scalars
	return w.Writer.Write(r)
}

func errLength(have, want int) error {
	return fmt.Errorf("a row has %d values where the table has room for %d; parquet and jsonl let rows differ", have, want)
}

// scalarText spells a checked scalar.
func scalarText(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case int64:
		return strconv.FormatInt(v, 10)
	case float64:
		return strconv.FormatFloat(v, 'g', -1, 64)
	}
	return ""
}
