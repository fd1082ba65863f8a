package cli

import (
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/arith/explicit"
	"github.com/rootnum/rootnum/engine/bound"
	"github.com/rootnum/rootnum/engine/predict"
)

func (a *app) boundCommand() *cobra.Command {
	var (
		c   curves
		run bound.Run
	)
	command := &cobra.Command{
		Use:   "bound CURVE --max-prime X [--dir D]",
		Short: "Bound one curve's rank from above by the explicit formula, in a long run",
		Long: `Bound the order of vanishing from above, under GRH, from the primes up to X. Under BSD
that bounds the rank. Memory does not grow with X, and the discriminant need not factor.

With --dir, each finished block of primes is kept there. The same command then resumes,
goes on to a larger X, or adds up the blocks that its shards have left.`,
		Example: `  rootnum bound '[0,0,1,-79,342]' --max-prime 1000000
  rootnum bound "$curve" --max-prime 20000000000 --dir sums --shard 0/2`,
		RunE: func(command *cobra.Command, args []string) error {
			if run.Shard, run.Shards = c.shard.parts(); run.Shards > 1 && run.Dir == "" {
				return usageError("--shard needs --dir")
			}
			row := argumentRow(args[0])
			if row.Err != nil {
				return row.Err
			}
			row.Inherit(&c.defaults)
			subject, err := predict.NewEngine(nil, a.settings.Budget).Resolve(command.Context(), row.Request)
			if err != nil {
				return err
			}
			if err := run.Check(subject.L); err != nil {
				return exitError{statusUsage, err}
			}
			progress := startProgress(command.ErrOrStderr(), "blocks of primes")
			run.Finished = func() { progress.add(1) }
			result, err := run.Bound(command.Context(), subject.Result)
			if progress.stop(); err != nil {
				return err
			}
			_, err = fmt.Fprint(command.OutOrStdout(), boundText(result, run.MaxPrime))
			return err
		},
		Args: cobra.ExactArgs(1),
	}
	c.addHintFlags(command)
	flags := command.Flags()
	flags.Uint64Var(&run.MaxPrime, "max-prime", 0, "read the primes up to `X`")
	flags.StringVar(&run.Dir, "dir", "", "keep the sums of finished blocks in this `directory`")
	flags.Var(&c.shard, "shard", "compute only every n-th block, from block i")
	return command
}

func boundText(r bound.Result, wanted uint64) (text string) {
	if r.MaxPrime < wanted {
		text = "Other shards have blocks to finish. Run this again without --shard when they have.\n"
	}
	if r.MaxPrime == 0 {
		return text
	}
	text += fmt.Sprintf("primes up to        %d\nsum over the zeros  at most %.4f\n", r.MaxPrime, math.Ceil(r.Sum*1e4)/1e4)
	text += fmt.Sprintf("order of vanishing  at most %d under GRH", r.MaxOrder)
	if r.MaxOrder < explicit.MaxOrder(r.Sum) {
		text += ", by the root number"
	}
	return text + fmt.Sprintf("\nrank                at most %d under GRH and BSD\n", r.MaxOrder)
}
