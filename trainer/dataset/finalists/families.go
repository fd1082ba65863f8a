package finalists

import (
	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/family/sieve"
)

const (
	// HighRank is the last class, which stands for any rank above too.
	HighRank = 11
	// maxFamilyRank is the highest rank over Q(t) among the training families.
	maxFamilyRank = 5
)

func height(h int64) sieve.Region { return sieve.Height(h) }

func integers(last int64) sieve.Region { return sieve.Region{MinA: 1, MaxA: last, MinB: 1, MaxB: 1} }

// training has no family with a point of order 4 or 6, which are left for [Unseen]. The
// heights keep descent to some milliseconds. The ranks named are over Q(t), and at least.
var training = []struct {
	family  string
	regions []sieve.Region
}{
	// No torsion, rank 0 or 1.
	{"[1,0,0,t,2t+3]", []sieve.Region{height(150), height(2000)}},
	{"[0,1,1,t,0]", []sieve.Region{height(400), integers(2_000_000)}},
	{"[0,t,0,3,t^2+2]", []sieve.Region{height(700)}},
	{"[1,-1,0,t^2+t+5,t^3-2]", []sieve.Region{height(500)}},
	// Rank 2.
	{"y^2 = x(x-2)(x+5) + (t^2+t)^2", []sieve.Region{height(60), height(300)}},
	{"y^2 = x(x-t)(x+3) + (2t-1)^2", []sieve.Region{height(1500)}},
	// (g(x) + t)^2 - P(x) has a point at each root of P: ranks 3 to 5.
	{"y^2 = (x^2+t)^2 - x(x-1)(x+2)(x-5)", []sieve.Region{height(200), height(2000)}},
	{"y^2 = (x^2+t*x+3)^2 - (x+1)(x-1)(x+3)(x-4)", []sieve.Region{height(500)}},
	{"y^2 = 2t(x^3-22x+33) + t^2 + 297x^2 - 1242x + 1089", []sieve.Region{height(100), height(800)}},
	{"y^2 = t(2x^3-23x+6) + t^2 + (9x/2+3)^2", []sieve.Region{height(300), integers(500_000)}},
	// A point of order 2.
	{"[0,t,0,2t+7,0]", []sieve.Region{height(300), height(4000)}},
	{"[0,t^2+1,0,t-5,0]", []sieve.Region{height(1000)}},
	{"[0,t^2-3t,0,(t+1)(t-2)(t+4),0]", []sieve.Region{height(1000)}},
	{"[0,t^2-1-(t+2)(3t-1),0,(t+2)(3t-1),0]", []sieve.Region{height(1500)}},
	// Z/2 x Z/2.
	{"y^2 = x(x-1)(x-t)", []sieve.Region{height(500), height(4000)}},
	{"y^2 = x(x+t^2-2)(x+3t+5)", []sieve.Region{height(1500)}},
	{"y^2 = (x+(t-1)(t+1))(x+4t(t-1))(x+4t(t+1))", []sieve.Region{height(1500)}},
	// Z/3, Z/5 and Z/7.
	{"[1,0,t,0,0]", []sieve.Region{height(300), height(3000)}},
	{"[t+2,0,t^2-3,0,0]", []sieve.Region{height(800)}},
	{"[1-t,-t,-t,0,0]", []sieve.Region{height(200), height(2000)}},
	{"[1+t-t^2,t^2-t^3,t^2-t^3,0,0]", []sieve.Region{height(100), height(400)}},
	// Twists, with and without complex multiplication.
	{"[0,0,0,t,0]", []sieve.Region{integers(2_000_000)}},
	{"[0,0,0,0,t]", []sieve.Region{integers(2_000_000)}},
	{"[0,0,0,-t^2,0]", []sieve.Region{integers(1_000_000)}},
	{"t y^2 = x^3 - x + 1", []sieve.Region{integers(300_000)}},
	{"(t^3+2t+3) y^2 = x^3 + 2x + 3", []sieve.Region{height(200)}},
}

// Training returns the searches that the learned score is trained on. They take turns
// with the sums that a user is likely to sieve by.
func Training() (searches []Search) {
	sums := []analytic.Sum{analytic.S0, analytic.S2, analytic.S0, analytic.S5}
	for _, row := range training {
		for _, region := range row.regions {
			searches = append(searches, Search{row.family, region, sums[len(searches)%len(sums)]})
		}
	}
	return searches
}
