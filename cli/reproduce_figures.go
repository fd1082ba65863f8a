package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/engine/figure"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/trainer/paper"
)

// pictures is where figures go, and in what format.
type pictures struct{ dir, format string }

func (p *pictures) addFlags(command *cobra.Command) {
	command.Flags().StringVarP(&p.dir, "out", "o", "figures", "write the figures into this `directory`")
	command.Flags().StringVar(&p.format, "format", "svg", "the format of the figures: svg, png or pdf")
	command.PreRunE = func(*cobra.Command, []string) error {
		if _, err := figure.FormatOf(p.path(0)); err != nil {
			return usageError("--format is %q, and must be svg, png or pdf", p.format)
		}
		return nil
	}
}

func (p *pictures) path(number int) string {
	return filepath.Join(p.dir, fmt.Sprintf("figure-%d.%s", number, p.format))
}

// draw saves the numbered figures, or all. One that fails does not stop the rest.
func (p *pictures) draw(ctx context.Context, models *store.Store, cache string, numbers ...int) error {
	if len(numbers) == 0 {
		numbers = paper.Figures()
	}
	if err := os.MkdirAll(p.dir, 0o777); err != nil {
		return err
	}
	var failures error
	for _, number := range numbers {
		page, err := paper.Source{Models: models, Cache: cache}.Draw(ctx, number)
		if err == nil {
			err = page.Save(p.path(number))
		}
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err == nil {
			slog.Info("drew", "file", p.path(number))
		}
		failures = errors.Join(failures, err)
	}
	return failures
}

func (a *app) reproduceFiguresCommand() *cobra.Command {
	var out pictures
	var cache string
	command := &cobra.Command{
		Use:   "figures [NUMBER...]",
		Short: "Draw the paper's Figures 2, 3 and 8-12 from the models in service",
		Long: `Draw the murmurations (Figure 2), the bins of two curves (3), the learned filters
against log p / p (8 to 11) and a GRU's hidden states (12). Nothing is trained.`,
		Example: `  rootnum reproduce figures
  rootnum reproduce figures 2 10 --format png --out pictures`,
		RunE: func(command *cobra.Command, args []string) error {
			numbers := make([]int, len(args))
			for i, arg := range args {
				if numbers[i], _ = strconv.Atoi(arg); !slices.Contains(paper.Figures(), numbers[i]) {
					return usageError("the figures are %v, and %q is not one", paper.Figures(), arg)
				}
			}
			return out.draw(command.Context(), a.store, cache, numbers...)
		},
	}
	out.addFlags(command)
	addCacheFlag(command, &cache)
	return command
}

func (a *app) reproduceMurmurationsCommand() *cobra.Command {
	var out results
	var cache string
	command := &cobra.Command{
		Use:   "murmurations",
		Short: "Write the numbers of Figure 2 as JSON",
		Long: `Write the mean and standard deviation of each bin, by degree and root number, over
the paper's low-conductor data. The page's averages are an embedded copy of this.`,
		Example: `  rootnum reproduce murmurations > murmurations.json`,
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := checkExtension(out.path, "json"); err != nil {
				return err
			}
			table, err := paper.Murmurations(command.Context(), cache)
			if err != nil {
				return err
			}
			return out.write(command.OutOrStdout(), func(w io.Writer, _ func() error) error { return json.NewEncoder(w).Encode(table) })
		},
	}
	command.Flags().StringVarP(&out.path, "out", "o", "", "write to this `file`")
	addCacheFlag(command, &cache)
	return command
}
