package predict

import (
	"os"
	"testing"

	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/serving"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/internal/testenv"
)

func TestHighRankNeverReadsAsConfidentlyLow(t *testing.T) {
	e := newEngine(t)
	e.Analytic, e.RankScale, e.Factoring = 0, 0, e.Factoring/1000
	// guessed checks one curve, and reports whether a model in range gave it a rank.
	guessed := func(t *testing.T, request input.Request, least int) (answered bool) {
		request.Models = []string{"resonance-rank-s*"} // a pattern spends little out of range
		a := ask(t, e, request)
		if rank := a.Rank; rank.Value != nil && *rank.Value < least && rank.Probability > 0.9 {
			t.Errorf("%s has rank %d or more, and got %s", request.Curve, least, show(rank))
		}
		for _, p := range a.Predictions {
			if p.Task != store.Rank || !p.InRange || p.Value == nil {
				continue
			}
			if answered = true; *p.Value < least && !p.OrMore && p.Probabilities[serving.Likeliest(p.Probabilities)] > 0.9 {
				t.Errorf("%s has rank %d or more, and got %s", request.Curve, least, show(p))
			}
		}
		return answered
	}
	// The ranks are from PARI's ellrank, and the conductors are in the models' range.
	for curve, rank := range map[string]int{
		"[1,-1,0,-79,289]": 4, "[0,0,1,-79,342]": 5, "[1,1,0,-2582,48720]": 6,
		"[0,0,0,-10012,346900]": 7, "[1,-1,0,-106384,13075804]": 8, "[1,-1,0,-135004,97151644]": 9,
	} {
		if !guessed(t, input.Request{Curve: curve}, rank) {
			t.Errorf("no model gave a rank to %s", curve)
		}
	}
	// Most of these are past every model's range, in conductor or in torsion.
	t.Run("records", func(t *testing.T) {
		file, err := os.Open(testenv.Reference(t, "high_rank.tsv"))
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		answered := 0
		for row, err := range input.Read(file) {
			if err != nil || row.Err != nil {
				t.Fatal(err, row.Err)
			}
			if row.Line%testenv.Size(10, 1) == 0 && guessed(t, row.Request, *row.Known.Rank) {
				answered++
			}
		}
		if t.Logf("a model answered for %d curves", answered); answered == 0 {
			t.Fail()
		}
	})
}
