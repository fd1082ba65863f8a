package elliptic

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/rootnum/rootnum/arith/integer"
)

// ErrUnfactored reports that the budget ran out before the bad primes were found.
var ErrUnfactored = errors.New("the discriminant did not factor within the budget")

// Global describes a curve over Q.
type Global struct {
	Minimal    *Curve // the reduced minimal model
	Conductor  *big.Int
	RootNumber int
	Bad        []Local // at each prime of bad reduction, in increasing order
}

// Global finds the minimal model, the conductor and the root number, for which it
// must factor the discriminant. hints and budget are as in [integer.Factor]; when
// they do not suffice, the error matches [ErrUnfactored].
func (c *Curve) Global(ctx context.Context, hints []*big.Int, budget integer.Budget) (*Global, error) {
	c = c.withoutPlainScale()
	// c4 and c6 hold the additive primes. The coefficients hold factors of the
	// discriminant when the model has a torsion point at the origin.
	hints = append([]*big.Int{&c.c4, &c.c6, &c.a[2], &c.a[3]}, hints...)
	factors, err := factorFully(ctx, &c.disc, hints, budget)
	if err != nil {
		return nil, err
	}
	return c.minimalAt(factors).globalAt(factors), nil
}

// globalAt describes a reduced minimal model whose bad primes are among those given.
func (c *Curve) globalAt(factors []integer.PrimePower) *Global {
	g := &Global{Minimal: c, RootNumber: -1, Bad: make([]Local, 0, len(factors))}
	s := getScratch()
	defer s.release()
	conductor, next := s[0].SetInt64(1), &s[1]
	for _, f := range factors {
		l := g.Minimal.Local(f.Prime)
		if l.Reduction == Good {
			continue
		}
		for range l.ConductorExponent {
			conductor, next = next.Mul(conductor, l.Prime), conductor
		}
		g.RootNumber *= l.RootNumber
		g.Bad = append(g.Bad, l)
	}
	g.Conductor = new(big.Int).Set(conductor)
	return g
}

func factorFully(ctx context.Context, n *big.Int, hints []*big.Int, budget integer.Budget) ([]integer.PrimePower, error) {
	f, err := integer.Factor(ctx, n, hints, budget)
	if err != nil {
		return nil, err
	}
	if !f.Complete() {
		return nil, fmt.Errorf("%w: a factor of %d digits is left", ErrUnfactored, len(f.Cofactor.String()))
	}
	return f.Factors, nil
}
