package cli

import (
	"cmp"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/trainer"
	"github.com/rootnum/rootnum/trainer/search"
)

type searchFlags struct {
	trainingFlags
	journal  string
	schedule configs.Search
}

func (a *app) searchCommand() *cobra.Command {
	var f searchFlags
	command := &cobra.Command{
		Use:   "search MODEL --journal DIR",
		Short: "Search for a large network's settings by Bayesian optimisation",
		Long: `Search the paper's space for the network that is most accurate on MODEL's validation
rows, and print its recipe for 'rootnum train --recipe'.

The journal keeps every finished trial, so the same command goes on from where it
was stopped. Several copies of it, on machines that share DIR, divide the trials
and take up those of a copy that dies. The result is the same as that of one.`,
		Example: `  rootnum search large-high-10 --journal runs/high-10 > best.yaml
  rootnum train --recipe best.yaml --store models
  rootnum search large-high-10 --trials 16 --random 8 --work 2e11 --journal runs/quick`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error { return a.search(command, args, &f) },
	}
	f.addFlags(command)
	f.addRecipeFlag(command)
	f.addDataFlag(command)
	addColumnFlags(command, &a.labelled)
	flags := command.Flags()
	flags.StringVar(&f.journal, "journal", "", "`directory` of the search's trials")
	flags.IntVar(&f.schedule.Trials, "trials", 0, "number of trials (default: the recipe's, 128)")
	flags.IntVar(&f.schedule.Random, "random", 0, "how many of the first trials are random (default: the recipe's, 32)")
	flags.IntVar(&f.schedule.Parallel, "parallel", 0, "how many trials may be running at once (default: the recipe's, 4)")
	flags.Float64Var(&f.schedule.Work, "work", 0, "most multiply-adds for one trial (default: the recipe's, no limit)")
	command.MarkFlagsOneRequired("journal")
	return command
}

func (a *app) search(command *cobra.Command, patterns []string, f *searchFlags) error {
	book, _, err := f.book()
	if err != nil {
		return err
	}
	recipes, err := f.choose(command, book, patterns)
	if err != nil {
		return err
	}
	recipe := recipes[0]
	settings := &recipe.Large.Search
	override(command, "trials", &settings.Trials, f.schedule.Trials)
	override(command, "random", &settings.Random, f.schedule.Random)
	override(command, "parallel", &settings.Parallel, f.schedule.Parallel)
	override(command, "work", &settings.Work, f.schedule.Work)
	if len(recipes) > 1 || recipe.Architecture != "large" || settings.Trials < 1 || f.journal == "" {
		return usageError("a search takes one model of the large architecture, a journal and at least one trial")
	}
	source, err := trainer.ReadSource(command.Context(), a.labelReader(command), recipe.Data, f.cache)
	if err := cmp.Or(err, source.RefuseBadRows()); err != nil {
		return err
	}
	tuned, err := trainer.Tune(command.Context(), recipe, source, f.journal)
	if err != nil {
		return err
	}
	best := search.Best(tuned.Trials)
	slog.Info("the best of many trials flatters itself: train the recipe for its test accuracy", "trial", best.Index, "validation_accuracy", float32(best.Score()))
	return configs.Recipes{tuned.Recipe}.Write(command.OutOrStdout())
}
