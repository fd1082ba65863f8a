package analytic

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/cremona"
)

// sumsInGP prints each of Sums() from its definition.
const sumsInGP = `sums(a, X) = {
my(E = ellminimalmodel(ellinit(a)), good = f -> vecsum([f(p, ellap(E,p)) | p <- primes([2,X]), E.disc % p]));
my(c = (p,k) -> if(E.disc % p, polsym(x^2 - ellap(E,p)*x + p, k)[k+1], ellap(E,p)^k));
my(overPowers = f -> vecsum([sum(k=1, logint(X,p), c(p,k) * log(p) * f(p^k)) | p <- primes([2,X])]));
my(s0 = good((p,t) -> t*log(p)/p) / log(X), logs = good((p,t) -> log((p+1-t)/p)));
out(s0); out(s0 - overPowers(n -> 1) / (X*log(X))); out(overPowers(n -> 1/n - 1/X) / log(X));
out(good((p,t) -> (2-t)*log(p)/(p+1-t))); out(good((p,t) -> -t*log(p)) / X);
out(logs + vecsum([log(1.5*(p-1)/p) | p <- primes([2,X]), E.disc % p == 0 && ellap(E,p) == 1])); out(logs);
}
`

func TestSumsAgreeWithPARI(t *testing.T) {
	bounds := []uint64{2, 25, 1000, 4099}
	for _, text := range []string{
		"[0,1,1,-2,0]", "[1,0,0,-1070,7812]", "[-1728,0,0,0,-100656]", "[0,0,0,-66420000,0]",
		"[1,-1,1,-20067762415575526585033208209338542750930230312178956502,34481611795030556467032985690390720374855944359319180361266008296291939448732243429]",
	} {
		l := arith.Elliptic(parseInvariants(text), nil)
		want := gpNumbers(t, fmt.Sprintf("%sforeach([2,25,1000,4099], X, sums(%s, X))", sumsInGP, text))
		for j, sum := range Sums() {
			running := must(RunningSum(t.Context(), l, sum, bounds))
			for i, bound := range bounds {
				alone := must(MestreNagao(t.Context(), l, sum, bound))
				if want := want[i*len(Sums())+j]; math.Abs(alone-want) > 1e-11 || math.Abs(running[i]-want) > 1e-11 {
					t.Errorf("%s of %s at %d: got %v and %v, want %v", sum, text, bound, alone, running[i], want)
				}
			}
		}
	}
}

func TestSumsMoveWithTheRankAsStated(t *testing.T) {
	score := func(curve string, sum Sum) float64 {
		return must(MestreNagao(t.Context(), arith.Elliptic(parseInvariants(curve), nil), sum, 5000))
	}
	for _, sum := range Sums() {
		if low, high := score("[0,-1,1,-10,-20]", sum), score("[0,0,1,-79,342]", sum); sum.Direction()*(high-low) <= 0 {
			t.Errorf("%s of ranks 0 and 5: %v and %v", sum, low, high)
		}
	}
}

func TestSumsInDegreeFour(t *testing.T) {
	// a_p is -2, 0 and -1 at the good primes 2, 5 and 7.
	want := (-math.Log(2) - math.Log(7)/7) / math.Log(10)
	list := asList(jacobian249(249), 10)
	for _, l := range []*arith.LFunction{jacobian249(249), list} {
		if got, err := MestreNagao(t.Context(), l, S0, 10); err != nil || math.Abs(got-want) > 1e-15 {
			t.Errorf("got %v, %v, want %v", got, err, want)
		}
	}
	if _, err := MestreNagao(t.Context(), list, S2, 10); !errors.Is(err, arith.ErrPartialFactor) {
		t.Errorf("got %v", err)
	}
	if _, err := MestreNagao(t.Context(), list, S3, 10); err == nil {
		t.Error("S3 was given a meaning in degree 4")
	}
}

func TestSumsRefuseBadArguments(t *testing.T) {
	l := arith.Elliptic(parseInvariants("[0,0,1,-1,0]"), nil)
	_, badName := ParseSum("s7")
	_, badSum := MestreNagao(t.Context(), l, "", 10)
	_, low := MestreNagao(t.Context(), l, S0, 1)
	_, high := MestreNagao(t.Context(), l, S0, math.MaxUint64)
	_, unsorted := RunningSum(t.Context(), l, S0, []uint64{10, 5})
	for i, err := range []error{badName, badSum, low, high, unsorted} {
		if err == nil {
			t.Errorf("case %d was accepted", i)
		}
	}
	if must(ParseSum("Nagao")) != S3 || must(ParseSum("mestre")) != LogSum || must(ParseSum("S4")) != S4 {
		t.Error("a name reads as the wrong sum")
	}
}

// BenchmarkMestreNagao leaves out the a_p, and has no conductor to help it.
func BenchmarkMestreNagao(b *testing.B) {
	classes := cremona.Classes(1 << 14)
	ls := make([]*arith.LFunction, 128)
	for i := range ls {
		ls[i] = arith.Elliptic(classes[len(classes)-1-i].Curve(), nil)
		must(ls[i].Traces(b.Context(), 1e4))
	}
	for _, sum := range Sums() {
		b.Run(string(sum), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				must(MestreNagao(b.Context(), ls[i%len(ls)], sum, 1e4))
			}
		})
	}
}

func TestASumAcrossWindowsIsThePlainSum(t *testing.T) {
	l, _ := fromInvariants("[0,0,1,-79,342]")
	bounds := []uint64{1000, arith.WindowSpan, arith.WindowSpan + 1, arith.WindowSpan + 50_000}
	got := must(RunningSum(t.Context(), l, S0, bounds))
	for i, bound := range bounds {
		primes, traces, err := l.PrimesAndTraces(t.Context(), bound)
		want := 0.0
		for j, p := range primes {
			if !l.IsBad(p) {
				want += float64(traces[j]) * math.Log(float64(p)) / float64(p) / math.Log(float64(bound))
			}
		}
		if err != nil || math.Abs(got[i]-want) > 1e-11 {
			t.Errorf("up to %d: got %v, want %v, %v", bound, got[i], want, err)
		}
	}
}
