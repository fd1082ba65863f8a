package cli

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/engine/figure"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/serving"
	"github.com/rootnum/rootnum/trainer/frontier"
)

func (a *app) reproduceResonanceCommand() *cobra.Command {
	var survey frontier.Survey
	names := frontier.Tables()
	command := &cobra.Command{
		Use:   "resonance [" + strings.Join(names, "|") + "]...",
		Short: "Measure the resonance models on fresh curves, and plot their frontier",
		Long: `Measure the check of a list's conductor, and the resonance models in service, on
curves that they were not trained on. Print the tables named, or all of them, as
Markdown. All take about half an hour of one core.`,
		Example: `  rootnum reproduce resonance --plot frontier.svg
  rootnum reproduce resonance roots --curves 200 --costly-curves 20`,
		ValidArgs: names,
		Args:      cobra.OnlyValidArgs,
		RunE: func(command *cobra.Command, wanted []string) error {
			if len(wanted) == 0 {
				wanted = names
			}
			return a.reproduceResonance(command, survey, wanted)
		},
	}
	flags := command.Flags()
	flags.IntVar(&survey.Curves, "curves", 2000, "curves in a full row")
	flags.IntVar(&survey.CostlyCurves, "costly-curves", 100, "curves in a row that often takes all the effort allowed")
	flags.Uint64Var(&survey.Seed, "seed", 1000, "which curves are drawn")
	flags.StringVar(&survey.Plot, "plot", "", "draw the frontier in this .svg, .png or .pdf `file`")
	addCacheFlag(command, &survey.Cache)
	return command
}

func (a *app) reproduceResonance(command *cobra.Command, survey frontier.Survey, tables []string) error {
	if survey.Curves < 4 || survey.Curves > frontier.MaxCurves || survey.CostlyCurves < 1 || survey.CostlyCurves > frontier.MaxCurves {
		return usageError("--curves must be from 4 to %[1]d, and --costly-curves from 1 to %[1]d", frontier.MaxCurves)
	}
	if _, err := figure.FormatOf(survey.Plot); survey.Plot != "" && (err != nil || !slices.Contains(tables, "roots")) {
		return usageError("--plot takes an .svg, .png or .pdf file, and draws the roots table")
	}
	catalog, err := serving.NewCatalog(a.store)
	if err != nil {
		return err
	}
	survey.Engine = predict.NewEngine(catalog, a.settings.Budget)
	for _, name := range tables {
		text, err := survey.Table(command.Context(), name)
		if _, failed := io.WriteString(command.OutOrStdout(), text); err != nil || failed != nil {
			return errors.Join(err, failed)
		}
	}
	return nil
}
