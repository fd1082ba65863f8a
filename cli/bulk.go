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
	// lacksT marks a table with no place of its own for a fibre's t, or for a twist.
	lacksT bool
	// line, if set, writes the JSON Lines in place of api.JSONLine.
	line func(row *input.Row, reply Reply, failure *problem.Problem) ([]byte, error)
	// observe, if set, is shown each reply, or the zero one of a failure, on all cores.
	observe func(row *input.Row, reply Reply)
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
	b.addColumnT()
	b.addColumnTwist()
	err := b.writeRows(command, progress, func() (rowSource, error) { return b.rows(args, command.InOrStdin()), nil })
	if err == nil && b.onRow != nil {
		err = run.writeReceipt(b.path, b.shard)
	}
	if err == nil && progress.count() == 0 {
		slog.Warn("the input has no curves", "shard", b.shard.String())
	}
	return cmp.Or(err, progress.verdict("had errors"))
}

// writeRows answers the rows that open gives, which it calls once the output is ready.
func (b *bulk[Reply]) writeRows(command *cobra.Command, progress *progress, open func() (rowSource, error)) error {
	return b.write(command.OutOrStdout(), func(w io.Writer, flush func() error) error {
		rows, err := open()
		if err != nil {
			return err
		}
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
		}.Run(command.Context(), rows)
		if err != nil && progress.count() == 0 {
			return err
		}
		return errors.Join(err, finish())
	})
}

// addColumnT gives the fibres of a family their t, in a table that does not show it already.
// JSON Lines can always have the column, since it leaves out an empty cell.
func (b *bulk[Reply]) addColumnT() {
	if !b.lacksT || !b.fibres.given() && b.format != table.JSONL {
		return
	}
	column, record := table.Column{Name: "t", Kind: table.Text}, b.record
	if b.format == table.NPY {
		column.Width = b.fibres.width()
	}
	b.schema.Columns = append(b.schema.Columns, column)
	b.record = func(row *input.Row, reply Reply, failure *problem.Problem) table.Record {
		r := record(row, reply, failure)
		if r.Scalars = append(r.Scalars, nil); row.T != "" {
			r.Scalars[len(r.Scalars)-1] = row.T
		}
		return r
	}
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
	if b.observe != nil {
		b.observe(row, reply)
	}
	switch {
	case !b.repliesAsJSON():
		r.record = b.record(row, reply, failure)
	case b.line != nil:
		r.line, err = b.line(row, reply, failure)
	default:
		r.line, err = api.JSONLine(row, reply, failure)
	}
	return r, err
}

// complaint says on one line which row is at fault, and why.
func complaint(row *input.Row, detail string) string {
	place := fmt.Sprintf("line %d", row.Line)
	if row.Line == 0 {
		place = badinput.Excerpt(row.Curve)
	}
	if row.Line == 0 && row.T != "" {
		place = "t = " + badinput.Excerpt(row.T)
	}
	if d := row.TwistShown(); d != 0 {
		place = fmt.Sprintf("%s twisted by %d", place, d)
	}
	return table.Printable(place + ": " + detail)
}
