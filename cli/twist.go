package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/report"
	"github.com/rootnum/rootnum/engine/stream"
	"github.com/rootnum/rootnum/engine/table"
)

// runWithRanks runs predict, and then sums up the ranks of any lists and ranges of twists.
func runWithRanks(b *bulk[*predict.Answer], command *cobra.Command, args []string) error {
	var ranks report.RankSummary
	b.observe = ranks.Add
	err := b.run(command, args)
	exit, _ := errors.AsType[exitError](err)
	if summary := ranks.String(); summary != "" && (err == nil || exit.status == statusBadRows) {
		fmt.Fprintln(command.ErrOrStderr(), summary)
	}
	return err
}

// addColumnTwist is addColumnT for twists. Without the column, a row that brings a twist of
// its own would be taken for its curve, so it is refused. A matrix names no curve either.
func (b *bulk[Reply]) addColumnTwist() {
	job, record := b.job, b.record
	switch {
	case !b.lacksT:
	case b.defaults.Twist != "" || b.format == table.JSONL:
		b.schema.Columns = append(b.schema.Columns, report.TwistColumn)
		b.record = func(row *input.Row, reply Reply, failure *problem.Problem) table.Record {
			r := record(row, reply, failure)
			r.Scalars = append(r.Scalars, report.TwistCell(row))
			return r
		}
	case b.format != table.NPY:
		b.job = func(ctx context.Context, r input.Request) (stream.Plan[Reply], error) {
			if r.Twist != "" {
				return stream.Plan[Reply]{}, problem.New(problem.InvalidRequest, "this table has no column for the row's twist; add --twist=1, or use --format jsonl")
			}
			return job(ctx, r)
		}
	}
}
