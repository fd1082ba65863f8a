package trainer

import (
	"context"
	"math/rand/v2"

	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/arith/rank"
	"github.com/rootnum/rootnum/engine/serving"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/trainer/dataset/population"
)

// intervalGuess draws a rank from the probabilities of the embedded interval-rank. A draw, and
// not the likeliest rank, passes on that model's doubt.
func intervalGuess() (population.Guess, error) {
	embedded, err := store.Open("").Current("interval-rank")
	if err != nil {
		return population.Guess{}, err
	}
	model := serving.NewModel(embedded)
	return population.Guess{Version: embedded.Card.Version, Rank: func(ctx context.Context, e *rank.Evidence, rng *rand.Rand) (int, error) {
		gap, err := e.Gap(ctx)
		if err != nil {
			return 0, err
		}
		p, err := model.Infer(ctx, e.L, feature.Given{Gap: gap}, nil)
		if err != nil {
			return 0, err
		}
		class := 0
		for left := rng.Float32() - p.Probabilities[0]; left > 0 && class < len(p.Classes)-1; left -= p.Probabilities[class] {
			class++
		}
		return min(p.Classes[class], gap.AtMost), nil
	}}, nil
}
