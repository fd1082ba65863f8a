package cli

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/trainer/dataset"
)

// curveFileFlags are shared by the datasets of curves with their a_p.
type curveFileFlags struct {
	datasetFile
	murmuration bool
	seed        uint64
}

func (f *curveFileFlags) addFlags(command *cobra.Command) {
	f.datasetFile.addFlags(command)
	command.Flags().BoolVar(&f.murmuration, "murmuration", false, "take a_p at the primes from N/25 on, in place of the first primes")
	command.Flags().Uint64Var(&f.seed, "seed", 1, "seed `S` of the choice and order of the curves")
}

func (f *curveFileFlags) file(set dataset.Set) (dataset.CurveFile, error) {
	file := dataset.CurveFile{Set: set, Traces: feature.Prefix}
	if file.Seed = f.seed; f.murmuration {
		file.Traces = feature.Window
	}
	if err := file.Validate(); err != nil {
		return file, usageError("%w", err)
	}
	return file, nil
}

func datasetPaperCommand() *cobra.Command {
	var f curveFileFlags
	command := &cobra.Command{
		Use:   "paper SET... --out DIR",
		Short: "Write datasets of the paper's Figures 4 and 5",
		Long: `Write datasets of the paper's Figures 4 (medium-8 to medium-10) and 5 (high-10 to
high-15), each to a file in DIR that is named after it. A SET may hold a *.`,
		Example: `  rootnum dataset paper 'high-*' --out data --format npy
  rootnum dataset paper high-15 --murmuration --shard 7/100 --out data`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.writePaperSets,
	}
	f.addFlags(command)
	command.Flags().Lookup("out").Usage = "write into this `directory`"
	command.Flags().Lookup("format").Usage = "parquet or npy (default parquet)"
	for _, set := range dataset.PaperSets() {
		command.ValidArgs = append(command.ValidArgs, set.Name)
	}
	return command
}

func (f *curveFileFlags) writePaperSets(command *cobra.Command, patterns []string) error {
	var sets []dataset.Set
	for _, pattern := range patterns {
		matches := slices.DeleteFunc(dataset.PaperSets(), func(set dataset.Set) bool {
			matched, _ := path.Match(pattern, set.Name)
			return !matched
		})
		if _, err := dataset.PaperSet(pattern); len(matches) == 0 {
			return usageError("%w", err)
		}
		sets = append(sets, matches...)
	}
	if err := f.settle(); err != nil {
		return err
	}
	suffix := "." + string(f.format)
	if index, count := f.shard.parts(); count > 1 {
		suffix = fmt.Sprintf(".shard-%d-of-%d%s", index, count, suffix)
	}
	if f.murmuration {
		suffix = "-murmuration" + suffix
	}
	for _, set := range sets {
		file, err := f.file(set)
		if err != nil {
			return err
		}
		curves, err := file.Sample(command.Context())
		if err != nil {
			return err
		}
		if err := f.save(command, filepath.Join(f.path, set.Name+suffix), file.Export(curves)); err != nil {
			return err
		}
	}
	return nil
}

type windowFlags struct {
	curveFileFlags
	low, high conductorFlag
	set       dataset.Set
	from      string
}

func (a *app) datasetWindowCommand() *cobra.Command {
	var f windowFlags
	command := &cobra.Command{
		Use:   "window --min N --max N --out FILE",
		Short: "Write curves of any window of conductors, one for each isogeny class",
		Example: `  rootnum dataset window --min 1e18 --max 1.1e18 --curves 10000 --out big.parquet
  rootnum dataset window --min 1e7 --max 1.01e7 --sampler general --curves 5000 --out any.npy
  rootnum dataset window --min 99900000 --max 1e8 --from a.999 --primes 1229 --out sw.parquet`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return a.writeWindow(command, &f) },
	}
	f.addFlags(command)
	flags := command.Flags()
	addColumnFlags(command, &a.labelled)
	flags.Var(&f.low, "min", "least conductor, such as 1e12")
	flags.Var(&f.high, "max", "greatest conductor")
	flags.IntVar(&f.set.Curves, "curves", 0, "how many curves (default: all that the window holds)")
	flags.IntVar(&f.set.Primes, "primes", 0, "how many a_p (default: as many as there are primes up to floor(ln min)^3)")
	flags.StringVar((*string)(&f.set.Sampler), "sampler", string(dataset.PaperSampler), "paper for the paper's, or general for any reduction type")
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "family" { // its other name
			name = "sampler"
		}
		return pflag.NormalizedName(name)
	})
	flags.StringVar(&f.from, "from", "", "take the curves from this `file`, such as one of Stein and Watkins's, in its order")
	command.MarkFlagsOneRequired("min")
	command.MarkFlagsRequiredTogether("min", "max")
	command.MarkFlagsMutuallyExclusive("from", "sampler")
	command.MarkFlagsMutuallyExclusive("from", "seed")
	return command
}

func (a *app) writeWindow(command *cobra.Command, f *windowFlags) error {
	f.set.Window = dataset.Window{Min: &f.low.Int, Max: &f.high.Int}
	if low, _ := f.low.Float64(); !command.Flags().Changed("primes") {
		f.set.Primes = dataset.PaperPrimes(math.Log(max(1, low)))
	}
	file, err := f.file(f.set)
	if err != nil {
		return err
	}
	if err := f.settle(); err != nil {
		return err
	}
	if os.SameFile(regularFile(f.from, command.InOrStdin()), regularFile(dataset.ManifestPath(f.path), nil)) {
		return usageError("the manifest of --out would replace the input %s", f.from)
	}
	var curves []dataset.Sampled
	if f.from == "" {
		curves, err = file.Sample(command.Context())
	} else {
		file.Sampler = ""
		curves, file.From, err = a.labelReader(command).CurvesIn(command.Context(), f.from, file.Window)
	}
	if err != nil {
		return err
	}
	if want := max(1, file.Curves); len(curves) < want {
		return &dataset.TooFewError{Window: file.Window, Holds: len(curves), Want: want}
	} else if file.Curves > 0 {
		curves = curves[:want]
	}
	return f.save(command, f.path, file.Export(curves))
}

// conductorFlag is an integer that may be written as 1.5e12.
type conductorFlag struct{ big.Int }

// Set implements pflag.Value.
func (c *conductorFlag) Set(text string) error {
	// The pattern keeps an exponent such as 1e999999999 from being worked out.
	if plain, _ := regexp.MatchString(`^\d{1,40}(\.\d{1,40})?([eE]\+?\d\d?)?$`, text); plain {
		if value, ok := new(big.Rat).SetString(text); ok && value.IsInt() {
			c.Int.Set(value.Num())
			return nil
		}
	}
	return errors.New("want a whole number, such as 1000000 or 1.5e12")
}

// Type implements pflag.Value.
func (*conductorFlag) Type() string { return "N" }
