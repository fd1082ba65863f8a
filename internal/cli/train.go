package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"go.yaml.in/yaml/v3"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/internal/durable"
	"github.com/rootnum/rootnum/internal/store"
	"github.com/rootnum/rootnum/trainer"
)

// trainingFlags are shared by the commands that train from recipes.
type trainingFlags struct {
	epochs int
	seed   uint64
	cache  string
}

func (f *trainingFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.IntVar(&f.epochs, "epochs", 0, "train for `N` epochs in place of the recipe's; fewer also means fewer restarts")
	flags.Uint64Var(&f.seed, "seed", 0, "use seed `S` in place of the recipe's")
	addCacheFlag(command, &f.cache)
}

// addCacheFlag adds the flag that says where features and checkpoints are kept.
func addCacheFlag(command *cobra.Command, cache *string) {
	standard, err := os.UserCacheDir()
	if err == nil {
		standard = filepath.Join(standard, "rootnum", "training")
	}
	command.Flags().StringVar(cache, "cache", standard, "`directory` of features and checkpoints; empty for none")
}

// choose returns the recipes that the patterns name, as the flags change them.
func (f *trainingFlags) choose(command *cobra.Command, book configs.Recipes, patterns []string) (configs.Recipes, error) {
	recipes, err := book.Select(patterns...)
	if err != nil {
		return nil, usageError("%w; 'rootnum train --list' names them all", err)
	}
	for i := range recipes {
		if command.Flags().Changed("epochs") {
			recipes[i].Training = recipes[i].Training.WithEpochs(f.epochs)
		}
		if command.Flags().Changed("seed") {
			recipes[i].Seed = f.seed
		}
		if err := trainer.Check(recipes[i]); err != nil {
			return nil, usageError("%w", err)
		}
	}
	return recipes, nil
}

type trainFlags struct {
	trainingFlags
	data, recipe, report string
	force, list          bool
}

func (a *app) trainCommand() *cobra.Command {
	var f trainFlags
	command := &cobra.Command{
		Use:   "train MODEL...",
		Short: "Train models from their recipes, and promote those that are no worse",
		Long: `Train models from their recipes and publish them to the store. A MODEL may be a
pattern with * and {a,b}. With --recipe and no MODEL, all in that file are trained.

A candidate is promoted if ONNX Runtime agrees with the trainer and it is no less
accurate on the holdout rows than the version in service. An interrupted run goes
on from its checkpoints when it is given again.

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
	f.addTo(command)
	flags := command.Flags()
	flags.StringVar(&f.data, "data", "", "labelled `file` to train on in place of the built-in data")
	flags.StringVar(&f.recipe, "recipe", "", "YAML `file` that changes recipes or adds new ones")
	flags.StringVar(&f.report, "report", "", "write a JSON report to this `file`; - is standard output")
	flags.BoolVar(&f.force, "force", false, "promote even a candidate that is worse than the version in service")
	flags.BoolVar(&f.list, "list", false, "name the recipes, or with MODEL print them as YAML, and train nothing")
	return command
}

func (a *app) train(command *cobra.Command, patterns []string, f *trainFlags) error {
	book, own, err := readRecipes(f.recipe)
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
	for i := range recipes {
		recipes[i].Data = cmp.Or(f.data, recipes[i].Data)
	}
	if f.list {
		return yaml.NewEncoder(out).Encode(recipes)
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

// readRecipes returns the built-in recipes as a file, if there is one, changes
// them, and the names that it touched.
func readRecipes(path string) (book configs.Recipes, touched []string, err error) {
	if book, err = configs.BuiltinRecipes(); err != nil || path == "" {
		return book, nil, err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	if touched, err = book.Apply(text); err != nil {
		return nil, nil, usageError("%s: %w", path, err)
	}
	// A scheduler's working directory is arbitrary, so paths start at the file.
	for i, recipe := range book {
		if recipe.Data != "" && !filepath.IsAbs(recipe.Data) {
			book[i].Data = filepath.Join(filepath.Dir(path), recipe.Data)
		}
	}
	return book, touched, nil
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
