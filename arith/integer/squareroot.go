package integer

import (
	"math/big"

	"github.com/rootnum/rootnum/arith/internal/word"
)

// SquareRoot returns the non-negative square root of n, if n is a square.
func SquareRoot(n *big.Int) (root *big.Int, ok bool) {
	if n.IsUint64() {
		r := Sqrt(n.Uint64())
		return new(big.Int).SetUint64(r), r*r == n.Uint64()
	}
	if n.Sign() < 0 {
		return nil, false
	}
	// Six residues turn away most other numbers, for far less than the root costs.
	r := Residue(n, 11*13*17*19*23*29)
	for _, p := range [...]uint64{11, 13, 17, 19, 23, 29} {
		if word.Jacobi(r%p, p) < 0 {
			return nil, false
		}
	}
	root = new(big.Int).Sqrt(n)
	return root, new(big.Int).Mul(root, root).Cmp(n) == 0
}

// SquareRootMod returns a square root of a modulo the prime p, if it has one.
func SquareRootMod(a, p *big.Int) (root *big.Int, ok bool) {
	switch {
	case p.Bit(0) == 0:
		return big.NewInt(int64(a.Bit(0))), true
	case p.BitLen() <= 32:
		r, ok := word.SqrtMod(uint32(Residue(a, p.Uint64())), uint32(p.Uint64()))
		return big.NewInt(int64(r)), ok
	}
	root = new(big.Int).ModSqrt(a, p)
	return root, root != nil
}
