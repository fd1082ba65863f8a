package cli

import (
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/trainer/scaling"
)

type largeFlags struct {
	trainingFlags
	out, resonance string
	effort         int
	shard          shard
}

func (a *app) reproduceLargeCommand() *cobra.Command {
	var f largeFlags
	command := &cobra.Command{
		Use:     "large [MODEL...] --out DIR",
		Aliases: []string{"figure13"},
		Short:   "Search and train the large networks, and draw Figure 13",
		Long: `Run the cells of the paper's Figure 13 and its experiment at N/25, print their test
accuracies with the fit of (5.2), and draw the figure into DIR. The same command
goes on from where it was stopped.

With no MODEL it runs those of the --recipe file, or else all. The built-in recipes
are the paper's protocol of 128 trials a cell, which is work for a cluster.`,
		Example: `  rootnum reproduce large --recipe configs/figure13.yaml --out figure13
  rootnum reproduce large large-high-10 --out figure13`,
		RunE: func(command *cobra.Command, args []string) error { return a.reproduceLarge(command, args, &f) },
	}
	f.addFlags(command)
	f.addRecipeFlag(command)
	flags := command.Flags()
	flags.StringVarP(&f.out, "out", "o", "", "`directory` for the figure, the results and the work so far")
	flags.StringVar(&f.resonance, "resonance", "resonance-root", "`model` to run beside the networks; empty for none")
	flags.IntVar(&f.effort, "effort", feature.DefaultEffort, "effort of that model")
	flags.Var(&f.shard, "shard", "only work on every n-th cell from the i-th; a last run without it draws the figure")
	command.MarkFlagsOneRequired("out")
	return command
}

func (f *largeFlags) cells(command *cobra.Command, patterns []string) (configs.Recipes, error) {
	book, own, err := f.book()
	if err != nil {
		return nil, err
	}
	if len(patterns) == 0 {
		if patterns = own; f.recipe == "" {
			patterns = []string{"large-*"}
		}
	}
	recipes, err := book.Select(patterns...)
	if err != nil {
		return nil, usageError("%w", err)
	}
	var cells configs.Recipes
	for _, recipe := range recipes {
		if recipe.Architecture != "large" || recipe.Data != "" {
			return nil, usageError("%s is not a large network on one of the paper's sets", recipe.Name)
		}
		cells = append(cells, scaling.Cells(book, recipe)...)
	}
	return f.choose(command, cells, cells.Names())
}

func (a *app) reproduceLarge(command *cobra.Command, patterns []string, f *largeFlags) error {
	cells, err := f.cells(command, patterns)
	if err != nil {
		return err
	}
	if f.effort < 1 || f.effort > feature.MaxEffort {
		return usageError("--effort must be from 1 to %d", feature.MaxEffort)
	}
	experiment := scaling.Experiment{Dir: filepath.Join(f.out, "work"), Cache: f.cache, Effort: f.effort}
	if f.resonance != "" {
		models, err := a.matchingModels([]string{f.resonance})
		if err != nil {
			return err
		}
		if experiment.Resonance = models[0]; len(models) > 1 || models[0].Card.Task != store.RootNumber {
			return usageError("--resonance must name one model of the root number")
		}
	}
	var results []scaling.Result
	index, count := f.shard.parts()
	for i := index; i < len(cells); i += count {
		result, err := experiment.Run(command.Context(), cells[i])
		if err != nil {
			return err
		}
		results = append(results, result)
	}
	if count > 1 { // the figure needs every cell
		return nil
	}
	if _, err := io.WriteString(command.OutOrStdout(), scaling.Tables(results)); err != nil {
		return err
	}
	return experiment.Save(filepath.Join(f.out, "figure13"), results)
}
