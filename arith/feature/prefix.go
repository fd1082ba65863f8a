package feature

import (
	"context"
	"fmt"
	"iter"
	"math"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/integer"
)

// MaxPrimes is the most a_p that a prefix or a window may hold.
const MaxPrimes = 1 << 16

// sequenceKind is what prefixes and windows share: one value for each of Primes primes.
type sequenceKind struct{}

func (sequenceKind) validate(s Spec) error {
	if s.Primes < 1 || s.Primes > MaxPrimes {
		return fmt.Errorf("primes must be from 1 to %d, not %d", MaxPrimes, s.Primes)
	}
	return nil
}

func (sequenceKind) size(s Spec) int { return s.Primes }

// prefixKind is a_p/sqrt(p) at the first primes, plus chi(p) in degree 3. The
// division gives every position the same spread, as a shared filter needs.
type prefixKind struct{ sequenceKind }

func (prefixKind) maxPrime(s Spec, _ *arith.LFunction) uint64 { return integer.NthPrime(s.Primes) }

func (k prefixKind) stages(ctx context.Context, s Spec, l *arith.LFunction, _ Given) iter.Seq2[[]float32, error] {
	return once(normalised(ctx, l, integer.Primes(2, k.maxPrime(s, l))))
}

// normalised reads 0 for an a_p that is not known. A character is added after rounding,
// which is what stored models were trained on.
func normalised(ctx context.Context, l *arith.LFunction, primes []uint64) ([]float32, error) {
	exact, err := l.Base().Normalised(ctx, primes)
	values := make([]float32, len(exact))
	for i, value := range exact {
		if !math.IsNaN(value) {
			values[i] = float32(value) + float32(l.Character().At(primes[i]))
		}
	}
	return values, err
}
