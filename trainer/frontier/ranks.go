package frontier

import (
	"context"
	"fmt"

	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/trainer/dataset"
	"github.com/rootnum/rootnum/trainer/dataset/population"
	"github.com/rootnum/rootnum/trainer/report"
)

// primeRanks measures the rank from p < 1000 on curves of prime conductor in (10^8, 10^9].
func (s Survey) primeRanks(ctx context.Context) (string, error) {
	curves, err := population.Mix{Kinds: []population.Kind{population.Prime}, MinDigits: 8, MaxDigits: 9, Seed: s.Seed}.Draw(ctx, surplus(s.Curves))
	if err != nil {
		return "", err
	}
	examples, err := dataset.TestPart(ctx, population.Examples(curves), s.Curves)
	if err != nil {
		return "", err
	}
	if err := population.LabelRanks(ctx, examples, s.Cache); err != nil {
		return "", err
	}
	scores, err := s.run(ctx, "prime conductors", examples, trial{model: rankModel, bound: dataset.UpTo(999)}, trial{model: signedModel, bound: dataset.UpTo(999)})
	if err != nil {
		return "", err
	}
	var cells, confusion [][]string
	for _, result := range scores {
		cells = append(cells, result.rankCells("(10^8, 10^9]", "p < 1000"))
	}
	names := []string{"0", "1", "2", "3", "4", "5+", "unknown"}
	for rank, counts := range scores[0].strict[:len(names)-1] {
		confusion = append(confusion, []string{names[rank]})
		for _, count := range counts {
			confusion[rank] = append(confusion[rank], fmt.Sprint(count))
		}
	}
	return report.Markdown("Rank at prime conductor", rankHeading, cells) +
		report.Markdown("The answers of "+rankModel+" there", append([]string{"True rank"}, names...), confusion), nil
}

// largeRankShare scales the curves of a row past 10^10, each of which takes a descent.
const largeRankShare = 5

// largeRanks measures the rank past 10^10: on the test part of the kinds that were trained
// on, and on all of those that were not.
func (s Survey) largeRanks(ctx context.Context) (text string, err error) {
	count := max(1, s.Curves/largeRankShare)
	for _, group := range []struct {
		title string
		kinds []population.Kind
		seen  bool
	}{
		{"Rank on fresh curves of the kinds trained on", population.Listed(), true},
		{"Rank on kinds never trained on: torsion of order 6 or 7, other CM twists, and y^2 = x^3 - a^2 x + b^2", population.UnseenByRank(), false},
	} {
		var cells [][]string
		unlabelled, all := 0, 0
		for _, digits := range [][2]float64{{10, 13}, {13, 16}, {16, 20}} {
			examples, err := s.descended(ctx, population.Mix{Kinds: group.kinds, MinDigits: digits[0], MaxDigits: digits[1], Seed: s.Seed}, count, group.seen)
			if err != nil {
				return "", err
			}
			rows, skipped, err := s.largeRankRows(ctx, fmt.Sprintf("(10^%v, 10^%v]", digits[0], digits[1]), examples)
			if err != nil {
				return "", err
			}
			cells, unlabelled, all = append(cells, rows...), unlabelled+skipped, all+len(examples)
		}
		text += report.Markdown(group.title, rankHeading, cells) +
			fmt.Sprintf("The rank of %d of these %d curves stayed open, and they are left out.\n\n", unlabelled, all)
	}
	return text, nil
}

func (s Survey) descended(ctx context.Context, mix population.Mix, count int, testOnly bool) ([]dataset.Example, error) {
	drawn := count
	if testOnly {
		drawn = surplus(count)
	}
	curves, err := mix.Draw(ctx, drawn)
	examples := population.Examples(curves)
	if err == nil && testOnly {
		examples, err = dataset.TestPart(ctx, examples, count)
	}
	if err != nil {
		return nil, err
	}
	return examples, population.LabelByDescent(ctx, examples, population.Guess{}, s.Cache)
}

func (s Survey) largeRankRows(ctx context.Context, conductors string, examples []dataset.Example) (cells [][]string, skipped int, err error) {
	scores, err := s.run(ctx, "rank in "+conductors, examples,
		trial{model: rankModel, bound: paperBound}, trial{model: signedModel, bound: dataset.UpTo(feature.MaxSumsPrime)})
	if err != nil {
		return nil, 0, err
	}
	return [][]string{scores[0].rankCells(conductors, "p <= floor(ln N)^3"), scores[1].rankCells(conductors, "p <= 2^20")}, scores[0].Skipped, nil
}
