package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/engine/explain"
	"github.com/rootnum/rootnum/engine/figure"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/murmuration"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/engine/stream"
)

const (
	// plotPrime keeps the dots of a plot to some ten thousand a group.
	plotPrime = 1 << 17
	// signed is the one group in which each coefficient is multiplied by the root number.
	signed store.Task = "signed"
)

// murmurationPlot averages a stream of curves by degree, and then by root number or rank.
type murmurationPlot struct {
	curves
	out string
	// numbers is where the table of the plot goes, if it has a path.
	numbers results
	by      store.Task
	// span is --range as it was typed, and bins the range once the flags are checked.
	span     string
	bins     murmuration.Range
	maxPrime uint64
	tallies  map[int]map[int]*murmuration.Tally
}

// plotted is a row's values and group, or else why it has none.
type plotted struct {
	degree, class int
	values        []float32
	complaint     string
}

func (a *app) plotCommand() *cobra.Command {
	p := murmurationPlot{tallies: map[int]map[int]*murmuration.Tally{}}
	command := &cobra.Command{
		Use:   "plot [CURVE... | --file F | --family F --t T]",
		Short: "Draw the murmurations of a file, a family or a range of twists",
		Long: `Draw the mean of a_p against p/N, for each root number or rank, with a panel for each
degree. Only the primes in --range are computed, so a narrower one is quicker and reaches
larger conductors. With --max-prime the mean is drawn against p itself, at any conductor.

A root number comes from the equation, else the file, else the L-series. A rank comes from
the file, else the L-series or bounds that meet. A row that has none is reported and left out.`,
		Example: `  rootnum plot --file curves.txt --out murmuration.svg
  rootnum plot --file curves.txt --range=0..0.1 --bins 40 --table murmuration.csv
  rootnum plot --family 'y^2 = x^3 + t*x + 1' --t=-60..60 --range=0..1/8 --by signed
  rootnum plot 11a1 --twist=-1000..1000 --range=0..1/2
  rootnum plot --file curves.txt --by rank --max-prime 8000 --out ranks.png`,
		RunE: func(command *cobra.Command, args []string) error {
			if err := p.check(); err != nil {
				return exitError{statusUsage, err}
			}
			return p.run(command, args, predict.NewEngine(nil, a.settings.Budget))
		},
	}
	p.addFlags(command)
	flags := command.Flags()
	flags.StringVarP(&p.out, "out", "o", "murmuration.svg", "write to this `file`: .svg, .png or .pdf")
	flags.StringVar(&p.numbers.path, "table", "", "also write the numbers to this `file`: .csv, .jsonl or .parquet; - is standard output")
	flags.StringVar((*string)(&p.by), "by", string(store.RootNumber), "group by root_number or rank; signed is one group, of the root number times a_p")
	flags.StringVar(&p.span, "range", "", "the `values` of p/N, such as 0..0.1 or 1/64..1/8 (default 0..1)")
	flags.IntVar(&p.bins.Bins, "bins", predict.DefaultBins, "the number of bins")
	flags.Uint64Var(&p.maxPrime, "max-prime", 0, "draw a dot for each prime up to `X`, in place of bins")
	command.MarkFlagsMutuallyExclusive("bins", "max-prime")
	command.MarkFlagsMutuallyExclusive("range", "max-prime")
	return command
}

func (p *murmurationPlot) check() (err error) {
	if p.by != store.RootNumber && p.by != store.Rank && p.by != signed {
		return fmt.Errorf("--by is %q, and must be %s, %s or %s", p.by, store.RootNumber, store.Rank, signed)
	}
	if p.maxPrime == 1 || p.maxPrime > plotPrime {
		return fmt.Errorf("--max-prime must be from 2 to %d", plotPrime)
	}
	if p.bins, err = murmuration.ParseRange(cmp.Or(p.span, "0..1"), p.bins.Bins); err != nil {
		return fmt.Errorf("--range: %w", err)
	}
	if _, err := os.Stat(filepath.Dir(p.out)); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	_, err = figure.FormatOf(p.out)
	return errors.Join(err, p.checkTable(), feature.Spec{Kind: feature.Bins, Bins: p.bins.Bins}.Validate())
}

func (p *murmurationPlot) run(command *cobra.Command, args []string, engine *predict.Engine) error {
	ctx := command.Context()
	progress := startProgress(command.ErrOrStderr(), "curves")
	defer progress.stop()
	job := explain.BinnedMurmurs(engine, p.bins)
	if p.maxPrime != 0 {
		job = explain.PrimeMurmurs(engine, p.maxPrime)
	}
	err := stream.Stream[explain.Murmur, plotted]{
		Job: stream.WithDefaults(job, p.defaults),
		Encode: func(row *input.Row, murmur explain.Murmur, failure *problem.Problem) (plotted, error) {
			return p.classify(ctx, engine, row, murmur, failure), ctx.Err()
		},
		Emit: func(rows []plotted) error {
			for _, row := range rows {
				if row.complaint == "" {
					p.add(row)
				} else {
					progress.complain(row.complaint)
				}
			}
			progress.add(len(rows))
			return nil
		},
	}.Run(ctx, p.rows(args, command.InOrStdin()))
	if err != nil {
		return err
	}
	return cmp.Or(p.writeTable(command.OutOrStdout()), p.page().Save(p.out), progress.verdict("were left out of "+p.out))
}

func (p *murmurationPlot) classify(ctx context.Context, engine *predict.Engine, row *input.Row, murmur explain.Murmur, failure *problem.Problem) plotted {
	if failure != nil {
		detail := failure.Detail
		if failure.Code == problem.LimitExceeded && p.maxPrime == 0 {
			detail += "; give a --range nearer 0, or --max-prime, which takes any conductor"
		}
		return plotted{complaint: complaint(row, detail)}
	}
	task := store.RootNumber
	if p.by == store.Rank {
		task = store.Rank
	}
	class, err := explain.Class(ctx, engine, murmur.Subject, task, row.Known)
	if err != nil {
		return plotted{complaint: complaint(row, fmt.Sprintf("no %s: %v", task, err))}
	}
	for i, value := range murmur.Values {
		if p.span == "" && math.IsNaN(float64(value)) {
			murmur.Values[i] = 0 // as in the paper
		} else if p.by == signed {
			murmur.Values[i] *= float32(class)
		}
	}
	if p.by == signed {
		class = 0
	}
	return plotted{degree: murmur.Degree, class: min(class, figure.HighestGroup), values: murmur.Values}
}

func (p *murmurationPlot) add(row plotted) {
	if p.tallies[row.degree] == nil {
		p.tallies[row.degree] = map[int]*murmuration.Tally{}
	}
	groups := p.tallies[row.degree]
	if groups[row.class] == nil {
		groups[row.class] = new(murmuration.Tally)
	}
	groups[row.class].Add(row.values)
}

// panels yields each degree with its groups, both in order.
func (p *murmurationPlot) panels(yield func(degree int, groups []figure.Group) bool) {
	group := map[store.Task]func(int, murmuration.Average) figure.Group{
		store.RootNumber: figure.RootNumberGroup, store.Rank: figure.RankGroup, signed: figure.SignedGroup,
	}[p.by]
	for _, degree := range slices.Sorted(maps.Keys(p.tallies)) {
		var groups []figure.Group
		for _, class := range slices.Sorted(maps.Keys(p.tallies[degree])) {
			groups = append(groups, group(class, p.tallies[degree][class].Average()))
		}
		if !yield(degree, groups) {
			return
		}
	}
}

func (p *murmurationPlot) page() figure.Page {
	draw, axis := figure.BinnedMurmuration, p.bins.Edges()
	if p.maxPrime != 0 {
		draw, axis = figure.PrimeMurmuration, nil
		for _, prime := range integer.Primes(2, p.maxPrime) {
			axis = append(axis, float64(prime))
		}
	}
	page := figure.Page{Columns: 1, Width: 560, Height: 280}
	for degree, groups := range p.panels {
		page.Panels = append(page.Panels, draw(degree, axis, groups))
	}
	return page
}
