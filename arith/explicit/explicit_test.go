package explicit_test

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/cremona"
	"github.com/rootnum/rootnum/arith/explicit"
	"github.com/rootnum/rootnum/internal/testenv"
)

func bound(t *testing.T, l *arith.LFunction, step float64, upTo ...uint64) float64 {
	t.Helper()
	sums := explicit.Sums{Step: step}
	for _, x := range upTo {
		if err := sums.Extend(t.Context(), l, x); err != nil {
			t.Fatal(err)
		}
	}
	value, err := sums.Bound(l.Description().Shifts(), l.LogConductor())
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func ofClass(class cremona.Class) *arith.LFunction {
	return arith.Elliptic(class.Curve(), big.NewInt(int64(class.Conductor)))
}

func TestTheBoundHoldsTheRankAndBeatsOneStep(t *testing.T) {
	for i, class := range cremona.Classes(testenv.Size(1500, 20_000)) {
		l, x := ofClass(class), uint64(8+i*i%5000)
		// Both read the primes up to x, and the one step is among the functions of the many.
		support := math.Log(float64(x) + 0.5)
		best, fejer := bound(t, l, support/64, x), bound(t, l, support, x)
		if explicit.MaxOrder(best) < class.Rank || best > fejer+1e-9 || x > 2000 && class.Conductor < 1500 && explicit.MaxOrder(best) != class.Rank {
			t.Fatalf("%s has rank %d, and up to %d the bounds are %v and %v", class.Label(), class.Rank, x, best, fejer)
		}
	}
}

func TestSumsDoNotDependOnHowTheRangeIsCut(t *testing.T) {
	l := ofClass(cremona.Classes(400)[700])
	const end = arith.WindowSpan + 100_000
	if whole, parts := bound(t, l, 1.0/16, end), bound(t, l, 1.0/16, 3, 4, 120, 121, 65_536, arith.WindowSpan-1, end); math.Abs(whole-parts) > 1e-9 {
		t.Errorf("got %v whole, and %v in parts", whole, parts)
	}
	if sums := (explicit.Sums{Step: 1, UpTo: 10}); sums.Join(explicit.Sums{Step: 1, After: 11, UpTo: 20}) == nil {
		t.Error("a gap was joined")
	}
}

// The sum of Fejer's kernel over PARI's zeros checks the gamma term, here at the shift 1/2 and 3/2.
func TestOneStepSumsOverTheZeros(t *testing.T) {
	const support = 5.0
	out := testenv.GP(t, `T = 60; z = lfunzeros(ellinit([0,-1,1,-10,-20]), T);
		print(2 * sum(i = 1, #z, sinc(2.5 * z[i])^2) + 2 * (log(sqrt(11) * T / 2 / Pi) + 1) / (Pi * T) / 12.5)`)
	want, err := strconv.ParseFloat(out[0], 64)
	if got := bound(t, ofClass(cremona.Classes(11)[0]), support, 148); err != nil || math.Abs(got-want) > 2e-4 {
		t.Errorf("got %v, want %v, %v", got, want, err)
	}
}

func Example() {
	entry, _ := cremona.Lookup("5077a1")
	l := arith.Elliptic(entry.Curve, big.NewInt(5077))
	sums := explicit.Sums{Step: 1.0 / 16}
	_ = sums.Extend(context.Background(), l, 1000)
	bound, _ := sums.Bound(l.Description().Shifts(), l.LogConductor())
	fmt.Println("under GRH, the order of vanishing is at most", explicit.MaxOrder(bound))
	// Output: under GRH, the order of vanishing is at most 3
}
