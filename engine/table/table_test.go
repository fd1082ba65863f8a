package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rootnum/rootnum/internal/parquetfile"
	"github.com/rootnum/rootnum/internal/testenv"
)

func sampleSchema() Schema {
	return Schema{
		Columns:  []Column{{Name: "name", Kind: Text, Width: 8}, {Name: "conductor", Kind: Int}, {Name: "sum", Kind: Float}},
		Vector:   "ap",
		Length:   3,
		Metadata: map[string]string{"seed": "7"},
	}
}

func sampleRecords() []Record {
	return []Record{
		{Scalars: []any{"37a", int64(37), -0.5}, Ints: []int32{-2, -3, -2}},
		{Scalars: []any{"big", int64(math.MaxInt64), 1e300}, Ints: []int32{math.MinInt32, 0, math.MaxInt32}},
	}
}

func writeAll(t testing.TB, out io.Writer, format Format, schema Schema, records []Record) {
	t.Helper()
	w, err := NewWriter(out, format, schema)
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records {
		if err := w.Write(record); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
}

func written(t testing.TB, format Format, schema Schema, records []Record) []byte {
	t.Helper()
	var out bytes.Buffer
	writeAll(t, &out, format, schema, records)
	return out.Bytes()
}

func readBack(data []byte) (Schema, []Record, error) {
	stored, err := OpenRecords(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return Schema{}, nil, err
	}
	var records []Record
	for record, err := range stored.All() {
		if err != nil {
			return Schema{}, nil, err
		}
		records = append(records, record)
	}
	return stored.Schema, records, nil
}

func TestRecordsRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	many := make([]Record, 3000)
	for i := range many {
		many[i].allocate(Float32, 100)
		for j := range many[i].Floats {
			many[i].Floats[j] = float32(random.NormFloat64())
		}
	}
	matrix := Schema{Vector: "values", Element: Float32, Length: 100}
	inNPY, inParquet := sampleSchema(), sampleSchema()
	inNPY.Metadata, inParquet.Columns[0].Width = nil, 0
	short, shorts := Schema{Vector: "values", Element: Int16, Length: 2}, []Record{{Ints: []int32{math.MinInt16, math.MaxInt16}}}
	for name, c := range map[string]struct {
		format  Format
		schema  Schema
		records []Record
	}{
		"npy structured": {NPY, inNPY, sampleRecords()},
		"npy matrix":     {NPY, matrix, many},
		"npy int16":      {NPY, short, shorts},
		"parquet int16":  {Parquet, short, shorts},
		"npy empty":      {NPY, matrix, nil},
		"parquet":        {Parquet, inParquet, sampleRecords()},
		"parquet pages":  {Parquet, matrix, many},
		"parquet empty":  {Parquet, inParquet, nil},
		"parquet gaps":   {Parquet, inParquet, append(sampleRecords(), Record{Scalars: make([]any, 3)}, Record{Scalars: []any{"", nil, 0.0}, Ints: []int32{1, 2, 3}})},
	} {
		schema, records, err := readBack(written(t, c.format, c.schema, c.records))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if diff := cmp.Diff(c.schema, schema); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
		// Equal records write equal bytes, which is also what merging relies on.
		if len(records) != len(c.records) || !bytes.Equal(written(t, CSV, c.schema, c.records), written(t, CSV, schema, records)) {
			t.Errorf("%s: the records changed", name)
		}
	}
}

func TestNPYOnFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "table.npy")
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	writeAll(t, file, NPY, sampleSchema(), sampleRecords())
	data, _ := os.ReadFile(path)
	if !bytes.Equal(data, written(t, NPY, sampleSchema(), sampleRecords())) {
		t.Error("a file and a pipe got different bytes")
	}
	if _, _, err := readBack(data[:len(data)-1]); err == nil {
		t.Error("a file cut short was opened")
	}

	appended, err := os.OpenFile(path+"2", os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	defer appended.Close()
	w, _ := NewWriter(appended, NPY, sampleSchema())
	if err := errors.Join(w.Write(sampleRecords()[0]), w.Close()); err == nil {
		t.Error("appending was not refused")
	}
}

func TestTextFormats(t *testing.T) {
	records := []Record{{Scalars: []any{"楕円\x1b[2J", nil, nil}}, {Scalars: sampleRecords()[0].Scalars}}
	for format, want := range map[Format]string{
		CSV:   "name,conductor,sum\n楕円\\x1b[2J,,\n37a,37,-0.5\n",
		JSONL: `{"name":"楕円\u001b[2J"}` + "\n" + `{"name":"37a","conductor":37,"sum":-0.5}` + "\n",
		Terminal: "name         conductor   sum\n" +
			"楕円\\x1b[2J\n" +
			"37a                 37  -0.5\n",
	} {
		if diff := cmp.Diff(want, string(written(t, format, Schema{Columns: sampleSchema().Columns}, records))); diff != "" {
			t.Errorf("%s: %s", format, diff)
		}
	}
}

func TestCSVHasAColumnForEachEntry(t *testing.T) {
	records := []Record{{Scalars: []any{"bad", nil, nil}}, sampleRecords()[0]}
	const want = "name,conductor,sum,ap_0,ap_1,ap_2\nbad,,,,,\n37a,37,-0.5,-2,-3,-2\n"
	if diff := cmp.Diff(want, string(written(t, CSV, sampleSchema(), records))); diff != "" {
		t.Error(diff)
	}
}

func TestCSVRunsNoFormula(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1":          "'=1+1",
		" =1+1":         "' =1+1",
		"\t=1+1":        `\t=1+1`,
		"a\n=1+1":       `a\n=1+1`,
		"+1+1":          "'+1+1",
		"-1+1":          "'-1+1",
		"-x^2":          "'-x^2",
		"-inf":          "'-inf",
		"@SUM(A1,\"\")": "'@SUM(A1,\"\")",
		"'=1":           "''=1",
		"-1":            "-1",
		"-2.5e-07":      "-2.5e-07",
		"[0,-1]":        "[0,-1]",
	} {
		data := written(t, CSV, Schema{Columns: []Column{{Name: "id"}}}, []Record{{Scalars: []any{text}}})
		rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
		if err != nil || rows[1][0] != want || Unguard(want) != Printable(text) {
			t.Errorf("%q became %q, %v, and then %q", text, rows, err, Unguard(want))
		}
	}
}

func TestWriterRefusesWhatDoesNotFit(t *testing.T) {
	for name, record := range map[string]Record{
		"missing scalar": {Scalars: []any{"a", 1}, Ints: []int32{1, 2, 3}},
		"wrong kind":     {Scalars: []any{"a", "1", 1.0}, Ints: []int32{1, 2, 3}},
		"wrong element":  {Scalars: []any{"a", 1, 1.0}, Floats: []float32{1, 2, 3}},
		"wrong length":   {Scalars: []any{"a", 1, 1.0}, Ints: []int32{1, 2}},
		"no vector":      {Scalars: []any{"a", 1, 1.0}},
		"no number":      {Scalars: []any{"a", nil, 1.0}, Ints: []int32{1, 2, 3}},
		"wide text":      {Scalars: []any{"123456789", 1, 1.0}, Ints: []int32{1, 2, 3}},
	} {
		w, err := NewWriter(io.Discard, NPY, sampleSchema())
		if err != nil {
			t.Fatal(err)
		}
		if w.Write(record) == nil {
			t.Errorf("%s was accepted", name)
		}
		w.Close()
	}
	w, _ := NewWriter(io.Discard, CSV, Schema{Vector: "ap", Element: Int16, Length: 1})
	if w.Write(Record{Ints: []int32{math.MaxInt16 + 1}}) == nil {
		t.Error("17 bits were accepted as 16")
	}
}

// python runs a script in dir with the NumPy, pandas and pyarrow of ROOTNUM_PEER_PYTHON.
func python(t *testing.T, dir, script string) string {
	t.Helper()
	program := os.Getenv("ROOTNUM_PEER_PYTHON")
	if program == "" {
		testenv.Missing(t, "ROOTNUM_PEER_PYTHON")
	}
	command := exec.CommandContext(t.Context(), program, "-c", script)
	command.Dir = dir
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return strings.TrimSpace(string(out))
}

func TestPythonOpensRecords(t *testing.T) {
	dir := t.TempDir()
	for name, data := range map[string][]byte{
		"t.csv":      written(t, CSV, sampleSchema(), sampleRecords()),
		"t.npy":      written(t, NPY, sampleSchema(), sampleRecords()),
		"t.parquet":  written(t, Parquet, sampleSchema(), sampleRecords()),
		"short.npy":  written(t, NPY, Schema{Vector: "x", Element: Int16, Length: 2}, []Record{{Ints: []int32{7, -2}}}),
		"matrix.npy": written(t, NPY, Schema{Vector: "x", Element: Float32, Length: 2}, []Record{{Floats: []float32{0.5, -2}}}),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got := python(t, dir, `
import numpy as np, pandas as pd, pyarrow.parquet as pq
a, p, c, m = np.load("t.npy"), pd.read_parquet("t.parquet"), pd.read_csv("t.csv"), np.load("matrix.npy", mmap_mode="r")
print(a["name"].tolist(), a["conductor"].tolist(), a["ap"].tolist())
print(list(p.columns), p.conductor.tolist(), np.stack(p.ap).dtype, np.stack(p.ap).tolist())
print(pq.read_metadata("t.parquet").metadata[b"seed"], c.ap_1.tolist(), m.dtype, m.tolist(), repr(np.load("short.npy")))`)
	want := `[b'37a', b'big'] [37, 9223372036854775807] [[-2, -3, -2], [-2147483648, 0, 2147483647]]
['name', 'conductor', 'sum', 'ap'] [37, 9223372036854775807] int32 [[-2, -3, -2], [-2147483648, 0, 2147483647]]
b'7' [-3, 0] float32 [[0.5, -2.0]] array([[ 7, -2]], dtype=int16)`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestParquetIsWrittenInRowGroups(t *testing.T) {
	if testing.Short() {
		t.Skip("writes nine million values")
	}
	record := Record{Scalars: sampleRecords()[0].Scalars, Ints: make([]int32, rowGroupBytes/4/8)}
	schema := sampleSchema()
	schema.Length = len(record.Ints)
	data := written(t, Parquet, schema, slices.Repeat([]Record{record}, 9))
	file, err := parquetfile.Open(bytes.NewReader(data), int64(len(data)))
	if err != nil || len(file.RowGroups()) != 2 || file.NumRows() != 9 {
		t.Errorf("nine eighths of a row group were not written as two: %v", err)
	}
}

// No file makes the readers panic, or gives a record that does not fit its schema.
func FuzzOpenRecords(f *testing.F) {
	f.Add(written(f, NPY, sampleSchema(), sampleRecords()))
	f.Add(written(f, NPY, Schema{Vector: "x", Element: Float32, Length: 2}, []Record{{Floats: []float32{1, 2}}}))
	f.Add(written(f, Parquet, sampleSchema(), sampleRecords()))
	f.Fuzz(func(t *testing.T, data []byte) {
		stored, err := OpenRecords(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return
		}
		for record, err := range stored.All() {
			if err == nil && len(record.Scalars) != len(stored.Schema.Columns) {
				t.Fatalf("%d scalars for %d columns", len(record.Scalars), len(stored.Schema.Columns))
			}
			break
		}
	})
}
