package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/internal/durable"
	"github.com/rootnum/rootnum/trainer"
)

type trainFlags struct {
	trainingFlags
	report      string
	force, list bool
}

func (a *app) trainCommand() *cobra.Command {
	var f trainFlags
	command := &cobra.Command{
		Use:   "train MODEL...",
		Short: "Train models from their recipes, and promote those that are no worse",
		Long: `Train models from their recipes and publish them to the store. A MODEL may be a
pattern with * and {a,b}. With --recipe and no MODEL, all in that file are trained.

A candidate is promoted if ONNX Runtime agrees with the trainer and it is no less
accurate than the version in service, on enough holdout rows to tell. An interrupted
run goes on from its checkpoints when it is given again.

Exit status: 0 all promoted, 1 some failed, 3 none failed but some were rejected,
4 all promoted but some rows of the data could not be read.`,
		Example: `  rootnum train cnn-d2-root-full-f3 --store models
  rootnum train 'cnn-d2-*' --data curves.csv --epochs 50 --store models
  rootnum train --recipe nightly.yaml --report last-run.json`,
		RunE: func(command *cobra.Command, args []string) error { return a.train(command, args, &f) },
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			book, _ := configs.BuiltinRecipes() // a shell has nowhere to show the error
			return book.Names(), cobra.ShellCompDirectiveNoFileComp
		},
	}
	f.addFlags(command)
	f.addRecipeFlag(command)
	f.addDataFlag(command)
	addColumnFlags(command, &a.labelled)
	flags := command.Flags()
	flags.StringVar(&f.report, "report", "", "write a JSON report to this `file`; - is standard output")
	flags.BoolVar(&f.force, "force", false, "promote a candidate without comparing it with the version in service")
	flags.BoolVar(&f.list, "list", false, "name the recipes, or with MODEL print them as YAML, and train nothing")
	return command
}

func (a *app) train(command *cobra.Command, patterns []string, f *trainFlags) error {
	book, own, err := f.book()
	if err != nil {
		return err
	}
	out := command.OutOrStdout()
	if len(patterns) == 0 {
		patterns = own
	}
	if len(patterns) == 0 && f.list {
		_, err := fmt.Fprintln(out, strings.Join(book.Names(), "\n"))
		return err
	} else if len(patterns) == 0 {
		return usageError("name a model to train, or a --recipe file")
	}
	recipes, err := f.choose(command, book, patterns)
	if err != nil {
		return err
	}
	if f.list {
		return recipes.Write(out)
	}
	for _, recipe := range recipes {
		if err := cmp.Or(protectInputs(command, recipe.Data), checkExtension(f.report, "json")); err != nil {
			return err
		}
	}
	results, err := trainer.Trainer{Store: a.store, Cache: f.cache, Force: f.force, Reader: a.labelReader(command)}.Train(command.Context(), recipes)
	if err != nil {
		return err
	}
	if err := writeResults(out, f.report, results); err != nil {
		return err
	}
	return outcomeError(results)
}

// writeResults prints a table, unless the JSON report takes its place.
func writeResults(out io.Writer, reportPath string, results []trainer.Result) error {
	report, err := json.MarshalIndent(struct {
		Format  int              `json:"format"`
		Outcome trainer.Outcome  `json:"outcome"`
		Models  []trainer.Result `json:"models"`
	}{1, trainer.Worst(results).Outcome, results}, "", " ")
	if err != nil {
		return err
	}
	if report = append(report, '\n'); reportPath == "-" {
		_, err := out.Write(report)
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "MODEL\tOUTCOME\tVERSION\tVALIDATION\tTEST\tREASON")
	for _, r := range results {
		scores := "\t\t"
		if r.Candidate != nil {
			scores = fmt.Sprintf("%s\t%.4f\t%.4f", r.Candidate.Version, r.Metrics[store.Validation].Accuracy, r.Metrics[store.Test].Accuracy)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", r.Model, r.Outcome, scores, r.Reason)
	}
	if err := table.Flush(); err != nil || reportPath == "" {
		return err
	}
	return durable.WriteFile(reportPath, report)
}

// outcomeError gives the exit status of the worst result.
func outcomeError(results []trainer.Result) error {
	switch worst := trainer.Worst(results); worst.Outcome {
	case trainer.Failed:
		return fmt.Errorf("%s failed: %s", worst.Model, worst.Reason)
	case trainer.Rejected:
		return exitError{statusRejected, fmt.Errorf("%s was not promoted: %s", worst.Model, worst.Reason)}
	}
	for _, result := range results {
		if result.BadRows > 0 {
			return exitError{statusBadRows, fmt.Errorf("%s was trained without %d bad rows", result.Model, result.BadRows)}
		}
	}
	return nil
}
