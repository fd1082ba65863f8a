package resonance

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/rootnum/rootnum/arith"
	statistic "github.com/rootnum/rootnum/arith/internal/resonance"
)

// maxRivalGammas bounds the cost in high weight. The farther ones differ from the claim at
// all the heights where it is checked, and so are told from it much as the nearer are.
const maxRivalGammas = 24

// rivalGammas returns the other gamma factors of the same weight and degree that look
// like d's at great heights, nearest first. They are those with the same determinant.
func rivalGammas(d arith.Description) (rivals []arith.GammaFactor) {
	distance := func(g arith.GammaFactor) (sum int) {
		for j, gamma := range g.Gamma(d.Weight) {
			sum += max(gamma-d.Gamma[j], d.Gamma[j]-gamma)
		}
		return sum
	}
	own, _ := d.Split() // the scan has already split it
	// Each pair moves by a few steps at most, so a high weight costs no more than a low one.
	const farthest = 3
	var mus []float64
	for _, mu := range append([]float64{float64(d.Weight%2) / 2}, own.Complex...) {
		for step := -farthest; step <= farthest; step++ {
			if moved := mu + float64(step); moved > 0 && moved <= float64(d.Weight)/2 {
				mus = append(mus, moved)
			}
		}
	}
	slices.Sort(mus)
	var walk func(pairs, next []float64)
	walk = func(pairs, next []float64) {
		left := d.Degree() - 2*len(pairs)
		for even := 0; even <= left && (left == 0 || d.Weight%2 == 0); even++ {
			g := arith.GammaFactor{Complex: pairs, Even: even, Odd: left - even}
			if apart := distance(g); apart > 0 && apart%2 == 0 {
				rivals = append(rivals, g)
			}
		}
		for i := 0; i < len(next) && left >= 2; i++ {
			walk(append(slices.Clip(pairs), next[i]), next[i:])
		}
	}
	walk(nil, slices.Compact(mus))
	slices.SortStableFunc(rivals, func(a, b arith.GammaFactor) int { return cmp.Compare(distance(a), distance(b)) })
	return rivals[:min(len(rivals), maxRivalGammas)]
}

// checkGamma lets a result stand if its gamma factor beats the rivals at low heights.
func (s *search) checkGamma(ctx context.Context, result Result, locals []*local) (Result, error) {
	rivals := rivalGammas(s.l.Description())
	if len(rivals) == 0 {
		return result, nil
	}
	scan := statistic.GammaScan{Gammas: append([]arith.GammaFactor{s.gamma}, rivals...)}
	var product *statistic.Product
	for result.Outcome = Undecided; result.Outcome == Undecided && scan.Work < s.Work; {
		work := nextWork(scan.Work, 16*int64(len(s.product.Terms)), s.Work)
		if err := s.Gate.PassIf(work > quickWork); err != nil {
			return Result{}, err
		}
		if err := s.read(ctx, work); err != nil {
			return Result{}, err
		}
		if product == nil || product.Bound != s.product.Bound {
			product = s.productAt(result.Conductor, s.product.Bound, s.termsWith(locals))
		}
		if err := scan.Advance(ctx, product, work); err != nil {
			return Result{}, err
		}
		// A rival may have either sign, but the claim has only the one that was found.
		masses, total := make([]mass, len(scan.Gammas)), mass{}
		for i, logOdds := range scan.LogOdds {
			if i == 0 {
				logOdds *= float64(result.RootNumber)
			} else {
				logOdds = math.Abs(logOdds)
			}
			masses[i] = mass{1, (fitting.mean - fitting.spread) * logOdds / s.meanSquare / 2}
			total.add(1, masses[i].exponent)
		}
		switch claim := masses[0].over(total); {
		case claim >= s.Sure:
			result.Outcome, result.Probability, result.Misfit = Fits, result.Probability*claim, 1-(1-result.Misfit)*claim
		case claim <= (1-s.Sure)/rejection:
			result.Outcome, result.Probability, result.Misfit = DoesNotFit, claim, 1-claim
			if best := slices.IndexFunc(masses, func(m mass) bool { return m.over(total) >= s.Sure }); best > 0 {
				result.NearbyGamma = scan.Gammas[best].Gamma(s.l.Description().Weight)
			}
		}
	}
	result.MaxPrime, result.Work = s.product.Bound, result.Work+scan.Work
	return result, nil
}

// termsWith returns the terms of the product, with a factor at each place.
func (s *search) termsWith(locals []*local) []statistic.Term {
	terms := slices.Clone(s.product.Terms)
	for i, l := range locals {
		p := s.places[i].prime
		for k, power := 1, p; k <= powers && p > 1 && power <= powerBound; k, power = k+1, power*p {
			terms = append(terms, statistic.Term{N: uint32(power), Log: math.Log(float64(power)), Weight: l.sums[k-1] / (float64(k) * math.Sqrt(float64(power)))})
		}
	}
	slices.SortFunc(terms, func(a, b statistic.Term) int { return cmp.Compare(a.N, b.N) })
	return terms
}
