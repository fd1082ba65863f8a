package table

import (
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/rootnum/rootnum/internal/parquetfile"
)

// Records is a stored table, opened for reading.
type Records struct {
	// Schema is as it was written, except for what the format does not keep. The
	// vector of a plain .npy matrix is named "values".
	Schema Schema
	Len    int64
	all    iter.Seq2[Record, error]
}

// OpenRecords opens a .npy or Parquet file that a [Writer] wrote.
func OpenRecords(file io.ReaderAt, size int64) (*Records, error) {
	magic := make([]byte, len(npyMagic))
	if _, err := file.ReadAt(magic, 0); err != nil && err != io.EOF {
		return nil, err
	}
	switch {
	case string(magic) == npyMagic:
		return openNPY(file, size)
	case strings.HasPrefix(string(magic), parquetfile.Magic):
		return openParquetRecords(file, size)
	}
	return nil, errors.New("not a .npy or Parquet file")
}

// All streams the records from the start. Each is the caller's to keep, and an
// error is the last thing yielded.
func (r *Records) All() iter.Seq2[Record, error] { return r.all }

func (r *Record) allocate(element Element, length int) {
	switch {
	case length == 0:
	case element == Float32:
		r.Floats = make([]float32, length)
	default:
		r.Ints = make([]int32, length)
	}
}
