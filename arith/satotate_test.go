package arith_test

import (
	"math/big"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/cremona"
)

func TestCMIsSeenInCoefficients(t *testing.T) {
	for _, class := range cremona.Classes(1200) {
		n := big.NewInt(int64(class.Conductor))
		ap, err := arith.Elliptic(class.Curve(), n).Coefficients(t.Context(), n.Uint64())
		if err != nil {
			t.Fatal(err)
		}
		list, err := arith.FromCoefficients(2, n, ap)
		if err != nil || list.IsGeneric() != (class.Curve().CM() == 0) {
			t.Errorf("%s: its CM is %d, and the list looks otherwise: %v", class.Label(), class.Curve().CM(), err)
		}
	}
}
