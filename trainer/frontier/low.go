package frontier

import (
	"context"
	"fmt"
	"log/slog"
	"slices"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/stream"
	"github.com/rootnum/rootnum/internal/parallel"
	"github.com/rootnum/rootnum/trainer/dataset"
	"github.com/rootnum/rootnum/trainer/paper"
	"github.com/rootnum/rootnum/trainer/report"
)

// genus2Primes ends the a_p given in degree 4, where those up to N would take hours.
const genus2Primes = 1 << 13

// lowConductors sets the headline answers to lists of a_p for p <= N, and the resonance
// models' own, against the paper's best model on its test sets and generalization bands.
func (s Survey) lowConductors(ctx context.Context) (string, error) {
	var cells [][]string
	for _, band := range dataset.PaperBands() {
		for set, name := range []string{"test", "band 1", "band 2"} {
			examples, err := band.Examples()
			if err != nil {
				return "", err
			}
			if examples, err = dataset.TestPart(ctx, examples, len(examples)); err != nil {
				return "", err
			}
			slog.Info("measuring", "degree", band.Degree, "set", name, "curves", len(examples))
			wrong, err := s.lowErrors(ctx, examples)
			if err != nil {
				return "", err
			}
			row := []string{fmt.Sprint(band.Degree), name, fmt.Sprint(len(examples))}
			for task, taskName := range []string{"root", "rank"} {
				row = append(row, fmt.Sprintf("%.0f", (1-paper.BestAccuracy(band.Degree, taskName, set))*float64(len(examples))),
					fmt.Sprint(wrong[task]), fmt.Sprint(wrong[2+task]))
			}
			cells, band = append(cells, row), band.Next(25*s.Curves/2)
		}
	}
	return report.Markdown("Errors at low conductor, given N and a_p for p <= N (in degree 4, only up to 2^13)", []string{"Degree", "Set", "Curves",
		"Root: paper's best", "headline", rootModel, "Rank: paper's best", "headline", rankModel}, cells), nil
}

func lowBound(l *arith.LFunction) uint64 {
	if l.Degree() == 4 {
		return min(l.Conductor().Uint64(), genus2Primes)
	}
	return l.Conductor().Uint64()
}

// lowErrors counts the errors of the headline root number and rank, then of the two models.
func (s Survey) lowErrors(ctx context.Context, examples []dataset.Example) (wrong [4]int, err error) {
	for some := range slices.Chunk(examples, 8*chunk) {
		ls, err := dataset.Prefetch(ctx, some, lowBound)
		if err != nil {
			return wrong, err
		}
		values := make([][len(wrong)]*int, len(some))
		if err := parallel.For(ctx, len(some), func(i int) (err error) {
			values[i], err = s.ask(ctx, ls[i])
			return err
		}); err != nil {
			return wrong, err
		}
		for i, example := range some {
			for k, value := range values[i] {
				if value == nil || *value != [...]int{example.RootNumber, example.Rank}[k%2] {
					wrong[k]++
				}
			}
		}
	}
	return wrong, nil
}

func (s Survey) ask(ctx context.Context, l *arith.LFunction) (values [4]*int, err error) {
	ap, err := l.Coefficients(ctx, lowBound(l))
	if err != nil {
		return values, err
	}
	answer, err := stream.Do(ctx, s.Engine.Predict, input.Request{
		LFunction: &input.Coefficients{Degree: l.Degree(), Conductor: l.Conductor(), AP: ap},
		Models:    []string{rootModel, rankModel},
	})
	if err != nil {
		return values, fmt.Errorf("at conductor %v: %w", l.Conductor(), err)
	}
	return [...]*int{answer.RootNumber.Value, answer.Rank.Value, answer.Predictions[0].Value, answer.Predictions[1].Value}, nil
}
