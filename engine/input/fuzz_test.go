package input

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"

	"github.com/rootnum/rootnum/engine/table"
	"github.com/rootnum/rootnum/internal/parquetfile"
)

// fuzzRows stops a small file that honestly holds billions of equal rows.
const fuzzRows = 1000

func checkKind(t *testing.T, err error) {
	t.Helper()
	if err != nil && (strings.HasPrefix(kindOf(err), "untyped") || len(err.Error()) > 1000) {
		t.Fatalf("a poor error: %v", err)
	}
}

func FuzzDecodeRequest(f *testing.F) {
	for text := range badRequests {
		f.Add([]byte(text))
	}
	f.Add([]byte(`{"id":"a","lfunction":{"degree":2,"conductor":"37","ap":[-2,-3]},"models":["m"],"effort":1}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		request, err := DecodeRequest(data)
		checkKind(t, err)
		if request.ID != nil && !json.Valid(request.ID) {
			t.Fatalf("the id %q is not JSON", request.ID)
		}
		var want map[string]json.RawMessage
		if members, err := objectMembers(data); err == nil && utf8.Valid(data) && json.Unmarshal(data, &want) == nil {
			maps.DeleteFunc(want, func(_ string, value json.RawMessage) bool { return string(value) == "null" })
			if len(members) != len(want) || slices.ContainsFunc(members, func(m member) bool { return !bytes.Equal(m.value, want[m.key]) }) {
				t.Fatalf("our members are %q, and encoding/json's %q", members, want)
			}
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, c := range slices.Concat(cleanShapes, badShapes) {
		f.Add([]byte(c.text))
	}
	f.Fuzz(checkRead)
}

func checkRead(t *testing.T, data []byte) {
	count := 0
	for row, err := range Read(bytes.NewReader(data)) {
		checkKind(t, err)
		checkKind(t, row.Err)
		if err == nil && (row.Line < 1 || row.ID != nil && !json.Valid(row.ID)) {
			t.Fatalf("a bad row: %+v", row)
		}
		if count++; count > fuzzRows {
			break
		}
	}
}

// dictionaryParquet has the encodings that pandas uses, and no compression to hide them.
func dictionaryParquet(t testing.TB, options ...parquet.WriterOption) []byte {
	type entry struct {
		ID    string  `parquet:"id,dict,optional"`
		AInvs []int64 `parquet:"ainvs,list"`
	}
	var out bytes.Buffer
	if err := parquet.Write(&out, []entry{{"a", []int64{0, 0, 1, -1, 0}}, {"b", []int64{0, 1, 1, -2, 0}}}, options...); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func checkParquet(t *testing.T, data []byte) {
	if allocated := allocatedBy(func() { checkRead(t, data) }); allocated > 1<<30 {
		t.Fatalf("%d bytes made us allocate %d", len(data), allocated)
	}
}

func FuzzParquet(f *testing.F) {
	f.Add(written(f, table.Parquet))
	f.Add(dictionaryParquet(f))
	f.Add(dictionaryParquet(f, parquet.DataPageVersion(1)))
	f.Add(dictionaryParquet(f, parquet.DataPageVersion(1), parquet.Compression(&parquet.Zstd)))
	f.Fuzz(checkParquet)
}

// Wherever a count may stand, a count of billions is refused or harmless.
func TestParquetClaims(t *testing.T) {
	if testing.Short() {
		t.Skip("opens a few thousand files")
	}
	for _, file := range [][]byte{dictionaryParquet(t), dictionaryParquet(t, parquet.DataPageVersion(1))} {
		footer := len(file) - 8 - int(binary.LittleEndian.Uint32(file[len(file)-8:]))
		for i := len(parquetfile.Magic); i < len(file)-14; i++ {
			// As the length of a run or a string, and as a list of structures.
			for _, claim := range []string{"\xfe\xff\xff\xff\x07", "\xfc\xff\xff\xff\xff\x07"} {
				damaged := slices.Clone(file)
				if i < footer {
					copy(damaged[i:], claim)
				} else {
					damaged = slices.Replace(damaged, i, i+1, []byte(claim)...)
					binary.LittleEndian.PutUint32(damaged[len(damaged)-8:], uint32(len(damaged)-8-footer))
				}
				if allocated := allocatedBy(func() { checkRead(t, damaged) }); allocated > 16<<20 {
					t.Errorf("a claim at byte %d made us allocate %d", i, allocated)
				}
			}
		}
	}
}
