package frontier

import (
	"context"
	"fmt"
	"slices"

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

// largeRanks measures the rank on the table of descents: on the test part of the kinds
// that were trained on, and on all of the two that were not.
func (s Survey) largeRanks(ctx context.Context) (text string, err error) {
	for _, group := range []struct {
		title string
		kinds []population.Kind
		seen  bool
	}{
		{"Rank on fresh curves of the kinds trained on", append(population.Seen(), population.Mestre), true},
		{"Rank on kinds never trained on: quadratic twists, and torsion of order 6 or 7", population.Unseen(), false},
	} {
		curves, err := population.Descents(ctx, group.kinds...)
		if err != nil {
			return "", err
		}
		var cells [][]string
		unlabelled, all := 0, 0
		for _, digits := range [][2]float64{{10, 13}, {13, 16}, {16, 20}} {
			examples := population.Examples(slices.DeleteFunc(slices.Clone(curves), func(c population.Curve) bool {
				return c.Digits() <= digits[0] || c.Digits() > digits[1]
			}))
			if group.seen {
				if examples, err = dataset.TestPart(ctx, examples, s.Curves); err != nil {
					return "", err
				}
			}
			rows, skipped, err := s.largeRankRows(ctx, fmt.Sprintf("(10^%v, 10^%v]", digits[0], digits[1]), examples[:min(len(examples), s.Curves)])
			if err != nil {
				return "", err
			}
			cells, unlabelled, all = append(cells, rows...), unlabelled+skipped, all+min(len(examples), s.Curves)
		}
		text += report.Markdown(group.title, rankHeading, cells) +
			fmt.Sprintf("The bounds of ellrank did not meet on %d of these %d curves, which are left out.\n\n", unlabelled, all)
	}
	return text, nil
}

func (s Survey) largeRankRows(ctx context.Context, conductors string, examples []dataset.Example) (cells [][]string, skipped int, err error) {
	scores, err := s.run(ctx, "rank in "+conductors, examples,
		trial{model: rankModel, bound: paperBound}, trial{model: signedModel, bound: dataset.UpTo(feature.MaxSumsPrime)})
	if err != nil {
		return nil, 0, err
	}
	return [][]string{scores[0].rankCells(conductors, "p <= floor(ln N)^3"), scores[1].rankCells(conductors, "p <= 2^20")}, scores[0].Skipped, nil
}
