package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/internal/durable"
	"github.com/rootnum/rootnum/trainer/dataset"
	"github.com/rootnum/rootnum/trainer/dataset/population"
)

func datasetDescentsCommand() *cobra.Command {
	var (
		out, gp string
		curves  int
	)
	command := &cobra.Command{
		Use:   "descents --out FILE",
		Short: "Rebuild the table of ranks at 10^10 < N <= 10^20, with PARI/GP",
		Long: `Draw the curves that the resonance rank models train on past N = 10^10, and bound
their ranks with ellrank, from PARI/GP 2.15 or later. A curve takes about 60 ms.
Training reads the table that ships with the program, and needs no PARI.`,
		Example: `  rootnum dataset descents --out trainer/dataset/population/descents.txt.gz`,
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := requireOut(out, "gz"); err != nil {
				return err
			}
			if curves < 1 || curves > dataset.MaxCurves {
				return usageError("--curves must be from 1 to %d", dataset.MaxCurves)
			}
			return durable.Write(out, func(w io.Writer) error { return population.WriteDescents(command.Context(), w, gp, curves) })
		},
	}
	command.Flags().StringVar(&out, "out", "", "the gzip `file` to write")
	command.Flags().StringVar(&gp, "gp", "gp", "the PARI/GP `program`")
	command.Flags().IntVar(&curves, "curves", population.ShippedDescents, "how many curves")
	return command
}
