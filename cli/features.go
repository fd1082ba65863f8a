package cli

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/stream"
	"github.com/rootnum/rootnum/engine/table"
)

func (a *app) featuresCommand() *cobra.Command {
	var b bulk[*predict.Features]
	command := &cobra.Command{
		Use:   "features [CURVE... | --file F | --family F --t T]",
		Short: "Average a_p in bins, as the paper's small models read them",
		Long: `Give the mean of a_p over each of --bins equal parts of (0, N]. JSON Lines has the
full vector and the partial one, which lacks the first four bins. The other formats
have the full one. An .npy file is a matrix with a row for each input, and a bad
input's row holds NaN.`,
		Example: `  rootnum features 389a1 --bins 16
  rootnum features --file curves.txt --out bins.npy`,
		RunE: func(command *cobra.Command, args []string) error {
			if err := b.settle(); err != nil {
				return err
			}
			if err := (feature.Spec{Kind: feature.Bins, Bins: b.defaults.Bins}).Validate(); err != nil {
				return exitError{statusUsage, err}
			}
			b.job = predict.NewEngine(nil, a.settings.Budget).Features
			if b.format != table.JSONL {
				tabulateFeatures(&b)
			}
			return b.run(command, args)
		},
	}
	b.curves.addFlags(command)
	b.addHintFlags(command)
	b.results.addFlags(command, table.JSONL, table.CSV, table.NPY, table.Parquet)
	command.Flags().IntVar(&b.defaults.Bins, "bins", predict.DefaultBins, "the number of bins")
	return command
}

func tabulateFeatures(b *bulk[*predict.Features]) {
	job, layout := b.job, vectorLayout{format: b.format, name: "bins", length: b.defaults.Bins, real: true}
	b.lacksT = true
	b.schema = layout.schema(func(i int) string { return "bin_" + strconv.Itoa(i+1) })
	b.job = func(ctx context.Context, r input.Request) (stream.Plan[*predict.Features], error) {
		if r.Bins != layout.length {
			return stream.Plan[*predict.Features]{}, errOwnOptions(b.format)
		}
		return job(ctx, r)
	}
	b.record = func(row *input.Row, reply *predict.Features, failure *problem.Problem) table.Record {
		record := layout.record(row, failure)
		if failure == nil {
			record.Floats = reply.Full
		}
		return record
	}
}
