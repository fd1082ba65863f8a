package cli

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/serving"
	"github.com/rootnum/rootnum/engine/stream"
	"github.com/rootnum/rootnum/engine/table"
)

func (a *app) featuresCommand() *cobra.Command {
	var b bulk[*predict.Features]
	command := &cobra.Command{
		Use:   "features [CURVE... | --file F | --family F --t T]",
		Short: "Average a_p in bins, or give what a model reads",
		Long: `Give the mean of a_p over each of --bins equal parts of (0, N], as the paper's small
models read them. JSON Lines has the full vector and the partial one, which lacks the
first four bins. The other formats have the full one.

With --model, give exactly what that model's ONNX graph reads, at the stage where
predict would stop with the same options.

An .npy file is a matrix with a row for each input, and a bad input's row holds NaN.`,
		Example: `  rootnum features 389a1 --bins 16
  rootnum features 389a1 --model resonance-rank
  rootnum features --file curves.txt --out bins.npy`,
		RunE: func(command *cobra.Command, args []string) error {
			if err := b.settle(); err != nil {
				return err
			}
			catalog, err := serving.NewCatalog(a.store)
			if err != nil {
				return err
			}
			engine := predict.NewEngine(catalog, a.settings.Budget)
			layout, heading, err := featureLayout(engine, b.defaults)
			if err != nil {
				return exitError{statusUsage, err}
			}
			if b.job, layout.format = engine.Features, b.format; b.format != table.JSONL {
				tabulateFeatures(&b, layout, heading)
			}
			return b.run(command, args)
		},
	}
	b.curves.addFlags(command)
	b.addHintFlags(command)
	b.results.addFlags(command, table.JSONL, table.CSV, table.NPY, table.Parquet)
	flags := command.Flags()
	flags.IntVar(&b.defaults.Bins, "bins", predict.DefaultBins, "the number of bins")
	flags.StringSliceVarP(&b.defaults.Models, "model", "m", nil, "give what this `model` reads, in place of the bins")
	flags.Uint64Var(&b.defaults.MaxPrime, "max-prime", 0, "let the model read the primes up to `X`")
	flags.IntVar(&b.defaults.Effort, "effort", feature.DefaultEffort, fmt.Sprintf("how much work to allow the model, from 1 to %d", feature.MaxEffort))
	command.MarkFlagsMutuallyExclusive("bins", "model")
	_ = command.RegisterFlagCompletionFunc("model", a.completeModels)
	return command
}

// featureLayout returns the vector that a request asks for, and the stem of its CSV headings.
func featureLayout(engine *predict.Engine, r input.Request) (layout vectorLayout, heading string, err error) {
	if !predict.NamesAModel(r) {
		return vectorLayout{name: "bins", length: r.Bins, real: true}, "bin_", feature.Spec{Kind: feature.Bins, Bins: r.Bins}.Validate()
	}
	m, err := engine.OneModel(r)
	if err != nil {
		return layout, "", err
	}
	return vectorLayout{name: "features", length: m.Card.Feature.Size(), real: true}, "feature_", nil
}

func tabulateFeatures(b *bulk[*predict.Features], layout vectorLayout, heading string) {
	job := b.job
	b.lacksT = true
	b.schema = layout.schema(func(i int) string { return heading + strconv.Itoa(i+1) })
	b.job = func(ctx context.Context, r input.Request) (stream.Plan[*predict.Features], error) {
		if r.Bins != b.defaults.Bins || !slices.Equal(r.Models, b.defaults.Models) {
			return stream.Plan[*predict.Features]{}, errOwnOptions(b.format)
		}
		return job(ctx, r)
	}
	b.record = func(row *input.Row, reply *predict.Features, failure *problem.Problem) table.Record {
		record := layout.record(row, failure)
		if failure == nil {
			record.Floats = slices.Concat(reply.Full, reply.Inputs) // it has only one of them
		}
		return record
	}
}
