package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/engine/table"
	"github.com/rootnum/rootnum/internal/durable"
	"github.com/rootnum/rootnum/trainer/dataset/genus2search"
	"github.com/rootnum/rootnum/trainer/dataset/genus2table"
)

// genus2Run is one run of the search for genus 2 curves.
type genus2Run struct {
	out, from   string
	generations int
	shard       shard
	search      genus2search.Search
}

func datasetGenus2Command() *cobra.Command {
	var run genus2Run
	command := &cobra.Command{
		Use:   "genus2 --out FILE",
		Short: "Search for genus 2 curves of small conductor, and label them",
		Long: `Search for genus 2 curves of Sato-Tate group USp(4) and small conductor, and write
one for each L-function, with its conductor, bad Euler factors, root number and
analytic rank, as Parquet.

The search runs in generations and saves after each. If the file exists, the search
goes on from there. With --shard it does a part of the one generation that follows
--from, and 'genus2 merge' joins the parts into the file that a single run writes.`,
		Example: `  rootnum dataset genus2 --out genus2.parquet
  rootnum dataset genus2 --from shipped --generations 60 --out more.parquet
  rootnum dataset genus2 --from shipped --shard 0/4 --out part-0.parquet
  rootnum dataset genus2 merge part-*.parquet --out next.parquet`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return run.run(command.Context()) },
	}
	flags := command.Flags()
	flags.StringVar(&run.out, "out", "", "Parquet `file` to write")
	flags.StringVar(&run.from, "from", "", "start from the table in this `file`, or from \"shipped\" (default: from nothing)")
	flags.IntVar(&run.generations, "generations", 0, "stop when the table has `n` generations (default: as many as the shipped one)")
	flags.IntVar(&run.search.Blocks, "blocks", 0, "scan `n` blocks of 21,025 small models in each generation (default: the table's, or 1024)")
	flags.Var(&run.shard, "shard", "do only part i of n, from 0, of the next generation")
	command.MarkFlagsMutuallyExclusive("generations", "shard")
	command.AddCommand(datasetGenus2MergeCommand())
	return command
}

func (r *genus2Run) run(ctx context.Context) error {
	if err := requireOut(r.out, table.Parquet); err != nil {
		return err
	}
	if r.generations < 0 {
		return usageError("--generations is %d, but cannot be negative", r.generations)
	}
	shipped, err := genus2table.Shipped()
	if err != nil {
		return err
	}
	var start genus2table.Table
	if r.from == "shipped" {
		start = shipped
	} else if r.from != "" {
		if start, err = genus2table.ReadFile(r.from); err != nil {
			return err
		}
	}
	if r.shard != (shard{}) {
		index, count := r.shard.parts()
		return r.search.Shard(ctx, start, index, count, r.out)
	}
	return r.search.Grow(ctx, start, cmp.Or(r.generations, shipped.Generations), r.out)
}

func datasetGenus2MergeCommand() *cobra.Command {
	var out string
	command := &cobra.Command{
		Use:     "merge SHARD... --out FILE",
		Short:   "Join the shards of one generation of the search",
		Example: `  rootnum dataset genus2 merge part-0.parquet part-1.parquet --out next.parquet`,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) (err error) {
			if err := cmp.Or(requireOut(out, table.Parquet), protectInputs(command, paths...)); err != nil {
				return err
			}
			parts := make([]genus2table.Table, len(paths))
			for i, path := range paths {
				if parts[i], err = genus2table.ReadFile(path); err != nil {
					return err
				}
			}
			merged, err := genus2search.Merge(parts)
			if err != nil {
				return err
			}
			return durable.Write(out, merged.Write)
		},
	}
	command.Flags().StringVar(&out, "out", "", "Parquet `file` to write")
	return command
}
