package table

import (
	"io"
	"math/rand/v2"
	"strings"
	"testing"
)

func BenchmarkWriteVector(b *testing.B) {
	record := Record{Scalars: sampleRecords()[0].Scalars, Ints: make([]int32, 1229)}
	for i := range record.Ints {
		record.Ints[i] = rand.Int32N(400) - 200
	}
	schema := sampleSchema()
	schema.Length = len(record.Ints)
	for _, format := range []Format{CSV, NPY, Parquet} {
		b.Run(string(format), func(b *testing.B) { benchmarkWrite(b, format, schema, record) })
	}
}

// BenchmarkWriteScalars has the columns of an answer.
func BenchmarkWriteScalars(b *testing.B) {
	record := Record{Scalars: []any{nil, "[1,-1,1,-54788,369542]", 2, "174915", "[1,-1,1,-54788,369542]", -1, "exact", nil, 3, "numerical", -2.7182818284590455, 3}}
	var schema Schema
	for i, kind := range []Kind{Text, Text, Int, Text, Text, Int, Text, Float, Int, Text, Float, Int} {
		schema.Columns = append(schema.Columns, Column{Name: strings.Repeat("c", i+1), Kind: kind})
	}
	for _, format := range []Format{CSV, JSONL, Terminal} {
		b.Run(string(format), func(b *testing.B) { benchmarkWrite(b, format, schema, record) })
	}
}

func benchmarkWrite(b *testing.B, format Format, schema Schema, record Record) {
	w, _ := NewWriter(io.Discard, format, schema)
	defer w.Close()
	b.ReportAllocs()
	for b.Loop() {
		if err := w.Write(record); err != nil {
			b.Fatal(err)
		}
	}
}
