package analytic

import (
	"errors"
	"math"
	"math/big"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/cremona"
)

func TestBoberAtKnownValues(t *testing.T) {
	for rank, test := range []struct {
		curve string
		sum   float64
	}{{"[0,-1,1,-10,-20]", 0.0145}, {"[0,0,1,-1,0]", 1.0104}, {"[0,1,1,-2,0]", 2.0375}, {"[0,0,1,-7,6]", 3.0588}} {
		l, w := fromInvariants(test.curve)
		if got, err := Bober(t.Context(), l, 1, w); err != nil || math.Abs(got.Sum-test.sum) > 5e-5 || got.MaxRank != rank || got.MaxPrime != 535 {
			t.Errorf("%+v: got %+v, %v", test, got, err)
		}
	}
}

func TestBoberIsAnUpperBoundThatParitySharpens(t *testing.T) {
	sharpened := 0
	for i, class := range cremona.Classes(2000) {
		l, maxPrime := fromClass(class), uint64(2+i%40)
		loose, tight := must(Bober(t.Context(), l, BoberY(maxPrime), 0)), must(Bober(t.Context(), l, BoberY(maxPrime), class.RootNumber()))
		if loose.MaxPrime != maxPrime || tight.MaxRank < class.Rank || (tight.MaxRank-class.Rank)%2 != 0 || loose.MaxRank-tight.MaxRank > 1 {
			t.Fatalf("%s: got %+v and %+v", class.Label(), loose, tight)
		}
		sharpened += loose.MaxRank - tight.MaxRank
	}
	if sharpened == 0 {
		t.Error("parity never helped")
	}
}

func TestBoberInDegreeFourSumsOverTheZeros(t *testing.T) {
	// The zeros that PARI finds up to height 20, and the mean share of the rest.
	const want = 0.03229
	got := must(Bober(t.Context(), jacobian249(249), 1, 1))
	if math.Abs(got.Sum-want) > 1e-3 || got.MaxRank != 0 {
		t.Errorf("got %+v, want %v", got, want)
	}
	if open := must(Bober(t.Context(), arith.Genus2(jacobian249(249).Genus2(), big.NewInt(249), nil), 1, 1)); open.Sum <= got.Sum {
		t.Errorf("with no bad factors: got %+v", open)
	}
	if fromList := must(Bober(t.Context(), asList(jacobian249(249), 535), 1, 1)); fromList.Sum < got.Sum || fromList.Sum > got.Sum+2 {
		t.Errorf("from a list: got %+v", fromList)
	}
}

func TestBoberRefusesBadArguments(t *testing.T) {
	l, _ := fromInvariants("[0,-1,1,-10,-20]")
	for _, y := range []float64{0, -1, 4, math.NaN(), math.Inf(1)} {
		if _, err := Bober(t.Context(), l, y, 0); err == nil {
			t.Errorf("Y = %v was accepted", y)
		}
	}
	if _, err := Bober(t.Context(), l, 1, -1); !errors.Is(err, ErrEquationFails) {
		t.Errorf("wrong root number: got %v", err)
	}
	if _, err := Bober(t.Context(), arith.Elliptic(l.Elliptic(), nil), 1, 0); !errors.Is(err, ErrNoConductor) {
		t.Errorf("no conductor: got %v", err)
	}
}
