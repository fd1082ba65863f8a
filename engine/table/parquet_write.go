package table

import (
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/parquet-go/parquet-go"
)

const (
	// lengthKey keeps Schema.Length among a file's metadata.
	lengthKey = "rootnum.vector_length"
	// rowGroupBytes is about how much a writer holds before it starts a new row group.
	rowGroupBytes = 32 << 20
)

// orderedGroup keeps its fields in the order given, where a parquet.Group sorts them.
type orderedGroup struct {
	parquet.Group
	names []string
}

func (g orderedGroup) Fields() []parquet.Field {
	fields := g.Group.Fields()
	slices.SortFunc(fields, func(a, b parquet.Field) int {
		return slices.Index(g.names, a.Name()) - slices.Index(g.names, b.Name())
	})
	return fields
}

// parquetWriter stores scalars as optional columns and the vector as a list.
type parquetWriter struct {
	out      *parquet.GenericWriter[any]
	values   []parquet.Value
	buffered int
}

func newParquetWriter(w io.Writer, s Schema) *parquetWriter {
	group := orderedGroup{Group: parquet.Group{}, names: append(s.columnNames(), s.Vector)}
	for _, column := range s.Columns {
		leaves := [...]parquet.Node{Text: parquet.String(), Int: parquet.Int(64), Float: parquet.Leaf(parquet.DoubleType)}
		group.Group[column.Name] = parquet.Optional(leaves[column.Kind])
	}
	if s.Vector != "" {
		leaves := [...]parquet.Node{Int32: parquet.Int(32), Float32: parquet.Leaf(parquet.FloatType), Int16: parquet.Int(16)}
		group.Group[s.Vector] = parquet.List(leaves[s.Element])
	}
	out := parquet.NewGenericWriter[any](w, parquet.NewSchema("rootnum", group), parquet.Compression(&parquet.Snappy))
	for _, key := range slices.Sorted(maps.Keys(s.Metadata)) {
		out.SetKeyValueMetadata(key, s.Metadata[key])
	}
	if s.Length > 0 {
		out.SetKeyValueMetadata(lengthKey, strconv.Itoa(s.Length))
	}
	return &parquetWriter{out: out}
}

func (w *parquetWriter) Write(r Record) error {
	columns := w.out.ColumnWriters()
	for column, scalar := range r.Scalars {
		value := parquet.NullValue().Level(0, 0, column)
		if scalar != nil {
			value = parquet.ValueOf(scalar).Level(0, 1, column)
		}
		if _, err := columns[column].WriteRowValues([]parquet.Value{value}); err != nil {
			return err
		}
		text, _ := scalar.(string)
		w.buffered += 8 + len(text)
	}
	if column := len(r.Scalars); column < len(columns) {
		if _, err := columns[column].WriteRowValues(w.list(r, column)); err != nil {
			return err
		}
	}
	if w.buffered += 4 + 4*r.length(); w.buffered < rowGroupBytes {
		return nil
	}
	w.buffered = 0
	return w.out.Flush()
}

func (w *parquetWriter) list(r Record, column int) []parquet.Value {
	if r.length() == 0 {
		return []parquet.Value{parquet.NullValue().Level(0, 0, column)}
	}
	values := slices.Grow(w.values[:0], r.length())[:r.length()]
	for i, n := range r.Ints {
		values[i] = parquet.Int32Value(n)
	}
	for i, x := range r.Floats {
		values[i] = parquet.FloatValue(x)
	}
	// Setting the levels in place is several times as fast as Value.Level.
	for i := range values {
		values[i].SetRepetitionLevel(min(i, 1))
		values[i].SetDefinitionLevel(1)
	}
	w.values = values
	return values
}

func (w *parquetWriter) Close() error { return w.out.Close() }
