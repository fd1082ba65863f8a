// Package finalists runs real searches in families, and labels their best fibres by
// descent and points. They are what the learned score is trained and judged on.
//
// A fibre whose rank is left open is not dropped, since those are the fibres with large
// generators, and the rest would teach that large curves have low rank. Its label is its
// upper bound, after the Cassels-Tate pairing and parity. That is its rank unless Sha has
// an element of order 4.
package finalists

import (
	"context"
	"fmt"
	"math/big"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/family"
	"github.com/rootnum/rootnum/arith/family/sieve"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/rank"
	"github.com/rootnum/rootnum/arith/reduction"
	"github.com/rootnum/rootnum/internal/parallel"
	"github.com/rootnum/rootnum/trainer/cache"
)

const (
	// trainingPrimes ends the sums of a training search, whose tables then cost a sixteenth.
	trainingPrimes = 1 << 14
	// trainingScale cuts short the search for points, which a label can do without.
	trainingScale = 0.25
	// labelsVersion is raised to have cached labels made again.
	labelsVersion = 1
)

// A Search is a family, and where to look in it.
type Search struct {
	Family string
	Region sieve.Region
	Sum    analytic.Sum
}

// Bounds hold a rank, under GRH and parity, or BSD. AtMost is [rank.Infinite] if the ends do
// not meet and descent was out of reach.
type Bounds struct{ AtLeast, AtMost int }

// A Fibre has the [Bounds] on its rank.
type Fibre struct {
	T               *big.Rat
	AtLeast, AtMost int
}

// best returns the best fibres by the search's sum.
func (s Search) best(ctx context.Context, f *family.Family, top int, cacheDir string) ([]Fibre, error) {
	return cache.Get(ctx, cacheDir, "finalists", []any{s, top, trainingPrimes, trainingScale, labelsVersion}, func() ([]Fibre, error) {
		results, err := (&sieve.Search{Family: f, Region: s.Region, Sum: s.Sum, MaxPrime: trainingPrimes, Top: top}).Run(ctx)
		if err != nil {
			return nil, err
		}
		ts := make([]*big.Rat, len(results))
		for i, result := range results {
			ts[i] = result.T
		}
		ls, err := LFunctions(f, ts)
		if err != nil {
			return nil, err
		}
		bounds, err := Bound(ctx, ls, trainingScale)
		fibres := make([]Fibre, len(bounds))
		for i, b := range bounds {
			fibres[i] = Fibre{ts[i], b.AtLeast, b.AtMost}
		}
		return fibres, err
	})
}

// Bound bounds the rank of each elliptic curve. A scale of 1 gives descent and points the
// work that they have in a prediction.
func Bound(ctx context.Context, ls []*arith.LFunction, scale float64) ([]Bounds, error) {
	bounds := make([]Bounds, len(ls))
	return bounds, parallel.For(ctx, len(ls), func(i int) error {
		subject, err := reduction.Study(ctx, ls[i], reduction.Options{Factoring: integer.DefaultBudget / 4})
		if err != nil {
			return err
		}
		evidence, err := rank.Narrow(ctx, subject, rank.Options{Scale: scale})
		if err != nil {
			return fmt.Errorf("%v: %w", ls[i].Elliptic(), err)
		}
		bounds[i] = Bounds{evidence.AtLeast.Rank, evidence.AtMost.Rank}
		// The explicit formula alone is too loose to stand for a rank.
		if !evidence.Settled() && (evidence.Descent == nil || evidence.DescentError != nil) {
			bounds[i].AtMost = rank.Infinite
		}
		return nil
	})
}

// LFunctions returns that of the fibre at each t, as the sieve would: with no conductor.
func LFunctions(f *family.Family, ts []*big.Rat) ([]*arith.LFunction, error) {
	ls := make([]*arith.LFunction, len(ts))
	for i, t := range ts {
		fibre, err := f.Fibre(t)
		if err != nil {
			return nil, err
		}
		ls[i] = arith.Elliptic(fibre.Elliptic, nil)
	}
	return ls, nil
}
