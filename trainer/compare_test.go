package trainer

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestPromotionNeedsEvidence(t *testing.T) {
	for _, c := range []struct {
		both, wins, losses, neither, views int
		want                               string
	}{
		{1, 0, 0, 0, 1, "too few"}, {0, 10, 0, 0, 1, "too few"}, {150, 0, 0, 0, 1, "too few"},
		{100, 0, 0, 0, 10, "too few"}, {80, 10, 10, 0, 1, "too few"},
		{2000, 10, 11, 10, 1, "less accurate"},
		{200, 0, 0, 0, 1, ""}, {25, 15, 0, 0, 1, ""},
		// Weak models that tie, on holdouts of the sizes in degree 4 and in high-10.
		{560, 35, 35, 60, 1, ""}, {450, 180, 180, 170, 1, ""},
	} {
		rows := func(right bool, n int) []bool { return slices.Repeat([]bool{right}, n*c.views) }
		ours := &Contender{right: slices.Concat(rows(true, c.both+c.wins), rows(false, c.losses+c.neither))}
		theirs := &Contender{right: slices.Concat(rows(true, c.both), rows(false, c.wins), rows(true, c.losses), rows(false, c.neither))}
		n := c.both + c.wins + c.losses + c.neither
		ours.Holdout.Accuracy, theirs.Holdout.Accuracy = float64(c.both+c.wins)/float64(n), float64(c.both+c.losses)/float64(n)
		if got := whyNotPromote(ours, theirs, n); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestTenCurvesDoNotReplaceAShippedModel(t *testing.T) {
	trainer, recipe := newTrainer(t), builtinRecipe(t, "cnn-d2-root-full-f3")
	var text []byte
	for i := range 10 {
		text = fmt.Appendf(text, "[0,0,1,-1,%d]\n", i+1)
	}
	recipe.Data, recipe.Training = filepath.Join(t.TempDir(), "ten.txt"), recipe.Training.WithEpochs(5)
	if err := os.WriteFile(recipe.Data, text, 0o666); err != nil {
		t.Fatal(err)
	}
	expectOutcome(t, trainer, recipe, Rejected)
	trainer.Force = true
	expectOutcome(t, trainer, recipe, Promoted)
	if m, err := trainer.Store.Current(recipe.Name); err != nil || m.Card.ProvenAccuracy() != 0 {
		t.Errorf("it is taken for proven, or cannot be read: %v", err)
	}
}

func TestACorruptVersionLeavesTheOneBeforeItToBeat(t *testing.T) {
	dir := t.TempDir()
	trainer, good := newTrainerIn(t, dir), quickRecipe(t, "cnn-d2-rank-full-f2")
	poor := good
	poor.Training.Epochs, poor.Training.Rate = 1, 1e-9
	forceAndDamage := func() {
		forcing := trainer
		forcing.Force = true
		poor.Seed++
		version := expectOutcome(t, forcing, poor, Promoted).Candidate.Version
		if err := os.Truncate(filepath.Join(dir, poor.Name, "versions", version, "model.onnx"), 9); err != nil {
			t.Fatal(err)
		}
		poor.Seed++
	}
	first := expectOutcome(t, trainer, good, Promoted).Candidate.Version
	forceAndDamage()
	if got := expectOutcome(t, trainer, poor, Rejected).Incumbent.Version; got != first {
		t.Errorf("compared with %s, and %s serves", got, first)
	}
	expectOutcome(t, trainer, good, Promoted)
	if version, err := trainer.Store.Promoted(good.Name); version != first {
		t.Errorf("%s is still in service (error %v)", version, err)
	}

	poor.Name = "cnn-d2-rank-full-f2"
	forceAndDamage()
	if got := expectOutcome(t, trainer, poor, Rejected).Incumbent.Version; got != embeddedCard(t, poor.Name).Version {
		t.Errorf("compared with %s, and the embedded model serves", got)
	}
}
