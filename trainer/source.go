package trainer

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

	"github.com/rootnum/rootnum/internal/input"
	"github.com/rootnum/rootnum/internal/parallel"
	"github.com/rootnum/rootnum/internal/predict"
	"github.com/rootnum/rootnum/trainer/dataset"
)

// readChunk is how many rows of a file are worked on together.
const readChunk = 1024

// Reader reads labelled files, in any form that input.Read takes.
type Reader struct {
	Engine *predict.Engine
	// Stdin is the file named "-".
	Stdin io.Reader
	// Character, if not 0, multiplies every row that names no character.
	Character int64
}

// labelledRow is an example with the line that it came from.
type labelledRow struct {
	dataset.Example
	line int
	err  error
}

// fileSummary is what is known of a file once it has been read.
type fileSummary struct {
	digest  string
	badRows int
}

// each hands over the file's rows some at a time. A bad row is logged with its
// line, counted, and left out.
func (r Reader) each(ctx context.Context, path string, use func([]labelledRow) error) (fileSummary, error) {
	in, hash := r.Stdin, sha256.New()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return fileSummary{}, err
		}
		defer file.Close()
		in = file
	}
	var summary fileSummary
	var chunk []input.Row
	flush := func() error {
		good, err := r.resolve(ctx, path, chunk)
		if err != nil {
			return err
		}
		summary.badRows += len(chunk) - len(good)
		chunk = chunk[:0]
		return use(good)
	}
	for row, err := range input.Read(io.TeeReader(in, hash)) {
		if err != nil {
			return summary, fmt.Errorf("%s: %w", path, err)
		}
		if row.Note != "" {
			slog.Info(row.Note, "file", path)
		}
		if chunk = append(chunk, row); len(chunk) == readChunk {
			if err := flush(); err != nil {
				return summary, err
			}
		}
	}
	err := flush()
	summary.digest = hex.EncodeToString(hash.Sum(nil))
	return summary, err
}

func (r Reader) resolve(ctx context.Context, path string, chunk []input.Row) ([]labelledRow, error) {
	rows := make([]labelledRow, len(chunk))
	err := parallel.For(ctx, len(chunk), func(i int) error {
		rows[i].line = chunk[i].Line
		rows[i].Example, rows[i].err = r.example(ctx, chunk[i])
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(rows, func(row labelledRow) bool {
		if row.err != nil {
			slog.Warn("bad row", "file", path, "line", row.line, "error", row.err)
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
	label.RootNumber = cmp.Or(row.Known.RootNumber, label.RootNumber)
	if computed := subject.RootNumber.Value; label.RootNumber == 0 && computed != nil {
		label.RootNumber = *computed
	}
	return dataset.Example{L: subject.L, Label: label}, nil
}

// source reads a file to train on. With no path, the source is the built-in data.
func (r Reader) source(ctx context.Context, path, cache string) (Source, error) {
	source := Source{Cache: cache}
	if path == "" {
		return source, nil
	}
	summary, err := r.each(ctx, path, func(rows []labelledRow) error {
		for _, row := range rows {
			source.Examples = append(source.Examples, row.Example)
		}
		return nil
	})
	if err == nil && source.Examples == nil {
		err = fmt.Errorf("%s has no usable row", path)
	}
	source.Digest, source.badRows = summary.digest, summary.badRows
	return source, err
}
