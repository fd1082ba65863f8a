package frontier

import (
	"context"
	"fmt"
	"log/slog"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/dirichlet"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/resonance"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/stream"
	"github.com/rootnum/rootnum/trainer/report"
)

// misfitPrimes ends the lists that are given a wrong conductor.
const misfitPrimes = 1 << 14

// A mistake draws a true list, and wrong conductors for it.
type mistake struct {
	name string
	draw func(Survey, context.Context, *rand.Rand) (truth *input.Coefficients, wrong []*big.Int, err error)
}

var mistakes = []mistake{
	{"Elliptic, off by a prime", offBy(Survey.ellipticList, byPrimes)},
	{"Elliptic, off by a power of 2", offBy(Survey.ellipticList, byTwos)},
	{"Genus 2, off by a prime", offBy(Survey.genus2List, byPrimes)},
	{"Genus 2, off by a power of 2", offBy(Survey.genus2List, byTwos)},
	{"Base change, off by the field's discriminant", Survey.baseChange},
}

// misfits counts the lists with a wrong conductor that pass the check all the same. Those
// that are refused on reading, for an a_p that their conductor forbids, are not counted.
func (s Survey) misfits(ctx context.Context) (string, error) {
	var cells [][]string
	for i, m := range mistakes {
		slog.Info("measuring", "row", m.name, "lists", s.Curves)
		c, err := s.countMisfits(ctx, m, rand.New(rand.NewPCG(s.Seed, uint64(i))))
		if err != nil {
			return "", err
		}
		cells = append(cells, []string{m.name, fmt.Sprint(c.lists), fmt.Sprint(c.outcomes[resonance.Fits]), fmt.Sprint(c.outcomes[resonance.DoesNotFit]),
			fmt.Sprint(c.outcomes[resonance.Undecided]), fmt.Sprintf("%d, %d of %d", c.named, c.misnamed, c.asked)})
	}
	return report.Markdown(fmt.Sprintf("Lists with a wrong conductor, from p <= %d", misfitPrimes),
		[]string{"Mistake", "Lists", "Get a sign", "Do not fit", "Undecided", "Nearby conductor: right, wrong"}, cells), nil
}

type misfitCount struct {
	lists    int
	outcomes [3]int
	// The first lists are asked in full, which also looks for the nearby conductor.
	asked, named, misnamed int
}

func (s Survey) countMisfits(ctx context.Context, m mistake, random *rand.Rand) (c misfitCount, err error) {
	for c.lists < s.Curves {
		truth, wrong, err := m.draw(s, ctx, random)
		if err != nil {
			return c, err
		}
		for _, conductor := range wrong {
			l, err := arith.FromCoefficients(truth.Degree, conductor, truth.AP)
			if err != nil || c.lists == s.Curves {
				continue
			}
			result, err := resonance.Check(ctx, l, resonance.Options{})
			if err != nil {
				return c, err
			}
			c.lists++
			if c.outcomes[result.Outcome]++; c.asked >= s.CostlyCurves {
				continue
			}
			a, err := stream.Do(ctx, s.Engine.Predict, input.Request{LFunction: &input.Coefficients{Degree: truth.Degree, Conductor: conductor, AP: truth.AP}})
			if err != nil {
				return c, err
			}
			if c.asked++; a.NearbyConductor != nil && a.NearbyConductor.Big().Cmp(truth.Conductor) == 0 {
				c.named++
			} else if a.NearbyConductor != nil {
				c.misnamed++
			}
		}
	}
	return c, nil
}

func offBy(list func(Survey, context.Context, *rand.Rand) (*input.Coefficients, error), by func(*big.Int, *rand.Rand) []*big.Int) func(Survey, context.Context, *rand.Rand) (*input.Coefficients, []*big.Int, error) {
	return func(s Survey, ctx context.Context, random *rand.Rand) (*input.Coefficients, []*big.Int, error) {
		truth, err := list(s, ctx, random)
		if err != nil {
			return nil, nil, err
		}
		return truth, by(truth.Conductor, random), nil
	}
}

// byPrimes returns n times and over each prime below 40, and times one larger prime.
func byPrimes(n *big.Int, random *rand.Rand) (wrong []*big.Int) {
	for _, p := range append(slices.Clip(integer.Primes(3, 40)), integer.NthPrime(13+random.IntN(300))) {
		prime := new(big.Int).SetUint64(p)
		if wrong = append(wrong, new(big.Int).Mul(n, prime)); integer.Residue(n, p) == 0 {
			wrong = append(wrong, new(big.Int).Quo(n, prime))
		}
	}
	return wrong
}

// byTwos returns the odd part of n, and n with the exponent of 2 off by up to 4.
func byTwos(n *big.Int, _ *rand.Rand) (wrong []*big.Int) {
	twos := int(n.TrailingZeroBits())
	for exponent := range twos + 5 {
		if exponent != twos && (exponent == 0 || exponent >= twos-4) {
			odd := new(big.Int).Rsh(n, uint(twos))
			wrong = append(wrong, odd.Lsh(odd, uint(exponent)))
		}
	}
	return wrong
}

func listOf(ctx context.Context, l *arith.LFunction) (*input.Coefficients, error) {
	ap, err := l.Coefficients(ctx, misfitPrimes)
	return &input.Coefficients{Degree: l.Degree(), Conductor: l.Conductor(), AP: ap}, err
}

// ellipticList has 10^6 <= N <= 2 x 10^16.
func (s Survey) ellipticList(ctx context.Context, random *rand.Rand) (*input.Coefficients, error) {
	curve, err := s.curveNear(ctx, random, 6+10*random.Float64())
	if err != nil {
		return nil, err
	}
	return listOf(ctx, curve.L)
}

// genus2List is of y^2 = f(x) with coefficients up to 2, whose conductor is no mere prediction.
func (s Survey) genus2List(ctx context.Context, random *rand.Rand) (*input.Coefficients, error) {
	for {
		f := "y^2 = 0"
		for power := range 7 {
			f += fmt.Sprintf("%+d*x^%d", random.IntN(5)-2, power)
		}
		curve, err := s.Engine.Resolve(ctx, input.Request{Curve: f})
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		// The only other error is that the curve is singular.
		if err == nil && curve.Degree == 4 && (curve.Basis == arith.Exact || curve.Basis == arith.Numerical) {
			return listOf(ctx, curve.L)
		}
	}
}

// baseChange is an elliptic curve over a quadratic field of discriminant D, whose conductor is
// D^2 times the norm of the curve's. It is given the norm, or that times |D| or |D|^3.
func (s Survey) baseChange(ctx context.Context, random *rand.Rand) (*input.Coefficients, []*big.Int, error) {
	discriminants := []int64{-3, -4, 5, -7, 8, -8, -11, 12, 13, -15, 17, -19, -20, 21, -23}
	chi, err := dirichlet.NewQuadratic(discriminants[random.IntN(len(discriminants))])
	if err != nil {
		return nil, nil, err
	}
	curve, err := s.curveNear(ctx, random, 3+3*random.Float64())
	if err != nil {
		return nil, nil, err
	}
	d := new(big.Int).SetUint64(chi.Conductor())
	if new(big.Int).GCD(nil, nil, d, curve.L.Conductor()).BitLen() > 1 {
		return nil, nil, nil
	}
	list, err := listOf(ctx, curve.L)
	if err != nil {
		return nil, nil, err
	}
	for i, chiAtP := range chi.AtEach(integer.Primes(2, misfitPrimes)) {
		list.AP[i] *= 1 + float64(chiAtP)
	}
	times := func(power int) *big.Int {
		return new(big.Int).Mul(integer.Power(curve.L.Conductor(), 2), integer.Power(d, power))
	}
	list.Degree, list.Conductor = 4, times(2)
	return list, []*big.Int{times(0), times(1), times(3)}, nil
}
