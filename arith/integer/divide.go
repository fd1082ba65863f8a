package integer

import (
	"math/big"
	"slices"

	"github.com/rootnum/rootnum/arith/internal/word"
)

// Residue returns n mod m, in [0, m), without allocating. m must not be 0.
func Residue(n *big.Int, m uint64) uint64 { return word.Residue(n, m) }

// Valuation writes n as d^v times an integer that d does not divide, and panics unless
// n != 0 and d > 1. When v is 0, rest is n itself rather than a copy.
func Valuation(n, d *big.Int) (v int, rest *big.Int) {
	if n.Sign() == 0 || d.Sign() <= 0 || d.BitLen() == 1 {
		panic("integer: Valuation needs n != 0 and d > 1")
	}
	if d.IsUint64() {
		if Residue(n, d.Uint64()) != 0 {
			return 0, n
		}
		if d.Uint64() == 2 {
			twos := n.TrailingZeroBits()
			return int(twos), new(big.Int).Rsh(n, twos)
		}
		if n.IsUint64() {
			x := n.Uint64()
			for ; x%d.Uint64() == 0; x /= d.Uint64() {
				v++
			}
			return v, new(big.Int).SetUint64(x)
		}
	}
	quotient, remainder := new(big.Int).QuoRem(n, d, new(big.Int))
	if remainder.Sign() != 0 {
		return 0, n
	}
	// Dividing by d^2, d^4, ... keeps a huge valuation from costing as many divisions.
	v, rest = Valuation(quotient, remainder.Mul(d, d))
	last, rest := Valuation(rest, d)
	return 1 + 2*v + last, rest
}

// CoprimeBase returns pairwise coprime integers above 1, of whose powers each of
// the numbers is a product, up to sign. Zeros are ignored. It takes only gcds, so
// it shows how numbers share their primes when they are too large to factor.
func CoprimeBase(numbers ...*big.Int) []*big.Int { return refine(nil, slices.Clone(numbers)...) }

// refine extends a coprime base to cover more numbers, and overwrites both slices.
func refine(base []*big.Int, pending ...*big.Int) []*big.Int {
next:
	for len(pending) > 0 {
		n := pending[0]
		pending = pending[1:]
		if n.BitLen() <= 1 {
			continue
		}
		for i, b := range base {
			if g := new(big.Int).GCD(nil, nil, n, b); g.BitLen() > 1 {
				_, n = Valuation(n, g)
				_, b = Valuation(b, g)
				base = slices.Delete(base, i, i+1)
				pending = append(pending, g, n, b)
				continue next
			}
		}
		base = append(base, new(big.Int).Abs(n))
	}
	return base
}
