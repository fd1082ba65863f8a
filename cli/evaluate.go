package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"path"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/serving"
	"github.com/rootnum/rootnum/trainer/evaluate"
)

type evaluateFlags struct {
	evaluate.Evaluator
	file, format string
	models       []string
	character    int64
}

func (a *app) evaluateCommand() *cobra.Command {
	var f evaluateFlags
	command := &cobra.Command{
		Use:   "evaluate MODEL... --file F",
		Short: "Score models on a labelled file",
		Long: `Score models on a labelled file: accuracy with an interval, Matthews correlation,
the confusion matrix and calibration. A MODEL may be a pattern with *.

Ranks come from the file. Root numbers come from the file, else from the parity of
its ranks, else from the equation. Rows outside a model's range are scored too.`,
		Example: `  rootnum evaluate cnn-d2-rank-full-f3 nagao-d2-rank --file allcurves.00000-09999 --test-only
  rootnum evaluate resonance-root --file curves.csv --max-prime 1000 --format jsonl`,
		RunE:              func(command *cobra.Command, args []string) error { return a.evaluateModels(command, args, &f) },
		ValidArgsFunction: a.completeModels,
	}
	flags := command.Flags()
	flags.StringVar(&f.file, "file", "", "labelled `file`; - is standard input")
	flags.StringVar(&f.file, "data", "", "the same as --file")
	flags.StringSliceVar(&f.models, "model", nil, "`name` of a model, as an argument would give it")
	flags.StringVar(&f.format, "format", "table", "table or jsonl")
	flags.Uint64Var(&f.MaxPrime, "max-prime", 0, "hide the a_p after `X` from the models")
	flags.IntVar(&f.Effort, "effort", 0, "most work that a resonance model may spend on a row")
	flags.Int64Var(&f.character, "character", 0, "multiply each row by the character of discriminant `D`, for degree 3")
	flags.BoolVar(&f.TestOnly, "test-only", false, "keep to the rows in the test part, which the small models never learn from")
	addColumnFlags(command, &a.labelled)
	command.MarkFlagsOneRequired("file", "data")
	return command
}

func (a *app) evaluateModels(command *cobra.Command, args []string, f *evaluateFlags) (err error) {
	if f.format != "table" && f.format != "jsonl" {
		return usageError("--format must be table or jsonl, not %q", f.format)
	}
	f.Reader = a.labelReader(command)
	f.Character = f.character
	if err := f.Engine.CheckOptions(input.Request{MaxPrime: f.MaxPrime, Effort: f.Effort}); err != nil {
		return usageError("%w", err)
	}
	if f.Models, err = a.matchingModels(append(args, f.models...)); err != nil {
		return err
	}
	evaluations, badRows, err := f.Evaluate(command.Context(), f.file)
	if err != nil {
		return err
	}
	if err := writeEvaluations(command.OutOrStdout(), f.format, evaluations); err != nil {
		return err
	}
	if !slices.ContainsFunc(evaluations, func(e *evaluate.Evaluation) bool { return e.Rows > 0 }) {
		return fmt.Errorf("no row of %s could be scored: a model needs rows of its degree, with labels for its task", f.file)
	}
	if badRows > 0 || slices.ContainsFunc(evaluations, func(e *evaluate.Evaluation) bool { return e.Failed > 0 }) {
		return exitError{statusBadRows, fmt.Errorf("some rows of %s had errors, and the rest were scored", f.file)}
	}
	return nil
}

// matchingModels returns the models in service that the patterns name, each once.
func (a *app) matchingModels(patterns []string) ([]*serving.Model, error) {
	if len(patterns) == 0 {
		return nil, usageError("name a model to evaluate; 'rootnum models' lists them")
	}
	catalog, err := serving.NewCatalog(a.store)
	if err != nil {
		return nil, err
	}
	var models []*serving.Model
	for _, pattern := range patterns {
		found := false
		for _, model := range catalog.Models() {
			if ok, _ := path.Match(pattern, model.Card.Name); ok {
				if found = true; !slices.Contains(models, model) {
					models = append(models, model)
				}
			}
		}
		if !found {
			return nil, usageError("no model matches %q; 'rootnum models' lists them", pattern)
		}
	}
	return models, nil
}

func writeEvaluations(out io.Writer, format string, evaluations []*evaluate.Evaluation) (err error) {
	for _, evaluation := range evaluations {
		if format == "jsonl" {
			err = json.NewEncoder(out).Encode(evaluation)
		} else {
			_, err = fmt.Fprintln(out, evaluation)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
