package paper

import (
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/rootnum/rootnum/engine/murmuration"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/internal/testenv"
	"github.com/rootnum/rootnum/onnx/ort"
	"github.com/rootnum/rootnum/trainer/dataset"
	"github.com/rootnum/rootnum/trainer/nn/nntest"
)

func TestTheEmbeddedModelsGiveTheirFigures(t *testing.T) {
	source := Source{Models: store.Open(t.TempDir())}
	for number, panels := range map[int]int{3: 2, 8: 9, 9: 9, 10: 9, 11: 9, 12: 4} {
		page, err := source.Draw(t.Context(), number)
		if err == nil {
			err = page.Write(io.Discard, "svg")
		}
		if err != nil || len(page.Panels) != panels {
			t.Errorf("figure %d has %d panels: %v", number, len(page.Panels), err)
		}
	}
}

func TestTheReferenceIsScaledToTheFilterMostLikeIt(t *testing.T) {
	if got := closestMultiple([]float64{4, 2, 1}, [][]float64{{100, -100, 100}, {-2, -1, -0.5}, {0, 0, 0}}); got != -0.5 {
		t.Errorf("got %v", got)
	}
}

func TestAveragesAgreeWithPARI(t *testing.T) {
	lines := testenv.GP(t, `S = matrix(2, 64); C = [0, 0];
{forell(c, 1, 200, my(E = ellinit(c[2]), N = ellglobalred(E)[1], k = (3 - ellrootno(E))/2, s = vector(64), n = vector(64));
  if(!setsearch(Set([0, 1728, -3375, 8000, -32768, 54000, 287496, -884736, -12288000, 16581375]), E.j),
    forprime(p = 2, N, my(b = ceil(64*p/N)); s[b] += ellap(E, p); n[b]++);
    C[k]++; S[k,] += vector(64, b, s[b]/max(1, n[b]))), 1)}
for(k = 1, 2, for(b = 1, 64, printf("%.8f\n", S[k,b]/C[k])))`)
	got, err := averageBand(t.Context(), dataset.Band{Degree: 2, Max: 200}, "")
	if err != nil || len(lines) != 128 {
		t.Fatal(err, lines)
	}
	for i, mean := range append(got.Plus.Mean, got.Minus.Mean...) {
		if want, err := strconv.ParseFloat(lines[i], 64); err != nil || math.Abs(float64(mean)-want) > 1e-5 {
			t.Errorf("entry %d is %v, and PARI has %s", i, mean, lines[i])
		}
	}
}

func TestTheEmbeddedAveragesAreCurrent(t *testing.T) {
	// The a_p of degree 4 take minutes.
	for _, band := range testenv.Long(t, dataset.PaperBands()[:1], dataset.PaperBands()) {
		want, err := averageBand(t.Context(), band, "")
		if err != nil {
			t.Fatal(err)
		}
		got, err := murmuration.OfDegree(want.Degree)
		if diff := cmp.Diff(&want, got, cmpopts.EquateApprox(0, 1e-5)); err != nil || diff != "" {
			t.Errorf("run go generate ./engine/murmuration: %v\n%s", err, diff)
		}
	}
}

func TestHiddenStatesEndInTheServedAnswer(t *testing.T) {
	model, err := store.Open("").Current("gru-d2-rank-partial")
	if err != nil {
		t.Fatal(err)
	}
	card := &model.Card
	features := nntest.RandomRows(1, card.Feature.Size(), 1).Features
	session, err := ort.NewSession(model.ONNX, len(features), len(card.Classes))
	if err != nil {
		t.Fatal(err)
	}
	want, err := session.Run(features)
	if err != nil {
		t.Fatal(err)
	}
	steps, err := hiddenSteps(card, features)
	if err != nil || len(steps) != 60 || steps[0].state == steps[59].state {
		t.Fatalf("steps %v (error %v)", steps, err)
	}
	nntest.Near(t, "the last step's probabilities", steps[59].probabilities, want, 1e-5)
}

func TestThePapersValuesAreCopiedRightly(t *testing.T) {
	text, err := os.ReadFile(testenv.Reference(t, "paper_accuracy.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	var ours []string
	for _, table := range published {
		for _, row := range table.rows {
			ours = append(ours, fmt.Sprintf("%s\t%.4f\t%.4f\t%.4f", row.model, row.test, row.first, row.second))
		}
	}
	if diff := cmp.Diff(strings.Split(strings.TrimSpace(string(text)), "\n")[1:], ours); diff != "" {
		t.Error(diff)
	}
}
