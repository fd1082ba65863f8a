package integer

import (
	"math/big"
	"testing"
)

func TestSquareRootBesideSquares(t *testing.T) {
	for n := big.NewInt(2); n.BitLen() < 200; n.Add(n, new(big.Int).Rsh(n, 1)) {
		for offset := int64(-1); offset <= 1; offset++ {
			square := new(big.Int).Mul(n, n)
			root, ok := SquareRoot(square.Add(square, big.NewInt(offset)))
			if ok != (offset == 0) || ok && root.Cmp(n) != 0 {
				t.Fatalf("SquareRoot(%v) = %v, %v", square, root, ok)
			}
			if _, ok := SquareRoot(square.Neg(square)); ok {
				t.Fatalf("%v has a root", square)
			}
		}
	}
}

func TestSquareRootMod(t *testing.T) {
	for _, prime := range []int64{2, 3, 17, 65537, 4294967291, 4294967311, 1<<61 - 1} {
		p := big.NewInt(prime)
		for a := int64(-40); a <= 40; a++ {
			root, ok := SquareRootMod(big.NewInt(a), p)
			if ok != (prime == 2 || Kronecker(a, prime) >= 0) {
				t.Fatalf("%d modulo %d: has a root = %v", a, prime, ok)
			}
			if ok && Residue(root.Sub(root.Mul(root, root), big.NewInt(a)), uint64(prime)) != 0 {
				t.Fatalf("%d modulo %d: wrong root", a, prime)
			}
		}
	}
}
