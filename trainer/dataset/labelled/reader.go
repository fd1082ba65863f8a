// Package labelled reads a user's file of L-functions with their ranks or root
// numbers, to train on, to score models on, or to make a dataset from.
package labelled

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"

	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/internal/parallel"
	"github.com/rootnum/rootnum/trainer/dataset"
)

// readChunk is how many rows of a file are worked on together.
const readChunk = 1024

// Reader reads labelled files, in any form that input.Read takes.
type Reader struct {
	Engine   *predict.Engine
	Settings input.Settings
	// Stdin is the file named "-".
	Stdin io.Reader
	// Character, if not 0, multiplies every row that names no character.
	Character int64
}

// Row is an example with the line that it came from.
type Row struct {
	dataset.Example
	Line int
	err  error
}

// Summary is what is known of a file once it has been read.
type Summary struct {
	Path string
	// Digest is a checksum of its bytes, and of any columns that the user named.
	Digest  string
	BadRows int
}

// RefuseBadRows is for a use of the file that could not report them afterwards.
func (s Summary) RefuseBadRows() error {
	if s.BadRows > 0 {
		return fmt.Errorf("%s has %d bad rows", s.Path, s.BadRows)
	}
	return nil
}

// Each hands over the file's rows some at a time. A bad row is logged with its
// line, counted, and left out.
func (r Reader) Each(ctx context.Context, path string, use func([]Row) error) (Summary, error) {
	summary, in, hash := Summary{Path: path}, r.Stdin, sha256.New()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return summary, err
		}
		defer file.Close()
		in = file
	}
	// A pipe may stay silent for ever, and a read of it cannot be interrupted.
	relayed, relay := io.Pipe()
	defer relayed.Close()
	defer context.AfterFunc(ctx, func() { relay.CloseWithError(ctx.Err()) })()
	go func() {
		_, err := io.Copy(relay, in)
		relay.CloseWithError(err)
	}()
	var chunk []input.Row
	flush := func() error {
		good, err := r.resolve(ctx, path, chunk)
		if err != nil {
			return err
		}
		summary.BadRows += len(chunk) - len(good)
		chunk = chunk[:0]
		return use(good)
	}
	for row, err := range r.Settings.Read(io.TeeReader(relayed, hash)) {
		if err != nil {
			return summary, fmt.Errorf("%s: %w", path, err)
		}
		if row.Note != "" {
			slog.Warn(row.Note, "file", path)
		}
		if chunk = append(chunk, row); len(chunk) == readChunk {
			if err := flush(); err != nil {
				return summary, err
			}
		}
	}
	err := flush()
	if r.Settings.NamesColumns() {
		hash.Write(fmt.Appendf(nil, "%q %q", r.Settings.Columns, r.Settings.CurveColumn))
	}
	summary.Digest = hex.EncodeToString(hash.Sum(nil))
	return summary, err
}

func (r Reader) resolve(ctx context.Context, path string, chunk []input.Row) ([]Row, error) {
	rows := make([]Row, len(chunk))
	err := parallel.For(ctx, len(chunk), func(i int) error {
		rows[i].Line = chunk[i].Line
		rows[i].Example, rows[i].err = r.example(ctx, chunk[i])
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(rows, func(row Row) bool {
		if row.err != nil {
			slog.Warn("bad row", "file", path, "line", row.Line, "error", row.err)
		}
		return row.err != nil
	}), nil
}

// example takes the row's own labels. Where it has no root number, that comes from
// the parity of its rank, or else from its equation.
func (r Reader) example(ctx context.Context, row input.Row) (dataset.Example, error) {
	if row.Err != nil {
		return dataset.Example{}, row.Err
	}
	row.Character = cmp.Or(row.Character, r.Character)
	subject, err := r.Engine.Resolve(ctx, row.Request)
	if err != nil {
		return dataset.Example{}, err
	}
	label := dataset.Label{Rank: dataset.UnknownRank}
	if known := row.Known; known.Rank != nil && known.RankAtLeast {
		label.Rank, label.AtLeast = *known.Rank, true
	} else if known.Rank != nil {
		label = dataset.RankLabel(*known.Rank)
	}
	label.RootNumber = cmp.Or(row.Known.RootNumber, label.RootNumber, subject.RootNumber)
	return dataset.Example{L: subject.L, Label: label}, nil
}

// Examples reads a whole file, which must have a good row.
func (r Reader) Examples(ctx context.Context, path string) (examples []dataset.Example, summary Summary, err error) {
	summary, err = r.Each(ctx, path, func(rows []Row) error {
		for _, row := range rows {
			examples = append(examples, row.Example)
		}
		return nil
	})
	if err == nil && examples == nil {
		err = fmt.Errorf("%s has no usable row", path)
	}
	return examples, summary, err
}
