package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/trainer/dataset"
)

func datasetLowCommand() *cobra.Command {
	var (
		out                datasetFile
		degree, band, bins int
	)
	command := &cobra.Command{
		Use:     "low --out FILE",
		Short:   "Write a low-conductor set of the paper's Figure 1, with its bins",
		Example: `  rootnum dataset low --degree 3 --band 1 --out d3-band1.parquet`,
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			bands := dataset.PaperBands()
			at := slices.IndexFunc(bands, func(b dataset.Band) bool { return b.Degree == degree })
			if at < 0 || band < 0 || band > len(dataset.GeneralizationBands) {
				return usageError("--degree must be 2, 3 or 4, and --band 0, 1 or 2")
			}
			if err := out.settle(); err != nil {
				return err
			}
			chosen := bands[at]
			for range band {
				chosen = chosen.Next(0)
			}
			export, err := chosen.Export(bins)
			if err != nil {
				return err
			}
			return out.save(command, out.path, export)
		},
	}
	out.addFlags(command)
	flags := command.Flags()
	flags.IntVar(&degree, "degree", 2, "degree of the L-functions: 2, 3 or 4")
	flags.IntVar(&band, "band", 0, "0 for the training set, 1 or 2 for a generalization band")
	flags.IntVar(&bins, "bins", 64, "number of bins")
	return command
}
