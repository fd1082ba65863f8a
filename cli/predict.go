package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/report"
	"github.com/rootnum/rootnum/engine/serving"
	"github.com/rootnum/rootnum/engine/table"
)

func (a *app) predictCommand() *cobra.Command {
	var b bulk[*predict.Answer]
	command := &cobra.Command{
		Use:   "predict [CURVE... | --file F | --family F --t T]",
		Short: "Give the root number and rank of curves, and how far to trust them",
		Long: `Give each curve's conductor, root number and rank, with the basis of each: exact
(local root numbers), bounds (descent and points meet), numerical (the L-series),
predicted (a model, with its probability) or unknown. What a bound assumes stands
beside it, and a model chooses only between the bounds.

A bad row is reported with its line, the rest go on, and the exit status is 4.`,
		Example: `  rootnum predict '[0,0,1,-1,0]' 389a1 'y^2 = x^3 - 2x + 7'
  rootnum predict '[x^2+x, x^3+1]' --model all --format jsonl
  rootnum predict '[0,0,1,-79,342]' --certify
  rootnum predict 5077a1 --character -3 --sum bober
  rootnum predict --family 'y^2 = x^3 + t*x + 1' --t=3/8,1..20
  rootnum predict 11a1 --twist=-400..400
  rootnum predict --file curves.csv --out answers.csv`,
		RunE: func(command *cobra.Command, args []string) error {
			if err := b.settle(); err != nil {
				return err
			}
			catalog, err := serving.NewCatalog(a.store)
			if err != nil {
				return err
			}
			engine := predict.NewEngine(catalog, a.settings.Budget)
			if err := engine.CheckOptions(b.defaults); err != nil {
				return exitError{statusUsage, err}
			}
			b.job, b.schema, b.record = engine.Predict, report.AnswerSchema(), report.AnswerRecord
			if b.format == table.Terminal {
				b.schema, b.record = report.ReadableSchema(), report.ReadableRecord
			}
			return runWithRanks(&b, command, args)
		},
	}
	b.curves.addFlags(command)
	b.addHintFlags(command)
	b.results.addFlags(command, table.Terminal, table.JSONL, table.CSV, table.Parquet)
	flags := command.Flags()
	flags.StringSliceVarP(&b.defaults.Models, "model", "m", nil, "run this `model`, a pattern such as 'gru-*', all or none (default: the best in range); repeatable")
	flags.Uint64Var(&b.defaults.MaxPrime, "max-prime", 0, "let models read, and end sums at, the primes up to `X`")
	flags.IntVar(&b.defaults.Effort, "effort", feature.DefaultEffort, fmt.Sprintf("how much work to allow, from 1 to %d; each step is four times the last", feature.MaxEffort))
	flags.StringSliceVar(&b.defaults.Sums, "sum", nil, fmt.Sprintf("also give this `sum`: one of %s, or bober for Bober's bound; repeatable", analytic.Sums()))
	flags.BoolVar(&b.defaults.Certify, "certify", false, "find bounds and points even where the L-series has answered, and search longer")
	flags.Func("point", "a known point `x,y` of the curve as it is written, or its x alone; repeatable", func(text string) error {
		p, err := input.ParsePoint(text)
		b.defaults.Points = append(b.defaults.Points, p)
		return err
	})
	_ = command.RegisterFlagCompletionFunc("model", a.completeModels)
	return command
}
