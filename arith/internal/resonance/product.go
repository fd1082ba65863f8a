package resonance

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/rootnum/rootnum/arith"
)

const (
	// MaxPrime bounds the primes of a Product.
	MaxPrime = 1 << 24
	// leastPowerBound is how far prime powers go when the primes end sooner. Those
	// beyond it would add a few percent to the evidence.
	leastPowerBound = 1 << 14
)

// A Term is Weight * chi(N) * N^-it in log P(t, chi), for a prime power N.
type Term struct {
	N           uint32
	Log, Weight float64
}

// A Product is an Euler product that has been cut short.
type Product struct {
	// Genus is that of the description. [Product.Taylor] and [Extension] need it positive.
	Genus int
	Gamma arith.GammaFactor
	// Determinant is the discriminant, up to squares, of the character that is the
	// determinant of the Euler factors. It is nil if that is trivial.
	Determinant  *big.Int
	Conductor    *big.Int
	LogConductor float64
	// Bound ends the primes.
	Bound uint64
	// Terms ascend.
	Terms []Term
	// Partial says that some Euler factors were known only by their a_p.
	Partial bool
}

// NewProduct returns the product of a curve's l, of known conductor, over the primes up to
// bound. Terms at p^2 that l lacks take their mean in USp(4), as stored models expect.
func NewProduct(ctx context.Context, l *arith.LFunction, bound uint64) (*Product, error) {
	return newProduct(ctx, l, bound, max(bound, leastPowerBound))
}

func newProduct(ctx context.Context, l *arith.LFunction, bound, powerBound uint64) (*Product, error) {
	gamma, err := l.Description().Split()
	if err != nil {
		return nil, err
	}
	sums, complete, err := l.PowerSums(ctx, bound, powerBound)
	if err != nil {
		return nil, err
	}
	return &Product{Genus: l.Description().Genus(), Gamma: gamma, Conductor: l.Conductor(), LogConductor: l.LogConductor(),
		Bound: bound, Terms: TermsOf(sums, powerBound, -1, l.IsBad), Partial: !complete}, nil
}

// TermsOf puts the terms of log L in ascending order. Where the one at the square of a good
// prime is missing, and is at most powerBound, its power sum is taken to be meanOfSquare.
func TermsOf(sums []arith.PowerSum, powerBound uint64, meanOfSquare float64, isBad func(p uint64) bool) []Term {
	var (
		primes = make([]Term, 0, len(sums)+64)
		powers []Term
		power  uint64
		logP   float64
	)
	term := func(n uint64, k int, value float64) Term {
		return Term{uint32(n), float64(k) * logP, value / (float64(k) * math.Sqrt(float64(n)))}
	}
	for i, sum := range sums {
		p := sum.Prime
		if sum.K > 1 {
			power *= p
			powers = append(powers, term(power, sum.K, sum.Value))
			continue
		}
		power, logP = p, math.Log(float64(p))
		primes = append(primes, term(p, 1, sum.Value))
		if alone := i+1 == len(sums) || sums[i+1].K == 1; alone && p*p <= powerBound && !isBad(p) {
			powers = append(powers, term(p*p, 2, meanOfSquare))
		}
	}
	slices.SortFunc(powers, func(a, b Term) int { return cmp.Compare(a.N, b.N) })
	return merge(primes, powers)
}

// merge joins two ascending lists, in the first one's storage if there is room.
func merge(a, b []Term) []Term {
	i, j := len(a)-1, len(b)-1
	a = append(a, b...)
	for j >= 0 {
		if i >= 0 && a[i].N > b[j].N {
			a[i+j+1] = a[i]
			i--
		} else {
			a[i+j+1] = b[j]
			j--
		}
	}
	return a
}

// LogBound returns log X.
func (p *Product) LogBound() float64 { return math.Log(float64(p.Bound)) }

// frequency returns phi'(t), nearly, for a twist of modulus q. It is the logarithm
// of the twist's analytic conductor.
func (p *Product) frequency(q int, t float64) float64 {
	return p.LogConductor + gammaFrequency(p.Gamma, q, t)
}

// LogCentre returns log P at the centre.
func (p *Product) LogCentre() (sum float64) {
	for _, term := range p.Terms {
		sum += term.Weight
	}
	return sum
}

// MeanSquare returns the mean of a_p^2/p over the later terms. It is near 1 for a
// primitive L-function, and 2 or more for a product, whose signal is stronger.
func (p *Product) MeanSquare() float64 {
	later := p.Terms[len(p.Terms)/4:]
	sum, count := 1.0, 1.0
	for _, term := range later {
		if uint64(term.N) <= p.Bound {
			sum += term.Weight * term.Weight * float64(term.N)
			count++
		}
	}
	return sum / count
}

// NagaoSums returns Mestre-Nagao sums at evenly spaced scales. Sum k weighs the terms
// of -L'/L by a hat that peaks at X^(k/(n-1)), so that any piecewise linear test function
// of the explicit formula is a combination of them. Each is about minus the rank,
// and the two at the ends about half of that.
func (p *Product) NagaoSums(n int) []float64 {
	sums, perLog := make([]float64, n+1), float64(n-1)/p.LogBound()
	for _, term := range p.Terms {
		if uint64(term.N) > p.Bound {
			break
		}
		x := term.Log * perLog
		k := int(x)
		sums[k] += term.Weight * x * (float64(k+1) - x)
		sums[k+1] += term.Weight * x * (x - float64(k))
	}
	return sums[:n]
}
