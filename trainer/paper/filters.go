package paper

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/rootnum/rootnum/engine/figure"
	"github.com/rootnum/rootnum/engine/store"
)

// filters has a row for each degree and a column for each number of filters.
func (s Source) filters(number int) (figure.Page, error) {
	table := published[slices.IndexFunc(published, func(t publishedTable) bool { return t.figure == number })]
	page := figure.Page{Title: "Learned filters: " + table.title, Columns: 3}
	for _, row := range table.rows {
		card, err := s.card(row.model)
		if err != nil {
			return page, err
		}
		panel, err := filterPanel(card)
		if err != nil {
			return page, err
		}
		page.Panels = append(page.Panels, panel)
	}
	return page, nil
}

func filterPanel(card *store.Card) (*figure.Panel, error) {
	if len(card.Filters) == 0 || card.Range.MaxConductor == nil || slices.ContainsFunc(card.Filters, func(f []float32) bool { return len(f) != card.Feature.Bins-card.Feature.Skip }) {
		return nil, fmt.Errorf("%s has no filters on bins", card.Name)
	}
	panel := figure.NewPanel(fmt.Sprintf("%s: test accuracy %.4f", card.Name, card.Metrics[store.Test].Accuracy), "p / N", "weight")
	panel.Rule(0)
	centres := figure.BinCentres(card.Feature.Bins)[card.Feature.Skip:]
	filters := make([][]float64, len(card.Filters))
	for i, filter := range card.Filters {
		filters[i] = figure.Widen(filter)
	}
	// The bins of degree 3 hold a_p / sqrt(p), so the same sum weighs them differently.
	power := 1.0
	if slices.Contains(card.Range.Degrees, 3) {
		power = 0.5
	}
	conductor, _ := card.Range.MaxConductor.Big().Float64()
	weights := make([]float64, len(centres))
	for i, x := range centres {
		weights[i] = math.Log(x*conductor) / math.Pow(x*conductor, power)
	}
	floats.Scale(closestMultiple(weights, filters), weights)
	panel.Show(figure.Series{Name: "log p / p (log p / √p in degree 3), scaled to the nearest filter", Colour: figure.Black, Style: figure.Dashed, X: centres, Y: weights})
	for i, filter := range filters {
		panel.Show(figure.Series{Name: fmt.Sprint("filter ", i+1), Colour: figure.Nth(i), X: centres, Y: filter})
	}
	panel.X.Min, panel.X.Max = 0, 1
	return panel, nil
}

// closestMultiple fits shape, by least squares, to the filter at the least angle from it.
func closestMultiple(shape []float64, filters [][]float64) float64 {
	var best, multiple float64
	for _, filter := range filters {
		product := floats.Dot(shape, filter)
		if likeness := math.Abs(product) / floats.Norm(filter, 2); likeness > best {
			best, multiple = likeness, product/floats.Dot(shape, shape)
		}
	}
	return multiple
}
