package dataset

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/rootnum/rootnum/engine/table"
	"github.com/rootnum/rootnum/internal/durable"
	"github.com/rootnum/rootnum/internal/parallel"
)

// FileFormat is the version of a dataset file's columns and of its manifest.
const FileFormat = 1

// Manifest describes a dataset file. It lies beside it, under the file's name with
// .json added, and is written last.
type Manifest struct {
	Format int `json:"format"`
	// Contents says what the whole dataset is, and Rows how long.
	Contents json.RawMessage `json:"contents"`
	Rows     int             `json:"rows"`
	// The file holds part Shard, from 0, of Shards equal runs of the rows.
	Shard  int `json:"shard"`
	Shards int `json:"shards"`
}

// ManifestPath returns where the manifest of a dataset file lies.
func ManifestPath(path string) string { return path + ".json" }

func (m Manifest) span() (first, end int) {
	return m.Shard * m.Rows / m.Shards, (m.Shard + 1) * m.Rows / m.Shards
}

// save writes a file and then its manifest, so that neither is ever seen in part,
// nor the one with an older other.
func (m Manifest) save(path string, format table.Format, schema table.Schema, fill func(table.Writer) error) error {
	text, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	schema.Metadata = map[string]string{"rootnum.dataset": string(text)}
	err = durable.Write(path, func(w io.Writer) error {
		writer, err := table.NewWriter(w, format, schema)
		if err != nil {
			return err
		}
		if err := errors.Join(fill(writer), writer.Close()); err != nil {
			return err
		}
		if err := os.Remove(ManifestPath(path)); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	})
	if err != nil {
		return err
	}
	return durable.WriteFile(ManifestPath(path), append(text, '\n'))
}

// Export is a dataset whose rows are computed as they are written.
type Export struct {
	contents any
	rows     int
	schema   table.Schema
	records  func(ctx context.Context, first, end int) ([]table.Record, error)
}

// Rows are computed in chunks of up to this many rows and values.
const (
	exportRows   = 1024
	exportValues = 1 << 22
)

// Save streams one of shards parts of the dataset to a .npy or Parquet file. It
// tells progress of each run of rows that it has written.
func (e Export) Save(ctx context.Context, path string, format table.Format, shard, shards int, progress func(rows int)) error {
	if shard < 0 || shard >= shards || shards > e.rows {
		return fmt.Errorf("%d rows have no shard %d/%d", e.rows, shard, shards)
	}
	contents, err := json.Marshal(e.contents)
	if err != nil {
		return err
	}
	manifest := Manifest{FileFormat, contents, e.rows, shard, shards}
	first, end := manifest.span()
	step := min(exportRows, exportValues/e.schema.Length)
	var starts []int
	for start := first; start < end; start += step {
		starts = append(starts, start)
	}
	compute := func(ctx context.Context, start int) ([]table.Record, error) {
		return e.records(ctx, start, min(end, start+step))
	}
	return manifest.save(path, format, e.schema, func(writer table.Writer) error {
		return parallel.Ordered(ctx, slices.Values(starts), compute, func(records []table.Record) error {
			for _, record := range records {
				if err := writer.Write(record); err != nil {
					return err
				}
			}
			progress(len(records))
			return nil
		})
	})
}

var partColumn = table.Column{Name: "part", Kind: table.Text, Width: len("validation")}
