package predict

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/store"
)

// headline returns the best root number and rank to be had. Each source only
// fills what the ones before it left unknown, and the rank is chosen to agree
// with the root number.
func (in *inquiry) headline(ctx context.Context) (root, rank Verdict, err error) {
	root, rank, genuine, err := in.fromSeries(ctx)
	if err != nil || !genuine {
		return root, rank, err
	}
	in.given.RootNumber = root.sign()
	if root.Value == nil {
		if root, err = in.fromModel(ctx, store.RootNumber, root, rootNumberFrom); err != nil {
			return root, rank, err
		}
	}
	if rank.Value == nil {
		rank, err = in.fromModel(ctx, store.Rank, rank, func(card *store.Card, p Prediction) Verdict {
			return rankFrom(card, p, root, rank.AtLeast)
		})
	}
	return root, rank, err
}

// fromSeries consults the L-series. If the functional equation fails, the input
// is not a genuine L-function, and no model should be believed about it.
func (in *inquiry) fromSeries(ctx context.Context) (root, rank Verdict, genuine bool, err error) {
	root = in.RootNumber
	if in.L.Conductor() == nil {
		return root, unknown(root.Reason), true, nil
	}
	// A list in degree 4 lacks the a_(p^2), and finding them is a search.
	if err := admit(ctx, in.Degree == 4 && in.L.Genus2() == nil); err != nil {
		return root, rank, false, err
	}
	defer in.engine.timed("series")()
	result, err := analytic.Rank(ctx, in.L, root.sign(), in.engine.Analytic)
	if problem.Interrupts(err) {
		return root, rank, false, err
	}
	if errors.Is(err, analytic.ErrEquationFails) {
		failure := unknown(err.Error() + ", so the conductor or a coefficient is wrong")
		return failure, failure, false, nil
	}
	if root.Value == nil && result.RootNumber != 0 {
		root = known(result.RootNumber, Numerical)
	} else if root.Value == nil && err != nil {
		root = unknown(err.Error())
	}
	if err != nil {
		rank = unknown(err.Error())
		if undecided, ok := errors.AsType[*analytic.UndecidedError](err); ok {
			rank.AtLeast = undecided.Order
		}
		return root, rank, true, nil
	}
	rank = known(result.Rank, Numerical)
	rank.LeadingCoefficient, rank.ErrorEstimate = result.Leading, result.Error
	return root, rank, true, nil
}

// fromModel tries the best model in range where the L-series left sofar.
func (in *inquiry) fromModel(ctx context.Context, task store.Task, sofar Verdict, read func(*store.Card, Prediction) Verdict) (Verdict, error) {
	m, err := in.bestNetwork(ctx, task)
	if err != nil || m == nil {
		if in.L.Conductor() != nil && in.models != nil {
			sofar.Reason += "; and no model is in range with the a_p at hand"
		}
		return sofar, err
	}
	p, err := in.infer(ctx, m)
	if err != nil {
		return sofar, err
	}
	verdict := read(m.Card, p)
	verdict.Model, verdict.Version = p.Model, p.Version
	if verdict.Value == nil {
		verdict.Reason, verdict.AtLeast = sofar.Reason+"; and "+verdict.Reason, max(verdict.AtLeast, sofar.AtLeast)
	}
	return verdict, nil
}

func predicted(value int, probability float64) Verdict {
	v := known(value, Predicted)
	v.Probability = rounded(probability)
	return v
}

// rounded keeps the digits that a float32 network has, and never rounds a
// prediction up to certainty.
func rounded(probability float64) float64 { return min(math.Round(probability*1e6), 1e6-1) / 1e6 }

func rootNumberFrom(_ *store.Card, p Prediction) Verdict {
	if p.Value == nil {
		return unknown("the model is unsure, which more a_p or a higher effort may mend")
	}
	return predicted(*p.Value, float64(max(p.Probabilities[0], p.Probabilities[1])))
}

// leastSupport is the least probability that a model may give to what is already
// known, before its other guesses are of no worth.
const leastSupport = 0.02

// rankFrom reads a rank from p among those that are at least atLeast and have the
// parity of root.
func rankFrom(card *store.Card, p Prediction, root Verdict, atLeast int) Verdict {
	best, support := -1, 0.0
	for i, rank := range p.Classes {
		open := card.OpenEnded && i == len(p.Classes)-1
		if !open && (rank < atLeast || root.sign() == -signOfRank(rank)) {
			continue
		}
		support += float64(p.Probabilities[i])
		if best < 0 || p.Probabilities[i] > p.Probabilities[best] {
			best = i
		}
	}
	if support < leastSupport {
		return unknown("the model's ranks disagree with the root number")
	}
	probability := float64(p.Probabilities[best]) / support
	if root.Basis == Predicted {
		probability *= root.Probability
	}
	rank := p.Classes[best]
	switch {
	case probability < card.AbstainBelow:
		return unknown("the model is unsure")
	case card.OpenEnded && best == len(p.Classes)-1:
		if root.sign() == -signOfRank(rank) {
			rank++
		}
		high := unknown(fmt.Sprintf("the rank looks to be %d or more, past what the model can tell apart", rank))
		high.AtLeast, high.Probability = rank, rounded(probability)
		return high
	}
	return predicted(rank, probability)
}

func signOfRank(rank int) int { return 1 - 2*(rank%2) }
