package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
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
	// plotConductor is where bins come to cost a second a curve.
	plotConductor = 1 << 24
	// plotPrime keeps the dots of a plot to some ten thousand a group.
	plotPrime = 1 << 17
)

// murmurationPlot averages a stream of curves by degree, and then by root number or rank.
type murmurationPlot struct {
	curves
	out      string
	by       store.Task
	bins     int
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
		Short: "Draw the murmurations of a file of curves",
		Long: fmt.Sprintf(`Draw the mean of a_p against p/N, for each root number or rank, with a panel for each
degree. That needs every a_p up to N, and takes conductors up to %d (less in genus 2).
With --max-prime the mean is drawn against p itself, at any conductor.

A root number comes from the equation, else the file, else the L-series. A rank comes
from the file, else the L-series. A row that has none is reported and left out.`, plotConductor),
		Example: `  rootnum plot --file curves.txt --out murmuration.svg
  rootnum plot --file curves.txt --by rank --max-prime 8000 --out ranks.png`,
		RunE: func(command *cobra.Command, args []string) error {
			if err := p.check(); err != nil {
				return exitError{statusUsage, err}
			}
			engine := predict.NewEngine(nil, a.settings.Budget)
			engine.MaxPrime = plotConductor
			return p.run(command, args, engine)
		},
	}
	p.addFlags(command)
	flags := command.Flags()
	flags.StringVarP(&p.out, "out", "o", "murmuration.svg", "write to this `file`: .svg, .png or .pdf")
	flags.StringVar((*string)(&p.by), "by", string(store.RootNumber), "group by root_number or rank")
	flags.IntVar(&p.bins, "bins", predict.DefaultBins, "the number of bins")
	flags.Uint64Var(&p.maxPrime, "max-prime", 0, "draw a dot for each prime up to `X`, in place of bins")
	command.MarkFlagsMutuallyExclusive("bins", "max-prime")
	return command
}

func (p *murmurationPlot) check() error {
	if p.by != store.RootNumber && p.by != store.Rank {
		return fmt.Errorf("--by is %q, and must be %s or %s", p.by, store.RootNumber, store.Rank)
	}
	if p.maxPrime == 1 || p.maxPrime > plotPrime {
		return fmt.Errorf("--max-prime must be from 2 to %d", plotPrime)
	}
	if _, err := os.Stat(filepath.Dir(p.out)); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	_, err := figure.FormatOf(p.out)
	return errors.Join(err, feature.Spec{Kind: feature.Bins, Bins: p.bins}.Validate())
}

func (p *murmurationPlot) run(command *cobra.Command, args []string, engine *predict.Engine) error {
	ctx := command.Context()
	progress := startProgress(command.ErrOrStderr(), "curves")
	defer progress.stop()
	err := stream.Stream[explain.Murmur, plotted]{
		Job: stream.WithDefaults(explain.Murmurs(engine, p.bins, p.maxPrime), p.defaults),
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
	return cmp.Or(p.page().Save(p.out), progress.verdict("were left out of "+p.out))
}

func (p *murmurationPlot) classify(ctx context.Context, engine *predict.Engine, row *input.Row, murmur explain.Murmur, failure *problem.Problem) plotted {
	if failure != nil {
		detail := failure.Detail
		if failure.Code == problem.LimitExceeded && p.maxPrime == 0 {
			detail += "; --max-prime takes any conductor"
		}
		return plotted{complaint: complaint(row, detail)}
	}
	class, err := explain.Class(ctx, engine, murmur.Subject, p.by, row.Known)
	if err != nil {
		return plotted{complaint: complaint(row, fmt.Sprintf("no %s: %v", p.by, err))}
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

func (p *murmurationPlot) page() figure.Page {
	group := figure.RootNumberGroup
	if p.by == store.Rank {
		group = figure.RankGroup
	}
	var primes []float64
	for _, prime := range integer.Primes(2, p.maxPrime) {
		primes = append(primes, float64(prime))
	}
	page := figure.Page{Columns: 1, Width: 560, Height: 280}
	for _, degree := range slices.Sorted(maps.Keys(p.tallies)) {
		var groups []figure.Group
		for _, class := range slices.Sorted(maps.Keys(p.tallies[degree])) {
			groups = append(groups, group(class, p.tallies[degree][class].Average()))
		}
		page.Panels = append(page.Panels, figure.Murmuration(degree, primes, groups))
	}
	return page
}
