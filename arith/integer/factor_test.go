package integer_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"sync/atomic"
	"testing"

	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/internal/simd/simdtest"
	"github.com/rootnum/rootnum/internal/testenv"
)

// randomBits returns a number of exactly the given length.
func randomBits(random *rand.Rand, bits int) *big.Int {
	n := big.NewInt(1)
	for n.BitLen() < bits {
		n.Lsh(n, 32).Add(n, big.NewInt(int64(random.Uint32())))
	}
	return n.Rsh(n, uint(n.BitLen()-bits))
}

func randomPrime(random *rand.Rand, bits int) *big.Int {
	for {
		if p := randomBits(random, bits); p.ProbablyPrime(0) {
			return p
		}
	}
}

func product(factors ...*big.Int) *big.Int {
	n := big.NewInt(1)
	for _, x := range factors {
		n.Mul(n, x)
	}
	return n
}

// factor calls Factor, and checks all that it promises whatever the budget.
func factor(t *testing.T, n *big.Int, budget integer.Budget, hints ...*big.Int) integer.Factorization {
	t.Helper()
	before := fmt.Sprint(n, hints)
	f, err := integer.Factor(t.Context(), n, hints, budget)
	if err != nil || fmt.Sprint(n, hints) != before {
		t.Fatalf("%s: error %v, arguments now %v %v", before, err, n, hints)
	}
	whole := f.Cofactor
	for i, term := range f.Factors {
		if v, _ := integer.Valuation(n, term.Prime); v != term.Exponent || v == 0 || !term.Prime.ProbablyPrime(0) || i > 0 && term.Prime.Cmp(f.Factors[i-1].Prime) <= 0 {
			t.Fatalf("%v: term %d of %v is wrong", n, i, f)
		}
		whole = product(whole, integer.Power(term.Prime, term.Exponent))
	}
	if whole.Sign() <= 0 || whole.CmpAbs(n) != 0 {
		t.Fatalf("%v is not %v", n, f)
	}
	return f
}

func factorFully(t *testing.T, n *big.Int, budget integer.Budget, hints ...*big.Int) {
	t.Helper()
	if f := factor(t, n, budget, hints...); !f.Complete() {
		t.Fatalf("%v: %v is left", n, f.Cofactor)
	}
}

func TestWordsNeedNoBudget(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 0))
	for i := range int64(1000) {
		factorFully(t, big.NewInt(2*i-999), 0)
		factorFully(t, big.NewInt(i+1), -1)
		factorFully(t, new(big.Int).SetUint64(math.MaxUint64-uint64(i)), 0)
		factorFully(t, product(randomPrime(random, 12+random.IntN(21)), randomPrime(random, 12+random.IntN(21))), 0)
	}
	if _, err := integer.Factor(t.Context(), new(big.Int), nil, 0); err == nil {
		t.Error("factored zero")
	}
}

func TestProductsOfPrimePowers(t *testing.T) {
	simdtest.Each(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(8, 0))
		for range 100 {
			n := randomPrime(random, 2+random.IntN(200))
			for range random.IntN(6) {
				n.Mul(n, integer.Power(randomPrime(random, 2+random.IntN(28)), 1+random.IntN(4)>>random.IntN(3)))
			}
			factorFully(t, integer.Power(n, 1+random.IntN(6)>>random.IntN(4)), integer.DefaultBudget)
		}
	})
}

// A curve finds all of these primes at once, unless its bounds are tiny.
func TestPrimesJustPastTrialDivision(t *testing.T) {
	n := big.NewInt(1)
	for _, p := range integer.Primes(4080, 5000) {
		n.Mul(n, new(big.Int).SetUint64(p))
		factorFully(t, n, 1e7)
	}
}

func checkSemiprimes(t *testing.T, from, to, step int) {
	random := rand.New(rand.NewPCG(9, uint64(step)))
	for bits := from; bits <= to; bits += step {
		factorFully(t, product(randomPrime(random, bits/2), randomPrime(random, bits-bits/2)), integer.DefaultBudget)
	}
}

func TestBalancedSemiprimes(t *testing.T) { checkSemiprimes(t, 60, 130, 3) }

func TestDefaultBudgetCoversFiftyDigits(t *testing.T) {
	checkSemiprimes(t, testenv.Long(t, 165, 131), 167, 1)
}

func TestPseudoprimesAreNotTakenForPrimes(t *testing.T) {
	// Composite Mersenne numbers of prime index, and Fermat numbers, are strong pseudoprimes to base 2.
	one := big.NewInt(1)
	for _, p := range integer.Primes(65, 650) {
		n := new(big.Int).Lsh(one, uint(p))
		if f := factor(t, n.Sub(n, one), 0); n.ProbablyPrime(0) && !f.Complete() {
			t.Errorf("2^%d - 1 is prime", p)
		}
	}
	for _, k := range []uint{64, 128, 256} {
		factor(t, new(big.Int).SetBit(one, int(k), 1), 0)
	}
}

func TestPrimesOfEachLengthAreRecognised(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 0))
	for bits := 58; bits <= 260; bits++ {
		factorFully(t, randomPrime(random, bits), 0)
	}
}

func TestHints(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 0))
	p, q, r := randomPrime(random, 200), randomPrime(random, 210), randomPrime(random, 220)
	n := product(p, p, q, r, r, r, big.NewInt(-360))
	wrong := []*big.Int{nil, new(big.Int), big.NewInt(1), big.NewInt(-7), big.NewInt(91), randomPrime(random, 200), n, product(n, n)}
	if f := factor(t, n, 1e6, wrong...); f.Cofactor.Cmp(product(p, p, q, r, r, r)) != 0 {
		t.Errorf("with wrong hints, %v is left", f.Cofactor)
	}
	if f := factor(t, n, 1e6, q); f.Cofactor.Cmp(product(p, p, r, r, r)) != 0 {
		t.Errorf("with one prime, %v is left", f.Cofactor)
	}
	factorFully(t, n, 0, append(wrong, p, q)...)
	factorFully(t, n, 0, product(p, q, big.NewInt(-77)))
	factorFully(t, n, 0, product(p, q, r))
}

func TestOutcomeDoesNotDependOnTheProcessor(t *testing.T) {
	outcomes, incomplete := map[int]string{}, 0
	simdtest.Each(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(12, 0))
		for i := range 150 {
			f := factor(t, randomBits(random, 70+random.IntN(260)), integer.Budget(1e4)<<random.IntN(9))
			if earlier, ok := outcomes[i]; ok && earlier != fmt.Sprint(f) {
				t.Errorf("got %v, and before that %s", f, earlier)
			}
			if outcomes[i] = fmt.Sprint(f); !f.Complete() {
				incomplete++
			}
		}
	})
	if incomplete == 0 {
		t.Error("the budget never ran out")
	}
}

func TestHugeSmoothNumber(t *testing.T) {
	n := integer.Power(big.NewInt(2*3*1_000_003), 5000)
	for _, p := range integer.Primes(900_000, 905_000) {
		n.Mul(n, new(big.Int).SetUint64(p))
	}
	factorFully(t, n, 0)
}

// expiring is a context that ends once it has been asked a number of times.
type expiring struct {
	context.Context
	left atomic.Int64
}

func (c *expiring) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellationStopsAnEndlessBudget(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 0))
	for _, bits := range []int{105, 300} {
		n := product(randomPrime(random, bits), randomPrime(random, bits))
		for _, looks := range []int64{0, 2, 60} {
			ctx := &expiring{Context: t.Context()}
			ctx.left.Store(looks)
			if _, err := integer.Factor(ctx, n, nil, math.MaxInt64); !errors.Is(err, context.Canceled) {
				t.Errorf("%d bits: %v", 2*bits, err)
			}
		}
	}
}

// BenchmarkGivingUp spends the whole default budget, on numbers that it all but never factors.
func BenchmarkGivingUp(b *testing.B) {
	for _, digits := range []int{65, 90, 120, 300, 1000, 3000, 10_000, 100_000} {
		b.Run(fmt.Sprint("digits=", digits), func(b *testing.B) {
			random := rand.New(rand.NewPCG(14, 0))
			n := product(randomPrime(random, 108), randomPrime(random, 108))
			n.Mul(n, randomBits(random, max(1, digits*10/3-216)))
			for b.Loop() {
				if f, err := integer.Factor(b.Context(), n, nil, integer.DefaultBudget); err != nil || f.Complete() {
					b.Fatal("did not give up:", err)
				}
			}
		})
	}
}
