package cli

import (
	"context"
	"encoding/json"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/stream"
	"github.com/rootnum/rootnum/engine/table"
)

func (a *app) tracesCommand() *cobra.Command {
	var b bulk[*predict.Traces]
	command := &cobra.Command{
		Use:   "traces [CURVE... | --file F | --family F --t T] --max-prime X",
		Short: "List a_p for a range of primes",
		Long: `List a_p of each curve's L-function for the primes from --min-prime to --max-prime.
In degree 3 they are chi(p) + a_p/sqrt(p). An .npy file is a matrix with a row for
each input, and a bad input's row holds -2147483648, or NaN in degree 3.`,
		Example: `  rootnum traces 37a1 --max-prime 100
  rootnum traces '[0,0,1,-7,6]' --min-prime 1000000000000 --max-prime 1000000001000
  rootnum traces --file curves.txt --max-prime 10000 --out traces.parquet`,
		RunE: func(command *cobra.Command, args []string) error {
			if err := b.settle(); err != nil {
				return err
			}
			engine := predict.NewEngine(nil, a.settings.Budget)
			b.job = engine.Traces
			// In JSON Lines each request may bring its own range.
			if b.format != table.JSONL || b.defaults.MaxPrime != 0 {
				if err := engine.CheckPrimes(b.defaults.MinPrime, b.defaults.MaxPrime); err != nil {
					return exitError{statusUsage, err}
				}
			}
			if b.format != table.JSONL {
				tabulateTraces(&b)
			}
			return b.run(command, args)
		},
	}
	b.curves.addFlags(command)
	b.results.addFlags(command, table.JSONL, table.CSV, table.NPY, table.Parquet)
	command.Flags().Uint64Var(&b.defaults.MinPrime, "min-prime", 2, "the lower bound `A` on p")
	command.Flags().Uint64Var(&b.defaults.MaxPrime, "max-prime", 0, "the upper bound `X` on p")
	return command
}

// tabulateTraces gives b a column for each prime, which every row must then share.
func tabulateTraces(b *bulk[*predict.Traces]) {
	options, job := b.defaults, b.job
	primes := integer.Primes(options.MinPrime, options.MaxPrime)
	layout := vectorLayout{format: b.format, name: "ap", length: len(primes), real: options.Character != 0}
	b.lacksT = true
	b.schema = layout.schema(func(i int) string { return "a_" + strconv.FormatUint(primes[i], 10) })
	b.schema.Metadata = map[string]string{"min_prime": strconv.FormatUint(options.MinPrime, 10), "max_prime": strconv.FormatUint(options.MaxPrime, 10)}
	b.job = func(ctx context.Context, r input.Request) (stream.Plan[*predict.Traces], error) {
		third := r.Character != 0 || r.LFunction != nil && r.LFunction.Degree == 3 && r.LFunction.Gamma == nil
		if r.MinPrime != options.MinPrime || r.MaxPrime != options.MaxPrime || third != layout.real {
			return stream.Plan[*predict.Traces]{}, errOwnOptions(b.format)
		}
		plan, err := job(ctx, r)
		finish := plan.Finish
		plan.Finish = func(ctx context.Context) (*predict.Traces, error) {
			reply, err := finish(ctx)
			if err != nil {
				return nil, err
			}
			if _, wide := reply.AP.([]json.Number); wide {
				return nil, problem.New(problem.InvalidRequest, "these a_p are not all integers of 32 bits, which a table holds; JSON Lines keeps their digits")
			}
			return reply, nil
		}
		return plan, err
	}
	b.record = func(row *input.Row, reply *predict.Traces, failure *problem.Problem) table.Record {
		record := layout.record(row, failure)
		if failure != nil {
			return record
		}
		switch ap := reply.AP.(type) {
		case []int32:
			record.Ints = ap
		case []float64:
			record.Floats = make([]float32, len(ap))
			for i, value := range ap {
				record.Floats[i] = float32(value)
			}
		}
		return record
	}
}
