package cli

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/trainer"
	"github.com/rootnum/rootnum/trainer/dataset/labelled"
)

// trainingFlags are shared by the commands that train from recipes.
type trainingFlags struct {
	epochs              int
	seed                uint64
	cache, recipe, data string
}

func (f *trainingFlags) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.IntVar(&f.epochs, "epochs", 0, "train for `N` epochs in place of the recipe's; fewer also means fewer restarts")
	flags.Uint64Var(&f.seed, "seed", 0, "use seed `S` in place of the recipe's")
	addCacheFlag(command, &f.cache)
}

func (f *trainingFlags) addRecipeFlag(command *cobra.Command) {
	command.Flags().StringVar(&f.recipe, "recipe", "", "YAML `file` that changes recipes or adds new ones")
}

func (f *trainingFlags) addDataFlag(command *cobra.Command) {
	command.Flags().StringVar(&f.data, "data", "", "labelled `file` to train on in place of the built-in data")
}

// addCacheFlag adds the flag that says where features and checkpoints are kept.
func addCacheFlag(command *cobra.Command, cache *string) {
	standard, err := os.UserCacheDir()
	if err == nil {
		standard = filepath.Join(standard, "rootnum", "training")
	}
	command.Flags().StringVar(cache, "cache", standard, "`directory` of features and checkpoints; empty for none")
}

// book returns all the recipes, and the names of those that --recipe touched.
func (f *trainingFlags) book() (book configs.Recipes, touched []string, err error) {
	book, touched, err = configs.ReadRecipes(f.recipe)
	if _, unread := errors.AsType[*fs.PathError](err); err != nil && !unread {
		err = usageError("%w", err)
	}
	return book, touched, err
}

// choose returns the recipes that the patterns name, as the flags change them.
func (f *trainingFlags) choose(command *cobra.Command, book configs.Recipes, patterns []string) (configs.Recipes, error) {
	recipes, err := book.Select(patterns...)
	if err != nil {
		return nil, usageError("%w; 'rootnum train --list' names them all", err)
	}
	for i := range recipes {
		recipe := &recipes[i]
		override(command, "epochs", &recipe.Training, recipe.Training.WithEpochs(f.epochs))
		override(command, "seed", &recipe.Seed, f.seed)
		recipe.Data = cmp.Or(f.data, recipe.Data)
		if err := trainer.Check(*recipe); err != nil {
			return nil, usageError("%w", err)
		}
	}
	return recipes, nil
}

// override replaces a setting by the value of a flag that was given.
func override[T any](command *cobra.Command, flag string, setting *T, value T) {
	if command.Flags().Changed(flag) {
		*setting = value
	}
}

// labelReader reads labelled files under the budgets in the settings.
func (a *app) labelReader(command *cobra.Command) labelled.Reader {
	return labelled.Reader{Settings: a.labelled, Engine: predict.NewEngine(nil, a.settings.Budget), Stdin: command.InOrStdin()}
}
