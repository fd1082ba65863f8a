//go:build linux

package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/rootnum/rootnum/arith/descent"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/integer"
)

var (
	congruentCurves = population{"y^2 = x^3 - n^2 x with n < 10^8", func(r *rand.Rand) (*elliptic.Curve, error) {
		n := within(r, 1e8)
		return elliptic.FromInt64([5]int64{3: -n * n})
	}}
	twoTorsionCurves = population{"y^2 = x^3 + a x^2 + b x with b < 10^8", func(r *rand.Rand) (*elliptic.Curve, error) {
		return elliptic.FromInt64([5]int64{1: within(r, 1e5), 3: within(r, 1e8)})
	}}
	cubeSums = population{"x^3 + y^3 = n with n < 10^8", func(r *rand.Rand) (*elliptic.Curve, error) {
		n := within(r, 1e8)
		return elliptic.FromInt64([5]int64{4: -432 * n * n})
	}}
)

func randomCurves(digits int) population {
	curves := withDiscriminant(digits)
	curves.name = fmt.Sprintf("%d-digit discriminant", digits)
	return curves
}

// selmerGroups times the 2-Selmer group of the curve itself, from the coefficients, and then
// that with its Cassels-Tate pairing. ellrank always finds both, and looks for points too.
type selmerGroups struct {
	population
	curves int
	target float64 // for the group alone
}

func (t selmerGroups) run(b *bench) {
	curves := t.many(b.random, b.scaled(t.curves))
	alone := b.call(func() { each(curves, b.selmerGroup) })
	var answers []string
	paired := b.call(func() {
		answers = each(curves, func(c *elliptic.Curve) string {
			group := b.selmerGroup(c)
			return fmt.Sprintf("[%d, %d]", group.RankBound(), len(must(group.Kernel(b.ctx, math.MaxInt64))))
		})
	})
	pari := b.runPARI(texts(curves), answers, "my(r = ellrank(ellinit(x))); [r[2] + r[3], r[2]]").noting("ellrank")
	b.race(fmt.Sprintf("2-Selmer group, %s, mean of %d", t.name, len(curves)), per(alone, len(curves)), pari.by(t.target))
	b.race("With the Cassels-Tate pairing", per(paired, len(curves)), pari.by(5))
}

func (b *bench) selmerGroup(c *elliptic.Curve) *descent.Group {
	g := must(must(elliptic.FromBig(c.AInvariants())).Global(b.ctx, nil, 10*integer.DefaultBudget))
	return must(descent.New(g).Group(b.ctx, math.MaxInt64))
}

// largeSelmerGroups is timed alone, since ellrank would hold up the run.
func largeSelmerGroups(b *bench) {
	var slowest time.Duration
	curves := withDiscriminant(52).many(b.random, b.scaled(5))
	for _, c := range curves {
		slowest = max(slowest, b.once(func() { b.selmerGroup(c) }))
	}
	limit(b, seconds, fmt.Sprintf("2-Selmer group, 52-digit discriminant, slowest of %d", len(curves)), slowest, time.Minute)
}
