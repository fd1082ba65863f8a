//go:build linux

package main

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/genus2"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/trainer/dataset"
	"github.com/rootnum/rootnum/trainer/dataset/genus2table"
)

// conductors times the conductor and root number, from the coefficients.
type conductors struct {
	digits, curves int
	target         float64
}

func (t conductors) run(b *bench) {
	curves := withDiscriminant(t.digits).many(b.random, b.scaled(t.curves))
	globals := make([]*elliptic.Global, len(curves))
	total := b.call(func() {
		for i, c := range curves {
			globals[i] = must(must(elliptic.FromBig(c.AInvariants())).Global(b.ctx, nil, integer.DefaultBudget))
		}
	})
	answers := each(globals, func(g *elliptic.Global) string { return globalText(g.Conductor, g.RootNumber) })
	pari := b.runPARI(texts(curves), answers, "my(E = ellinit(x)); "+pariGlobal)
	b.race(fmt.Sprintf("Conductor and root number, %d-digit discriminant, mean of %s", t.digits, count(len(curves))),
		per(total, len(curves)), pari.by(t.target))
}

func smallRanks(b *bench) {
	classes := paperClasses()
	curves := make([]*elliptic.Curve, b.scaled(200))
	for i := range curves {
		curves[i] = classes[b.random.IntN(len(classes))].Curve()
	}
	b.raceRanks("N ≤ 2^14", curves, 2)
}

func largeRanks(b *bench) {
	sample := must(dataset.Sample(b.ctx, dataset.Window{Min: big.NewInt(1e10), Max: big.NewInt(1.1e10)}, b.scaled(4), b.random.Uint64()))
	b.raceRanks("N = 10^10", each(sample, func(s dataset.Sampled) *elliptic.Curve { return must(s.Curve()) }), 20)
}

// raceRanks times the analytic rank, from the coefficients.
func (b *bench) raceRanks(conductors string, curves []*elliptic.Curve, target float64) {
	var ranks []string
	total := b.call(func() {
		ranks = each(curves, func(c *elliptic.Curve) string {
			g := must(c.Global(b.ctx, nil, integer.DefaultBudget))
			return b.rank(arith.Elliptic(g.Minimal, g.Conductor), g.RootNumber)
		})
	})
	b.race(fmt.Sprintf("Analytic rank at %s, from the coefficients, mean of %d", conductors, len(curves)), per(total, len(curves)),
		b.pariRanks(texts(curves), ranks, 64).by(target), b.pariRanks(texts(curves), ranks, 16).by(target))
}

func (b *bench) rank(l *arith.LFunction, rootNumber int) string {
	return strconv.Itoa(must(analytic.Rank(b.ctx, l, rootNumber, analytic.DefaultBudget)).Rank)
}

func (b *bench) pariRanks(curves, ranks []string, bits int) rival {
	return b.runPARI(curves, ranks, fmt.Sprintf("localbitprec(%d); ellanalyticrank(ellinit(x))[1]", bits)).noting("%d bits", bits)
}

func genus2Ranks(b *bench) {
	curves := each(must(genus2table.Rows(1<<14, 1<<15)), func(r genus2table.Row) *genus2.Curve { return must(r.Curve()) })
	// PARI does not find the conductor at 2.
	curves = slices.DeleteFunc(curves, func(c *genus2.Curve) bool { return c.Discriminant().Bit(0) == 0 })
	b.random.Shuffle(len(curves), func(i, j int) { curves[i], curves[j] = curves[j], curves[i] })
	curves = curves[:b.scaled(20)]
	var answers []string
	total := b.call(func() {
		answers = each(curves, func(c *genus2.Curve) string {
			whole := must(analytic.CompleteGenus2(b.ctx, c, analytic.Genus2Options{Factoring: integer.DefaultBudget, Series: analytic.DefaultBudget}))
			return fmt.Sprintf("[%v, %s]", whole.L.Conductor(), b.rank(whole.L, whole.RootNumber))
		})
	})
	pari := b.runPARI(each(curves, (*genus2.Curve).String), answers, "localbitprec(32); my(L = lfungenus2(apply(Polrev, x))); [L[5], lfunorderzero(L)]")
	b.race(fmt.Sprintf("Conductor, root number and rank in genus 2, 2^14 < N ≤ 2^15, mean of %d", len(curves)),
		per(total, len(curves)), pari.noting("32 bits").by(2))
}
