package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/engine/input"
)

// fibres are the curves that --family and --t name.
type fibres struct {
	text     string
	sections []string
	values   []string
	// family is set once the flags are checked.
	family input.Family
}

func (f *fibres) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.text, "family", "", "a curve `F` with coefficients in Q(t), or @FILE for a JSON object with family and sections")
	flags.StringArrayVar(&f.sections, "section", nil, "a point of the family, as its `x` or [x,y] in terms of t; repeatable")
	flags.StringArrayVar(&f.values, "t", nil, "the family's fibres at these `values`, such as 3/8,-2/377 or 1..1000")
}

func (f *fibres) given() bool { return f.text != "" }

func (f *fibres) t() string { return strings.Join(f.values, ",") }

// load reads the family and checks the flags, so that a mistake is one error and not a bad row.
func (f *fibres) load(searching bool) (err error) {
	switch {
	case !f.given() && (f.values != nil || f.sections != nil || searching):
		return usageError("--t, --section and a region to search go with --family")
	case !f.given():
		return nil
	case searching && f.values != nil:
		return usageError("give either --t, to score each of those fibres, or a region to search")
	case !searching && f.values == nil:
		return usageError("--family needs --t, such as --t=3/8 or --t=1..1000; 'score' also takes --height")
	}
	f.family.Equation = f.text
	if path, ok := strings.CutPrefix(f.text, "@"); ok {
		if f.family, err = readFamily(path); err != nil {
			return err
		}
	}
	f.family.Sections = append(f.family.Sections, f.sections...)
	if _, err := f.family.Parse(); err != nil {
		return exitError{statusUsage, err}
	}
	if _, err := notation.ParseValues(f.t()); err != nil && !searching {
		return usageError("--t: %v", err)
	}
	return nil
}

func readFamily(path string) (input.Family, error) {
	file, err := os.Open(path)
	if err != nil {
		return input.Family{}, err
	}
	defer file.Close()
	family, err := input.ReadFamily(file)
	if err != nil {
		return family, exitError{statusUsage, fmt.Errorf("%s: %w", path, err)}
	}
	return family, nil
}

// width bounds the length of a t in lowest terms, which is no longer than as it was typed.
func (f *fibres) width() (width int) {
	for _, text := range strings.Split(strings.ReplaceAll(f.t(), "..", ","), ",") {
		width = max(width, len(text))
	}
	return width
}
