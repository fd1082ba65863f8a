package cli

import (
	"cmp"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/engine/table"
	"github.com/rootnum/rootnum/trainer/dataset"
)

func (a *app) datasetCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "dataset",
		Short: "Build the paper's datasets, or one for any window of conductors",
		Long: `Build a dataset as a Parquet or .npy file, with a JSON manifest beside it. The same
command always writes the same file, and so do its shards once they are merged.`,
		Example: `  rootnum dataset paper 'high-*' --out data --format npy
  rootnum dataset window --min 1e18 --max 1.1e18 --curves 10000 --out big.parquet
  rootnum dataset low --degree 2 --out low.parquet`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(
		datasetPaperCommand(),
		a.datasetWindowCommand(),
		datasetLowCommand(),
		datasetGenus2Command(),
		datasetMergeCommand(),
	)
	return command
}

// datasetFile is where one shard of a dataset goes.
type datasetFile struct {
	results
	shard shard
}

func (f *datasetFile) addFlags(command *cobra.Command) {
	f.results.addFlags(command, table.Parquet, table.NPY)
	command.Flags().Var(&f.shard, "shard", "write only part i of n, from 0, for 'rootnum dataset merge' to join")
}

func (f *datasetFile) settle() error {
	if !f.toFile() {
		return errNoDatasetFile
	}
	return f.results.settle()
}

var errNoDatasetFile = usageError("--out must name the file where the dataset goes")

// requireOut refuses to send a dataset that has one format to standard output, or to the name of another.
func requireOut(path string, format table.Format) error {
	if path == "" || path == "-" {
		return errNoDatasetFile
	}
	return checkExtension(path, format)
}

func (f *datasetFile) save(command *cobra.Command, path string, export dataset.Export) error {
	progress := startProgress(command.ErrOrStderr(), "rows")
	index, count := f.shard.parts()
	err := export.Save(command.Context(), path, f.format, index, count, progress.add)
	if progress.stop(); err == nil {
		slog.Info("wrote", "file", path, "rows", progress.count())
	}
	return err
}

func datasetMergeCommand() *cobra.Command {
	var out datasetFile
	command := &cobra.Command{
		Use:     "merge SHARD... --out FILE",
		Short:   "Join the shards of a dataset into the file that a single run writes",
		Example: `  rootnum dataset merge data/high-15.shard-*.npy --out data/high-15.npy`,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			// A shell's wildcard is likely to take in the manifests too.
			paths = slices.DeleteFunc(paths, func(path string) bool { return strings.EqualFold(filepath.Ext(path), ".json") })
			if err := cmp.Or(out.settle(), protectInputs(command, paths...)); err != nil {
				return err
			}
			if err := refuseCopies(paths); err != nil {
				return err
			}
			return dataset.Merge(command.Context(), out.path, out.format, paths)
		},
	}
	out.results.addFlags(command, table.Parquet, table.NPY)
	return command
}
