package population

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/mordellweil"
	"github.com/rootnum/rootnum/arith/rank"
	"github.com/rootnum/rootnum/internal/testenv"
	"github.com/rootnum/rootnum/trainer/dataset"
)

func every() []Kind { return append(append(Seen(), Unseen()...), Mestre) }

func TestDrawsAreInRangeAndRepeatable(t *testing.T) {
	mix := Mix{Kinds: every(), MinDigits: 9, MaxDigits: 16, Seed: 1}
	curves, err := mix.Draw(t.Context(), 150)
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range curves {
		again, err := mix.at(t.Context(), i)
		if err != nil || again.L.Elliptic().String() != c.L.Elliptic().String() {
			t.Fatalf("curve %d came out differently a second time (%v)", i, err)
		}
		if c.Digits() <= 9 || c.Digits() > 16 || (c.L.Elliptic().CM() != 0) != (c.Kind == CM) && c.Kind != Twists {
			t.Errorf("%s curve %v has conductor %v and CM %d", c.Kind, c.L.Elliptic(), c.L.Conductor(), c.L.Elliptic().CM())
		}
		if c.Kind == Prime && !c.L.Conductor().ProbablyPrime(0) {
			t.Errorf("%v is not prime", c.L.Conductor())
		}
	}
}

func TestImpossibleMixIsAnError(t *testing.T) {
	for _, mix := range []Mix{{}, {Kinds: every(), MinDigits: 5, MaxDigits: 50}, {Kinds: []Kind{CM}, MinDigits: 1, MaxDigits: 1.1}} {
		if _, err := mix.at(t.Context(), 0); err == nil {
			t.Errorf("%+v gave a curve", mix)
		}
	}
}

func TestLabelsAndTorsionAgreeWithPARI(t *testing.T) {
	curves, err := Mix{Kinds: append(Seen(), Unseen()...), MinDigits: 3, MaxDigits: 6, Seed: 2}.Draw(t.Context(), 70)
	if err != nil {
		t.Fatal(err)
	}
	examples := Examples(curves)
	if err := LabelRanks(t.Context(), examples, ""); err != nil {
		t.Fatal(err)
	}
	var script strings.Builder
	for _, e := range examples {
		fmt.Fprintf(&script, "E = ellinit(%v); print(ellrootno(E), \" \", ellanalyticrank(E)[1], \" \", elltors(E)[1])\n", e.L.Elliptic())
	}
	for i, line := range testenv.GP(t, "default(realprecision, 10)\n"+script.String()) {
		var want dataset.Label
		var torsion int
		if _, err := fmt.Sscan(line, &want.RootNumber, &want.Rank, &torsion); err != nil {
			t.Fatal(err)
		}
		kind := curves[i].Kind
		if examples[i].Label != want || kind == Torsion && torsion < 2 || kind == Torsion67 && torsion < 6 {
			t.Errorf("%s curve %v is labelled %+v, but PARI has %+v and torsion %d", kind, examples[i].L.Elliptic(), examples[i].Label, want, torsion)
		}
	}
}

func TestHardKindsAreWhatTheyAreNamed(t *testing.T) {
	draw := func(kind Kind, count int) []Curve {
		curves, err := Mix{Kinds: []Kind{kind}, MinDigits: 8, MaxDigits: 14, Seed: 3}.Draw(t.Context(), count)
		if err != nil {
			t.Fatal(err)
		}
		return curves
	}
	groups := map[string]bool{}
	for _, c := range draw(LargeTorsion, 120) {
		groups[fmt.Sprint(slices.Sorted(slices.Values(mordellweil.TorsionOf(c.L.Elliptic()).Structure)))] = true
	}
	if got := fmt.Sprint(slices.Sorted(maps.Keys(groups))); got != "[[10] [12] [2 4] [2 6] [2 8] [8] [9]]" {
		t.Errorf("the large torsion groups are %s", got)
	}
	for _, c := range draw(Quotients, 20) {
		if inClass, err := c.L.TorsionBound(t.Context()); err != nil || inClass%3 != 0 && inClass%5 != 0 {
			t.Errorf("the class of %v has torsion of order %d (%v)", c.L.Elliptic(), inClass, err)
		}
	}
	for kind, fields := range map[Kind][]int{Congruent: {-4}, CubeSums: {-3}, SmallTwists: {0}, CMTwists: {-7, -8, -11, -19}} {
		for _, c := range draw(kind, 10) {
			if !slices.Contains(fields, c.L.Elliptic().CM()) {
				t.Errorf("%s curve %v has CM %d", kind, c.L.Elliptic(), c.L.Elliptic().CM())
			}
		}
	}
	meanSum := func(kind Kind) (mean float64) {
		for _, c := range draw(kind, 30) {
			sum, err := analytic.MestreNagao(t.Context(), c.L, analytic.S0, 100)
			if err != nil {
				t.Fatal(err)
			}
			mean += sum * analytic.S0.Direction() / 30
		}
		return mean
	}
	if high, plain, low := meanSum(Sieved), meanSum(General), meanSum(LargeSha); high < plain+0.3 || low > plain-0.3 {
		t.Errorf("the mean sums are %v when sieved, %v in general and %v for a large Sha", high, plain, low)
	}
}

func TestLabelsByDescentAreTheAnalyticRanks(t *testing.T) {
	curves, err := Mix{Kinds: slices.Concat(Hard(), UnseenByRank()), MinDigits: 7, MaxDigits: 10, Seed: 4}.Draw(t.Context(), 150)
	if err != nil {
		t.Fatal(err)
	}
	got, want := Examples(curves), Examples(curves)
	if err := errors.Join(LabelByDescent(t.Context(), got, Guess{}, ""), LabelRanks(t.Context(), want, "")); err != nil {
		t.Fatal(err)
	}
	for i := range got {
		if got[i].Label != want[i].Label {
			t.Errorf("%v is labelled %+v, and by the L-series %+v", got[i].L.Elliptic(), got[i].Label, want[i].Label)
		}
	}
}

func TestOnlyOpenTrainingCurvesAreGuessed(t *testing.T) {
	const guessed = 99
	curves, err := Mix{Kinds: []Kind{LargeSha}, MinDigits: 20, MaxDigits: 24, Seed: 5}.Draw(t.Context(), 80)
	if err != nil {
		t.Fatal(err)
	}
	plain, filled := Examples(curves), Examples(curves)
	guess := Guess{Rank: func(context.Context, *rank.Evidence, *rand.Rand) (int, error) { return guessed, nil }}
	if err := errors.Join(LabelByDescent(t.Context(), plain, Guess{}, ""), LabelByDescent(t.Context(), filled, guess, "")); err != nil {
		t.Fatal(err)
	}
	guesses := 0
	for i, e := range plain {
		key, err := dataset.Key(t.Context(), e.L)
		if err != nil {
			t.Fatal(err)
		}
		if e.Rank == dataset.UnknownRank && dataset.PartOf(key) == dataset.Train {
			e.Rank, guesses = guessed, guesses+1
		}
		if filled[i].Rank != e.Rank {
			t.Errorf("%v has the label %d, want %d", e.L.Elliptic(), filled[i].Rank, e.Rank)
		}
	}
	if guesses == 0 {
		t.Error("no curve stayed open")
	}
}
