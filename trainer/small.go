package trainer

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/big"
	"slices"

	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/trainer/cache"
	"github.com/rootnum/rootnum/trainer/dataset"
	"github.com/rootnum/rootnum/trainer/fit"
	"github.com/rootnum/rootnum/trainer/nn"
)

const maxFilters = 1024

// smallArchitecture is the paper's small networks (section 4.1) and their baseline.
type smallArchitecture struct{}

func (smallArchitecture) design(recipe configs.Recipe) (design, error) {
	small := recipe.Small
	if small.Degree < 2 || small.Degree > 4 {
		return design{}, fmt.Errorf("small.degree must be 2, 3 or 4, not %d", small.Degree)
	}
	if !(small.Smoothing >= 0) || small.BandRows < 0 {
		return design{}, errors.New("small.smoothing and small.band_rows must not be negative")
	}
	if limit := dataset.MaxConductor(small.Degree); small.MaxConductor > uint64(limit) {
		return design{}, fmt.Errorf("small.max_conductor is %d, but the built-in data of degree %d ends at %d", small.MaxConductor, small.Degree, limit)
	}
	kind := feature.Bins
	if recipe.Architecture == "nagao" {
		kind = feature.Nagao
	}
	if recipe.Feature.Kind != kind {
		return design{}, fmt.Errorf("feature.kind must be %s, not %s", kind, recipe.Feature.Kind)
	}
	d := design{card: store.Card{Classes: []int{1, -1}}, scale: fit.ScaleEach}
	if store.Task(recipe.Task) == store.Rank {
		d.card = store.Card{Classes: []int{0, 1, 2, 3}, OpenEnded: true}
	}
	bins := fmt.Sprintf("bins %d to %d of the coefficients at p <= N", recipe.Feature.Skip+1, recipe.Feature.Bins)
	switch recipe.Architecture {
	case "cnn":
		if small.Units < 1 || small.Units > maxFilters {
			return design{}, fmt.Errorf("small.units must be from 1 to %d, not %d", maxFilters, small.Units)
		}
		// A filter as long as its input is one unit of a dense layer.
		// The weights of the first eighth of the bins change too fast to be smoothed.
		filters := &nn.Filters{Dense: nn.Dense{Units: small.Units}, Smoothing: small.Smoothing, Sharp: recipe.Feature.Bins/8 - recipe.Feature.Skip}
		d.layers = []nn.Layer{filters, nn.ReLU{}, &nn.BatchNorm{}, nn.Dropout{Rate: small.Dropout}}
		d.card.Summary, d.finish = fmt.Sprintf("%d-filter CNN on %s", small.Units, bins), recordFilters
	case "gru":
		if small.Units != nn.GRUUnits {
			return design{}, fmt.Errorf("small.units must be %d for a GRU, not %d", nn.GRUUnits, small.Units)
		}
		d.layers, d.scale = []nn.Layer{&nn.GRU{}, nn.Dropout{Rate: small.Dropout}}, fit.ScaleAlike
		d.recurrent = true
		d.card.Summary, d.finish = fmt.Sprintf("%d-unit GRU on %s", small.Units, bins), recordWeights
	default:
		// Logits that are linear in one sum divide its line at fitted thresholds.
		d.card.Summary = fmt.Sprintf("Fitted thresholds on the Mestre-Nagao sum over p <= %d", recipe.Feature.Bound)
	}
	d.card.Summary += fmt.Sprintf(", in degree %d", small.Degree)
	d.layers = append(d.layers, &nn.Dense{Units: len(d.card.Classes)})
	return d, nil
}

// recordFilters and recordWeights put in the card what the paper's figures draw.
func recordFilters(network *nn.Network, card *store.Card) {
	layer, state := network.Layer(0)
	matrix, _ := layer.(*nn.Filters).Split(state.Weights)
	card.Filters = slices.Collect(slices.Chunk(slices.Clone(matrix), card.Feature.Size()))
}

func recordWeights(network *nn.Network, card *store.Card) {
	card.Weights = network.Snapshot().Weights
}

func (smallArchitecture) data(ctx context.Context, recipe configs.Recipe, card *store.Card, source Source) (Data, error) {
	if source.Examples != nil {
		return ownSmallData(ctx, recipe, card, source)
	}
	// Full and partial models share a table, since the partial bins are its last.
	spec, small := recipe.Feature, recipe.Small
	spec.Skip = 0
	band := dataset.Band{Degree: small.Degree, Max: int64(small.MaxConductor)}
	table, err := band.Table(ctx, spec, source.Cache)
	if err != nil {
		return Data{}, err
	}
	data := Data{
		Parts:  dataset.Split(table.Rows(card)),
		Others: map[string]nn.Rows{},
		Range:  store.Range{Degrees: []int{band.Degree}, MaxConductor: (*store.Integer)(big.NewInt(band.Max)), Generic: true},
	}
	data.Source, data.Labels = band.Origin()
	if band.Degree == 3 {
		data.Range.Characters = []int64{dataset.PaperCharacter}
	}
	for _, name := range dataset.GeneralizationBands {
		band = band.Next(small.BandRows)
		if band.Max > dataset.MaxConductor(band.Degree) {
			break
		}
		if table, err = band.Table(ctx, spec, source.Cache); err != nil {
			return Data{}, err
		}
		if rows, _ := table.Rows(card); rows.Len() > 0 {
			data.Others[name] = rows
		}
	}
	return data, nil
}

func ownSmallData(ctx context.Context, recipe configs.Recipe, card *store.Card, source Source) (Data, error) {
	examples, err := dataset.OfDegree(source.Examples, recipe.Small.Degree)
	if err != nil {
		return Data{}, err
	}
	spec, count := recipe.Feature, len(examples)
	spec.Skip = 0
	examples = slices.DeleteFunc(examples, func(e dataset.Example) bool {
		bound := spec.MaxPrime(e.L)
		return bound == 0 || e.L.Require(bound) != nil
	})
	if len(examples) < count {
		slog.Warn("leaving out rows with too few a_p, or a conductor that is unknown or too large", "model", recipe.Name, "rows", count-len(examples))
	}
	table, err := cache.Get(ctx, source.Cache, "own", []any{source.Digest, recipe.Small.Degree, spec}, func() (*dataset.Table, error) {
		return dataset.Tabulate(ctx, spec, examples)
	})
	if err != nil {
		return Data{}, err
	}
	data := ownData(examples)
	data.Parts = dataset.Split(table.Rows(card))
	return data, nil
}
