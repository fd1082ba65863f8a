package integer

import (
	"math/big"
	"math/bits"

	"github.com/rootnum/rootnum/arith/internal/word"
)

// Kronecker returns the Kronecker symbol (a/n), for any a and n.
func Kronecker(a, n int64) int {
	if n == 0 {
		if a == 1 || a == -1 {
			return 1
		}
		return 0
	}
	if (a|n)&1 == 0 {
		return 0
	}
	twos := bits.TrailingZeros64(uint64(n))
	odd := magnitude(n) >> twos
	sign := word.Jacobi(magnitude(a)%odd, odd)
	if twos&1 == 1 && (a&7 == 3 || a&7 == 5) {
		sign = -sign
	}
	if a < 0 && (n < 0) != (odd&3 == 3) {
		sign = -sign
	}
	return sign
}

// KroneckerBig is [Kronecker] for integers of any size.
func KroneckerBig(a, n *big.Int) int {
	if n.IsInt64() && a.IsInt64() {
		return Kronecker(a.Int64(), n.Int64())
	}
	if n.Sign() == 0 || a.Bit(0)|n.Bit(0) == 0 {
		return 0
	}
	if n.IsUint64() && n.Bit(0) == 1 {
		return word.Jacobi(Residue(a, n.Uint64()), n.Uint64())
	}
	twos := n.TrailingZeroBits()
	sign := big.Jacobi(a, new(big.Int).Rsh(n, twos))
	if r := Residue(a, 8); twos&1 == 1 && (r == 3 || r == 5) {
		sign = -sign
	}
	return sign
}

func magnitude(n int64) uint64 {
	if n < 0 {
		return -uint64(n)
	}
	return uint64(n)
}
