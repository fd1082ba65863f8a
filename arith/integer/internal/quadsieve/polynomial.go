package quadsieve

import (
	"math"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/rootnum/rootnum/arith/internal/word"
)

// polynomials steps through g(x) = ((a x + b)^2 - kn) / a = a x^2 + 2 b x + c.
//
// a is a product of s primes of the base, so kn has 2^(s-1) pairs of square roots
// b = ±terms[0] ± ... + terms[s-1] mod a. Taking them in Gray code order moves the
// roots of g mod p by one addition each.
type polynomials struct {
	base   *factorBase
	length int // x runs over [-length/2, length/2)
	random *rand.Rand
	used   map[string]bool

	a, b, c  big.Int
	factors  []uint16 // of a, as indices in the base
	terms    []big.Int
	index    int        // of b, in the Gray code
	low      []uint32   // the first two positions in the interval at which
	high     []uint32   // each prime divides g, in no order
	rootStep [][]uint32 // 2 terms[j] / a mod each prime

	work int64
}

func newPolynomials(base *factorBase, length int) *polynomials {
	size := len(base.primes)
	return &polynomials{base: base, length: length, random: rand.New(rand.NewPCG(1, 1)), used: map[string]bool{},
		low: make([]uint32, size), high: make([]uint32, size)}
}

// next moves to a polynomial not seen before, and reports whether there is one.
func (g *polynomials) next() bool {
	if g.index++; len(g.factors) > 0 && g.index < 1<<(len(g.factors)-1) {
		g.flipTerm()
	} else if g.chooseA() {
		g.firstB()
	} else {
		return false
	}
	g.c.Mul(&g.b, &g.b).Sub(&g.c, g.base.kn).Quo(&g.c, &g.a)
	return true
}

// chooseA picks a near sqrt(2 kn) / (length/2), which makes g smallest over the interval.
func (g *polynomials) chooseA() bool {
	primes := g.base.primes
	kn, _ := g.base.kn.Float64()
	target := math.Sqrt(8*kn) / float64(g.length)
	// Smaller factors give more b for each a, but are missed by the sieve.
	count := max(3, int(math.Ceil(math.Log(target)/math.Log(float64(min(primes[len(primes)/3], 2000))))))
	indexNear := func(p float64) int {
		i, _ := slices.BinarySearch(primes, uint32(min(p, MaxPrime)))
		return min(i, len(primes)-1)
	}
	centre := indexNear(math.Pow(target, 1/float64(count)))
	for attempt := range 1000 {
		spread := centre/4 + 2 + attempt/8
		g.factors = g.factors[:0]
		g.a.SetInt64(1)
		for left := target; len(g.factors) < count; {
			i := min(max(centre-spread+g.random.IntN(2*spread+1), firstOdd), len(primes)-1)
			if len(g.factors) == count-1 {
				i = indexNear(left)
			}
			if g.base.roots[i] == 0 || slices.Contains(g.factors, uint16(i)) {
				break
			}
			g.factors, left = append(g.factors, uint16(i)), left/float64(primes[i])
			g.a.Mul(&g.a, big.NewInt(int64(primes[i])))
		}
		if key := string(g.a.Bytes()); len(g.factors) == count && !g.used[key] {
			g.used[key] = true
			return true
		}
	}
	return false
}

// firstB starts on a new a, with every term positive.
func (g *polynomials) firstB() {
	primes, count := g.base.primes, len(g.factors)
	for len(g.terms) < count {
		g.terms, g.rootStep = append(g.terms, big.Int{}), append(g.rootStep, make([]uint32, len(primes)))
	}
	g.index = 0
	g.b.SetInt64(0)
	for j, i := range g.factors {
		q, term := primes[i], &g.terms[j]
		term.Quo(&g.a, big.NewInt(int64(q)))
		term.Mul(term, big.NewInt(int64(word.MulMod(g.base.roots[i], word.InverseMod(residue(term, q), q), q))))
		g.b.Add(&g.b, term)
	}
	for i := firstOdd; i < len(primes); i++ {
		p := primes[i]
		inverse := word.InverseMod(residue(&g.a, p), p)
		centre := uint32(g.length / 2)
		for j := range count {
			step := word.MulMod(residue(&g.terms[j], p), inverse, p)
			g.rootStep[j][i] = min(2*step, 2*step-p)
			centre += p - step
		}
		root := word.MulMod(g.base.roots[i], inverse, p)
		g.low[i], g.high[i] = (centre+p-root)%p, (centre+root)%p
	}
	g.work += int64(len(primes) * (80 + 16*count))
}

func residue(n *big.Int, p uint32) uint32 { return uint32(word.Residue(n, uint64(p))) }

// flipTerm changes the sign of one term of b.
func (g *polynomials) flipTerm() {
	j := bits.TrailingZeros(uint(g.index))
	term, negate := &g.terms[j], g.index>>(j+1)&1 == 0
	primes := g.base.primes
	low, high, steps := g.low[:len(primes)], g.high[:len(primes)], g.rootStep[j][:len(primes)]
	// Unsigned sums wrap, so the smaller of the two candidates is the one in [0, p).
	if negate {
		g.b.Sub(&g.b, term).Sub(&g.b, term)
		for i, p := range primes {
			l, h := low[i]+steps[i], high[i]+steps[i]
			low[i], high[i] = min(l, l-p), min(h, h-p)
		}
	} else {
		g.b.Add(&g.b, term).Add(&g.b, term)
		for i, p := range primes {
			l, h := low[i]-steps[i], high[i]-steps[i]
			low[i], high[i] = min(l, l+p), min(h, h+p)
		}
	}
}
