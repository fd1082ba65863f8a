package trainer

import (
	"context"
	"math"
	"math/big"
	"math/rand/v2"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/internal/parallel"
	"github.com/rootnum/rootnum/trainer/dataset"
	"github.com/rootnum/rootnum/trainer/dataset/families"
)

const (
	genus2Conductors = 1 << 17
	// listedPrimes ends the lists of a_p that stand for L-functions of degree 4.
	listedPrimes = 1 << 13
)

func rootPools(curves int) []pool {
	drawn := func(name string, mix families.Mix, count int) pool {
		return pool{name: name, inputs: []any{mix, count}, views: 1, examples: func(ctx context.Context) ([]dataset.Example, error) {
			curves, err := mix.Draw(ctx, count)
			return families.Examples(curves), err
		}}
	}
	small := drawn("small", families.Mix{Families: families.Seen(), MinDigits: 1, MaxDigits: 8, Seed: 1}, curves/4)
	pools := []pool{
		small,
		drawn("large", families.Mix{Families: families.Seen(), MinDigits: 8, MaxDigits: 30, Seed: 2}, curves-curves/4),
		genus2Pool(curves/4, 1),
		productPool(small, curves/20),
		misstated(drawn("misstated", families.Mix{Families: families.Seen(), MinDigits: 2, MaxDigits: 20, Seed: 3}, curves/25)),
	}
	for _, family := range families.Unseen() {
		p := drawn(string(family), families.Mix{Families: []families.Family{family}, MinDigits: 6, MaxDigits: 25, Seed: 4}, curves/40)
		p.unseen = true
		pools = append(pools, p)
	}
	return pools
}

func rankPools(curves int, cacheDir string) []pool {
	ranked := func(name string, mix families.Mix, count int) pool {
		return pool{name: name, inputs: []any{mix, count}, views: 2, examples: func(ctx context.Context) ([]dataset.Example, error) {
			curves, err := mix.Draw(ctx, count)
			if err != nil {
				return nil, err
			}
			examples := families.Examples(curves)
			return examples, families.LabelRanks(ctx, examples, cacheDir)
		}}
	}
	descended := func(name string, unseen bool, kinds ...families.Family) pool {
		return pool{name: name, inputs: families.DescentsDigest(), views: 3, unseen: unseen, examples: func(ctx context.Context) ([]dataset.Example, error) {
			curves, err := families.Descents(ctx, kinds...)
			return families.Examples(curves), err
		}}
	}
	small := ranked("small", families.Mix{Families: families.Seen(), MinDigits: 1, MaxDigits: 7, Seed: 5}, curves/4)
	middle := ranked("middle", families.Mix{Families: families.Seen(), MinDigits: 7, MaxDigits: 10, Seed: 6}, curves/2)
	prime := ranked("prime", families.Mix{Families: []families.Family{families.Prime}, MinDigits: 7, MaxDigits: 9.5, Seed: 7}, curves/4)
	pools := []pool{
		small, middle, prime, extendedPool(middle, curves/12), extendedPool(prime, curves/12),
		descended("descents", false, append(families.Seen(), families.Mestre)...),
		genus2Pool(curves/8, 2),
		exaggeratedPool(curves / 15),
		productPool(ranked("", families.Mix{Families: families.Seen(), MinDigits: 1, MaxDigits: 2.55, Seed: 8}, curves/40), curves/40),
	}
	for _, family := range families.Unseen() {
		pools = append(pools, descended(string(family), true, family))
	}
	return pools
}

// extendedPool has the first examples of another pool again, cut off where estimating the
// next a_p pays.
func extendedPool(p pool, count int) pool {
	return pool{name: p.name + "-extended", inputs: []any{p.inputs, count}, views: 1, extended: true, examples: func(ctx context.Context) ([]dataset.Example, error) {
		examples, err := p.examples(ctx)
		return examples[:min(count, len(examples))], err
	}}
}

// genus2Pool has curves of the table, most of them as lists of a_p, and some of those
// with 0 at the bad primes, as the paper has them.
func genus2Pool(count, views int) pool {
	band := dataset.Band{Degree: 4, Max: genus2Conductors, Rows: count}
	return pool{name: "genus2", inputs: band, views: views, examples: func(ctx context.Context) ([]dataset.Example, error) {
		examples, err := band.Examples()
		if err != nil {
			return nil, err
		}
		return examples, parallel.For(ctx, len(examples), func(i int) error {
			l := examples[i].L.Truncate(listedPrimes)
			if examples[i].L = l; i%4 == 0 {
				return nil
			}
			ap, err := l.Coefficients(ctx, listedPrimes)
			if err != nil {
				return err
			}
			if examples[i].L, err = arith.FromCoefficients(4, l.Conductor(), ap); err != nil || i%4 != 1 {
				return err
			}
			for k, p := range integer.Primes(2, listedPrimes) {
				if integer.Residue(l.Conductor(), p) == 0 {
					ap[k] = 0
				}
			}
			if zeroed, err := arith.FromCoefficients(4, l.Conductor(), ap); err == nil {
				examples[i].L = zeroed
			}
			return nil
		})
	}}
}

// productPool has products of two curves of another pool, as lists of degree 4. They stand
// for the genus 2 curves with split Jacobian.
func productPool(factors pool, count int) pool {
	return pool{name: "products", inputs: []any{factors.inputs, count}, views: factors.views, examples: func(ctx context.Context) ([]dataset.Example, error) {
		curves, err := factors.examples(ctx)
		if err != nil {
			return nil, err
		}
		products := make([]dataset.Example, count)
		return products, parallel.For(ctx, count, func(i int) (err error) {
			rng := rand.New(rand.NewPCG(0, uint64(i)))
			products[i], err = product(ctx, curves[rng.IntN(len(curves))], curves[rng.IntN(len(curves))])
			return err
		})
	}}
}

func product(ctx context.Context, a, b dataset.Example) (dataset.Example, error) {
	ap := make([]float64, integer.PrimeCount(listedPrimes))
	for _, factor := range []dataset.Example{a, b} {
		traces, err := factor.L.Traces(ctx, listedPrimes)
		if err != nil {
			return dataset.Example{}, err
		}
		for i, trace := range traces {
			ap[i] += float64(trace)
		}
	}
	label := dataset.Label{RootNumber: a.RootNumber * b.RootNumber, Rank: dataset.UnknownRank}
	if a.Rank != dataset.UnknownRank && b.Rank != dataset.UnknownRank {
		label.Rank = a.Rank + b.Rank
	}
	l, err := arith.FromCoefficients(4, new(big.Int).Mul(a.L.Conductor(), b.L.Conductor()), ap)
	return dataset.Example{L: l, Label: label}, err
}

// misstated gives each curve of a pool a wrong conductor. The statistic is then noise
// where a signal was due, and a network that never saw this would trust the noise.
func misstated(p pool) pool {
	draw := p.examples
	p.trainOnly = true
	p.examples = func(ctx context.Context) ([]dataset.Example, error) {
		examples, err := draw(ctx)
		if err != nil {
			return nil, err
		}
		for i, e := range examples {
			wrong := new(big.Int).Mul(e.L.Conductor(), big.NewInt(int64(101+i%300)))
			examples[i].L = arith.Elliptic(e.L.Elliptic(), wrong.Quo(wrong, big.NewInt(67)))
		}
		return examples, nil
	}
	return p
}

// exaggeratedPool has lists that imitate curves of rank 6 to 30, at any conductor: a
// curve's a_p, each lowered by that much as far as Hasse's bound allows. True curves
// of such rank are too rare to train on, and a network that has seen nothing like them
// may give them any rank at all.
func exaggeratedPool(count int) pool {
	const bound = 1 << 15
	mix := families.Mix{Families: families.Seen(), MinDigits: 8, MaxDigits: 20, Seed: 9}
	return pool{name: "exaggerated", inputs: []any{mix, count}, views: 3, trainOnly: true, examples: func(ctx context.Context) ([]dataset.Example, error) {
		curves, err := mix.Draw(ctx, count)
		if err != nil {
			return nil, err
		}
		examples := families.Examples(curves)
		return examples, parallel.For(ctx, count, func(i int) error {
			l, rng := dataset.Disposable(examples[i].L), rand.New(rand.NewPCG(mix.Seed, ^uint64(i)))
			ap, err := l.Coefficients(ctx, bound)
			if err != nil {
				return err
			}
			drop := math.Round(6 * math.Pow(5, rng.Float64()))
			for k, p := range integer.Primes(2, bound) {
				if !l.IsBad(p) {
					ap[k] = max(ap[k]-drop, -math.Floor(2*math.Sqrt(float64(p))))
				}
			}
			// Powers of a prime past the list raise the conductor and leave the list valid.
			conductor := new(big.Int).Exp(big.NewInt(100_003), big.NewInt(rng.Int64N(2)*rng.Int64N(int64(drop))), nil)
			examples[i].Rank, examples[i].AtLeast = families.HighRank, true
			examples[i].L, err = arith.FromCoefficients(2, conductor.Mul(conductor, l.Conductor()), ap)
			return err
		})
	}}
}
