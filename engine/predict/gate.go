package predict

import (
	"context"

	"github.com/rootnum/rootnum/arith"
)

// Where light work ends. Each bound is some milliseconds of one core.
const (
	lightText               = 1 << 10
	lightDiscriminantBits   = 100
	lightGenus2Discriminant = 1 << 13
	lightEllipticPrimes     = 1 << 17
	lightGenus2Primes       = 1 << 13
	lightStages             = 8
)

type gateKey struct{}

// WithGate arranges for gate to be called, perhaps often and from several
// goroutines, before any step that may take long. It may wait, and an error
// from it ends the request. A request's cost is not known until its conductor
// is, so a server cannot sort requests at the door.
func WithGate(ctx context.Context, gate func() error) context.Context {
	return context.WithValue(ctx, gateKey{}, gate)
}

// admit passes the gate if the next step is heavy.
func admit(ctx context.Context, heavy bool) error {
	if !heavy {
		return nil
	}
	if gate, ok := ctx.Value(gateKey{}).(func() error); ok {
		return gate()
	}
	return nil
}

// admitPrimes passes the gate if the a_p up to maxPrime are heavy work.
func admitPrimes(ctx context.Context, l *arith.LFunction, maxPrime uint64) error {
	return admit(ctx, maxPrime > lightEllipticPrimes || l.Genus2() != nil && maxPrime > lightGenus2Primes)
}
