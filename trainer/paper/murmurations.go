package paper

import (
	"context"

	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/engine/figure"
	"github.com/rootnum/rootnum/engine/murmuration"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/trainer/dataset"
)

func paperBins() feature.Spec { return feature.Spec{Kind: feature.Bins, Bins: predict.DefaultBins} }

// Murmurations averages the bins of the low-conductor data of each degree.
func Murmurations(ctx context.Context, cacheDir string) (murmuration.Table, error) {
	table := murmuration.Table{Format: murmuration.Format}
	for _, band := range dataset.PaperBands() {
		reference, err := averageBand(ctx, band, cacheDir)
		if err != nil {
			return table, err
		}
		table.References = append(table.References, reference)
	}
	return table, nil
}

func averageBand(ctx context.Context, band dataset.Band, cacheDir string) (murmuration.Reference, error) {
	bins, err := band.Table(ctx, paperBins(), cacheDir)
	if err != nil {
		return murmuration.Reference{}, err
	}
	tallies := map[int]*murmuration.Tally{1: {}, -1: {}}
	for i, label := range bins.Labels {
		tallies[label.RootNumber].Add(bins.Row(i))
	}
	source, _ := band.Origin()
	return murmuration.Reference{Degree: band.Degree, MaxConductor: band.Max, Source: source, Plus: tallies[1].Average(), Minus: tallies[-1].Average()}, nil
}

func (s Source) murmurations(ctx context.Context) (figure.Page, error) {
	table, err := Murmurations(ctx, s.Cache)
	page := figure.Page{Title: "Mean bins by root number, with two standard errors"}
	for _, r := range table.References {
		page.Panels = append(page.Panels, figure.BinnedMurmuration(r.Degree, murmuration.Whole(len(r.Plus.Mean)).Edges(), []figure.Group{figure.RootNumberGroup(1, r.Plus), figure.RootNumberGroup(-1, r.Minus)}))
	}
	return page, err
}
