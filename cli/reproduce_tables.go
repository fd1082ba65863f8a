package cli

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/trainer"
	"github.com/rootnum/rootnum/trainer/paper"
)

type tablesFlags struct {
	trainingFlags
	fromCards bool
	// figures, if set, are drawn from the same models as the tables.
	figures *pictures
}

func (f *tablesFlags) addFlags(command *cobra.Command) {
	f.trainingFlags.addFlags(command)
	command.Flags().BoolVar(&f.fromCards, "from-cards", false, "print the scores of the models in service, and train nothing")
	command.MarkFlagsMutuallyExclusive("from-cards", "epochs")
	command.MarkFlagsMutuallyExclusive("from-cards", "seed")
}

func (a *app) reproduceTablesCommand() *cobra.Command {
	var f tablesFlags
	command := &cobra.Command{
		Use:   "tables [MODEL...]",
		Short: "Retrain the small models and print Figures 1 and 8-12 beside the paper's values",
		Long: `Retrain the 48 small models and the baseline, or those named, and print Figures 1
and 8-12 beside the paper's values. The store is left as it was.`,
		Example: `  rootnum reproduce tables --from-cards
  rootnum reproduce tables 'cnn-d2-*'`,
		RunE: func(command *cobra.Command, args []string) error { return a.reproduceTables(command, args, &f) },
	}
	f.addFlags(command)
	return command
}

func (a *app) reproduceTables(command *cobra.Command, patterns []string, f *tablesFlags) error {
	book, err := configs.BuiltinRecipes()
	if err != nil {
		return err
	}
	if book, err = book.Select("{cnn,gru,nagao}-*"); err != nil {
		return err
	}
	if len(patterns) == 0 {
		patterns = book.Names()
	}
	recipes, err := f.choose(command, book, patterns)
	if err != nil {
		return err
	}
	models := a.store
	if !f.fromCards {
		dir, err := os.MkdirTemp("", "rootnum-reproduce-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		models = store.Open(dir)
		results, err := trainer.Trainer{Store: models, Cache: f.cache, Force: true}.Train(command.Context(), recipes)
		if err != nil {
			return err
		}
		if err := outcomeError(results); err != nil {
			return err
		}
	}
	tables, err := paper.Source{Models: models}.Tables(recipes.Names())
	if err != nil {
		return err
	}
	if _, err = io.WriteString(command.OutOrStdout(), tables); err != nil || f.figures == nil {
		return err
	}
	return f.figures.draw(command.Context(), models, f.cache)
}
