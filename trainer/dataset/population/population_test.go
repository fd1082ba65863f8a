package population

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"strings"
	"testing"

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

func TestDescentsAgreeWithRootNumbersAndConstructions(t *testing.T) {
	curves, err := Descents(t.Context(), Mestre, CM, Torsion67)
	if err != nil || len(curves) == 0 {
		t.Fatalf("%d curves: %v", len(curves), err)
	}
	high, mestre := 0, 0
	for _, c := range curves {
		if c.Rank != dataset.UnknownRank && !c.AtLeast && dataset.RankLabel(c.Rank).RootNumber != c.RootNumber {
			t.Errorf("%v has rank %d and root number %d", c.L.Elliptic(), c.Rank, c.RootNumber)
		}
		if c.Kind == Mestre {
			mestre++
			high += min(1, max(0, c.Rank-HighRank+1))
		}
	}
	if high < mestre*3/4 {
		t.Errorf("only %d of %d curves through eight points have a high rank", high, mestre)
	}
}

func TestTableOfDescentsCanBeRebuilt(t *testing.T) {
	var rebuilt bytes.Buffer
	if err := WriteDescents(t.Context(), &rebuilt, testenv.Program(t, "gp"), 6); err != nil {
		t.Fatal(err)
	}
	unzip := func(zipped []byte) string {
		r, err := gzip.NewReader(bytes.NewReader(zipped))
		if err != nil {
			t.Fatal(err)
		}
		text, err := io.ReadAll(r)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	if got := unzip(rebuilt.Bytes()); strings.Count(got, "\n") != 7 || !strings.HasPrefix(unzip(descentTable), got) {
		t.Errorf("the table does not begin with\n%s", got)
	}
}
