package paper

import (
	"fmt"
	"maps"
	"slices"

	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/trainer/dataset"
	"github.com/rootnum/rootnum/trainer/report"
)

// shortfall is how far a test accuracy may be below the paper's without a mark.
const shortfall = 0.005

// Tables returns Figure 1, and Figures 8 to 12 and the baseline for the named models
// in service, as Markdown with the paper's values in brackets.
func (s Source) Tables(names []string) (string, error) {
	text, err := censusTable()
	if err != nil {
		return "", err
	}
	cards := map[string]*store.Card{}
	for _, name := range names {
		if cards[name], err = s.card(name); err != nil {
			return "", err
		}
	}
	heading := []string{"Model", "Test", "95% interval", "Generalization 1", "Generalization 2"}
	for _, table := range published {
		var rows [][]string
		for _, theirs := range table.rows {
			if card, ok := cards[theirs.model]; ok {
				rows = append(rows, beside(card, theirs))
				delete(cards, theirs.model)
			}
		}
		text += report.Markdown(fmt.Sprintf("Figure %d: %s", table.figure, table.title), heading, rows)
	}
	var rows [][]string
	for _, name := range slices.Sorted(maps.Keys(cards)) {
		rows = append(rows, accuracies(cards[name]))
	}
	return text + report.Markdown("The baseline", heading, rows) +
		fmt.Sprintf("Brackets hold the paper's values. Degree 4 is on different data from the paper's. In degrees 2 and 3,\n"+
			"`short` marks a test accuracy more than %v below the paper's.\n", shortfall), nil
}

func censusTable() (string, error) {
	var rows [][]string
	for _, band := range dataset.PaperBands() {
		examples, err := band.Examples()
		if err != nil {
			return "", err
		}
		ours, theirs := census{count: len(examples)}, publishedCensus[band.Degree]
		for _, example := range examples {
			if example.Rank < len(ours.percent) {
				ours.percent[example.Rank] += 100 / float64(ours.count)
			}
		}
		row := []string{fmt.Sprint(band.Degree), fmt.Sprint(band.Max), fmt.Sprintf("%d (%d)", ours.count, theirs.count)}
		for rank := range ours.percent {
			row = append(row, fmt.Sprintf("%.3f (%.3f)", ours.percent[rank], theirs.percent[rank]))
		}
		rows = append(rows, row)
	}
	return report.Markdown("Figure 1: the data", []string{"Degree", "N up to", "L-functions", "Rank 0, %", "Rank 1, %", "Rank 2, %"}, rows), nil
}

func accuracies(card *store.Card) []string {
	test := card.Metrics[store.Test]
	row := []string{card.Name, fmt.Sprintf("%.4f", test.Accuracy), fmt.Sprintf("%.4f-%.4f", test.Interval[0], test.Interval[1])}
	for _, band := range dataset.GeneralizationBands {
		cell := "none"
		if metrics, ok := card.Metrics[band]; ok {
			cell = fmt.Sprintf("%.4f", metrics.Accuracy)
		}
		row = append(row, cell)
	}
	return row
}

func beside(card *store.Card, theirs publishedRow) []string {
	row := accuracies(card)
	for column, value := range map[int]float64{1: theirs.test, 3: theirs.first, 4: theirs.second} {
		row[column] += fmt.Sprintf(" (%.4f)", value)
	}
	if card.Metrics[store.Test].Accuracy < theirs.test-shortfall && !slices.Contains(card.Range.Degrees, 4) {
		row[1] += " short"
	}
	return row
}
