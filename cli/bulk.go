package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/api"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/stream"
	"github.com/rootnum/rootnum/engine/table"
	"github.com/rootnum/rootnum/internal/badinput"
)

// bulk runs one job over a command's curves and writes the results.
type bulk[Reply any] struct {
	curves
	results
	job stream.Job[Reply]
	// schema and record lay out a reply in a table. record is also called for a
	// failure, with a zero reply. Without asTable, JSON Lines has the HTTP replies.
	schema  table.Schema
	record  func(row *input.Row, reply Reply, failure *problem.Problem) table.Record
	asTable bool
	// filter, if set, stands between the records and their writer.
	filter func(table.Writer) table.Writer
}

// result is one row's output: a line of JSON or a record.
type result struct {
	line      []byte
	record    table.Record
	complaint string
}

func (b *bulk[Reply]) run(command *cobra.Command, args []string) error {
	progress := startProgress(command.ErrOrStderr(), "curves")
	defer progress.stop()
	var run runDigest
	if b.shard != (shard{}) && b.toFile() {
		run = newRunDigest(command, b.defaults)
		b.onRow = run.add
	}
	err := b.write(command.OutOrStdout(), func(w io.Writer, flush func() error) error {
		put, finish, err := b.sink(w)
		if err != nil {
			return err
		}
		err = stream.Stream[Reply, result]{
			Job:    stream.WithDefaults(b.job, b.defaults),
			Encode: b.encode,
			Emit: func(results []result) error {
				for i := range results {
					if results[i].complaint != "" {
						progress.complain(results[i].complaint)
					}
					if err := put(&results[i]); err != nil {
						return err
					}
				}
				progress.add(len(results))
				return flush()
			},
		}.Run(command.Context(), b.rows(args, command.InOrStdin()))
		if err != nil && progress.count() == 0 {
			return err
		}
		return errors.Join(err, finish())
	})
	if err == nil && b.onRow != nil {
		err = run.writeReceipt(b.path, b.shard)
	}
	if err == nil && progress.count() == 0 {
		slog.Warn("the input has no curves", "shard", b.shard.String())
	}
	return cmp.Or(err, progress.verdict("had errors"))
}

func (b *bulk[Reply]) repliesAsJSON() bool { return b.format == table.JSONL && !b.asTable }

func (b *bulk[Reply]) sink(w io.Writer) (put func(*result) error, finish func() error, err error) {
	if b.repliesAsJSON() {
		return func(r *result) error {
			_, err := w.Write(r.line)
			return err
		}, func() error { return nil }, nil
	}
	writer, err := table.NewWriter(w, b.format, b.schema)
	if err != nil {
		return nil, nil, err
	}
	if b.filter != nil {
		writer = b.filter(writer)
	}
	return func(r *result) error { return writer.Write(r.record) }, writer.Close, nil
}

func (b *bulk[Reply]) encode(row *input.Row, reply Reply, failure *problem.Problem) (r result, err error) {
	if failure != nil {
		r.complaint = complaint(row, failure.Detail)
	}
	if b.repliesAsJSON() {
		r.line, err = api.JSONLine(row, reply, failure)
	} else {
		r.record = b.record(row, reply, failure)
	}
	return r, err
}

// complaint says on one line which row is at fault, and why.
func complaint(row *input.Row, detail string) string {
	place := fmt.Sprintf("line %d", row.Line)
	if row.Line == 0 {
		place = badinput.Excerpt(row.Curve)
	}
	return table.Printable(place + ": " + detail)
}
