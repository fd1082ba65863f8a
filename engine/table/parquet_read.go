package table

import (
	"fmt"
	"io"
	"strconv"

	"github.com/parquet-go/parquet-go"

	"github.com/rootnum/rootnum/internal/parquetfile"
)

func openParquetRecords(in io.ReaderAt, size int64) (*Records, error) {
	file, err := parquetfile.Open(in, size)
	if err != nil {
		return nil, err
	}
	schema, err := recordSchema(file)
	if err != nil {
		return nil, err
	}
	leaves := make([]int, len(file.Leaves))
	for i := range leaves {
		leaves[i] = i
	}
	all := func(yield func(Record, error) bool) {
		for columns, err := range file.Rows(leaves) {
			if err != nil {
				yield(Record{}, err)
				return
			}
			if !yield(decodeParquetRow(schema, columns), nil) {
				return
			}
		}
	}
	return &Records{Schema: schema, Len: file.NumRows(), all: all}, nil
}

func recordSchema(file *parquetfile.File) (s Schema, err error) {
	kinds := map[parquet.Kind]Kind{parquet.ByteArray: Text, parquet.Int64: Int, parquet.Double: Float}
	elements := map[parquet.Kind]Element{parquet.Int32: Int32, parquet.Float: Float32}
	for _, leaf := range file.Leaves {
		kind, isScalar := kinds[leaf.Kind]
		element, isElement := elements[leaf.Kind]
		if leaf.Short {
			element = Int16
		}
		switch {
		case s.Vector == "" && leaf.Depth == 0 && isScalar:
			s.Columns = append(s.Columns, Column{Name: leaf.Name, Kind: kind})
		case s.Vector == "" && leaf.Depth == 1 && isElement:
			s.Vector, s.Element = leaf.Name, element
		default:
			return s, fmt.Errorf("the Parquet column %.40q is not one that rootnum writes", leaf.Name)
		}
	}
	for _, pair := range file.Metadata().KeyValueMetadata {
		if pair.Key == lengthKey {
			s.Length, _ = strconv.Atoi(pair.Value)
			continue
		}
		if s.Metadata == nil {
			s.Metadata = map[string]string{}
		}
		s.Metadata[pair.Key] = pair.Value
	}
	return s, s.validate()
}

func decodeParquetRow(s Schema, columns [][]parquet.Value) (r Record) {
	for i, column := range s.Columns {
		var scalar any
		switch values := columns[i]; {
		case len(values) == 0 || values[0].IsNull():
		case column.Kind == Text:
			scalar = string(values[0].ByteArray())
		case column.Kind == Int:
			scalar = values[0].Int64()
		default:
			scalar = values[0].Double()
		}
		r.Scalars = append(r.Scalars, scalar)
	}
	if s.Vector == "" {
		return r
	}
	values := columns[len(s.Columns)]
	if len(values) == 1 && values[0].IsNull() {
		return r
	}
	r.allocate(s.Element, len(values))
	for i := range r.Ints {
		r.Ints[i] = values[i].Int32()
	}
	for i := range r.Floats {
		r.Floats[i] = values[i].Float()
	}
	return r
}
