package mordellweil

import (
	"context"
	"math"
	"math/big"
	"math/rand/v2"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/exact"
)

// A progression is x = start + step t, on which step^2 divides the cubic F.
//
// Where p^N divides the discriminant and the reduction is a node, the points of a
// component k <= N/2 have x at the node modulo p^k. Each component holds about as many
// small points as any other, so a progression has its share of them in 1/step of the
// sites. Curves of high rank or with torsion have many such components.
type progression struct{ start, step *big.Int }

// A node is a prime at which there are components besides that of 0.
type node struct {
	prime  *big.Int
	factor *big.Int // by which each level multiplies the step
	levels int
}

// findNodes looks for such primes, with a budget. Those it misses only lose the gain.
func (s *Subgroup) findNodes(ctx context.Context, budget integer.Budget) error {
	hints := []*big.Int{s.curve.C4()}
	for _, p := range s.torsion.Points[1:] { // each lies off the component of 0 at other primes
		hints = append(hints, s.shorten(p).y)
	}
	f, err := integer.Factor(ctx, s.curve.Discriminant(), hints, budget)
	if err != nil {
		return err
	}
	s.nodes, s.factored = nil, budget
	if s.work += int64(budget); f.Complete() {
		s.factored = math.MaxInt64
	}
	for _, power := range f.Factors {
		if power.Exponent < 2 || exact.Divides(power.Prime, s.curve.C4()) {
			continue
		}
		if s.curve.Local(power.Prime).Reduction == elliptic.SplitMultiplicative {
			s.nodes = append(s.nodes, node{power.Prime, power.Prime, power.Exponent / 2})
		} else if power.Exponent%2 == 0 { // only the farthest component is rational
			s.nodes = append(s.nodes, node{power.Prime, integer.Power(power.Prime, power.Exponent/2), 1})
		}
	}
	return nil
}

const (
	// progressionWork is the least work given to one, about ten times its set-up.
	progressionWork = 300_000
	// logSteps is the logarithm of the number of steps that should span the roots. A
	// progression with fewer is soon exhausted, and one with far more is hardly begun.
	logSteps = 10
)

// progressions draws as many as the work can search, or none if it is little.
func (s *Subgroup) progressions(work int64) []progression {
	top := s.realBranches()[0]
	goal := (top.near+top.far)/2 - logSteps
	if work < progressionWork || goal < 0 {
		return nil
	}
	var levels []*big.Int
	for _, n := range s.nodes {
		for range n.levels {
			levels = append(levels, n.factor)
		}
	}
	rng, seen := rand.New(rand.NewPCG(uint64(work), uint64(s.Rank()))), map[string]bool{"1": true}
	var drawn []progression
	for repeats := 0; int64(len(drawn)) < min(work/progressionWork, maxPerRound) && repeats <= len(drawn); {
		rng.Shuffle(len(levels), func(i, j int) { levels[i], levels[j] = levels[j], levels[i] })
		step, room := big.NewInt(1), goal
		for _, factor := range levels {
			if size := logOf(factor); size <= room {
				step, room = step.Mul(step, factor), room-size
			}
		}
		if key := step.String(); seen[key] {
			repeats++
		} else {
			// The node is at x = (18 b6 - b2 b4) / c4.
			start := new(big.Int).Mod(s.curve.C4(), step)
			start.ModInverse(start, step).Mul(start, exact.Sub(exact.Times(18, s.b6), exact.Mul(s.b2, s.b4)))
			seen[key], drawn = true, append(drawn, progression{start.Mod(start, step), step})
		}
	}
	return drawn
}
