package word

import (
	"math/big"
	"testing"
)

// The primes have from 1 to 27 factors of two in p - 1, each a step of SqrtMod.
func TestFieldAgreesWithMathBig(t *testing.T) {
	for _, p := range []uint32{3, 5, 17, 97, 257, 65537, 262139, 15<<27 + 1, 1<<31 - 1} {
		modulus := big.NewInt(int64(p))
		for i := range min(p, 200) {
			for _, a := range []uint32{i, p - 1 - i} {
				x := big.NewInt(int64(a))
				if got, want := PowerMod(a, i, p), new(big.Int).Exp(x, big.NewInt(int64(i)), modulus); uint64(got) != want.Uint64() {
					t.Fatalf("%d^%d mod %d: got %d, want %v", a, i, p, got, want)
				}
				if root, ok := SqrtMod(a, p); ok != (big.Jacobi(x, modulus) >= 0) || ok && MulMod(root, root, p) != a {
					t.Fatalf("the square root of %d mod %d: got %d, %v", a, p, root, ok)
				}
				if inverse := InverseMod(a, p); inverse >= p || MulMod(a, inverse, p) != min(a, 1) {
					t.Fatalf("1/%d mod %d: got %d", a, p, inverse)
				}
			}
		}
	}
}
