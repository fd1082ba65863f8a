package endtoend

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/trainer"
)

// contents is what a store holds of the tiny model.
type contents struct{ versions, promoted []string }

// inspect fails unless the store opens, all its versions are whole, and it has
// lost nothing that it held before.
func (w *workplace) inspect(dir string, before contents) (now contents) {
	w.t.Helper()
	w.run("models", "list", "--store", dir)
	models := store.Open(w.path(dir))
	promotions, err := models.Promotions(tiny)
	check(w.t, err)
	for _, promotion := range promotions {
		now.promoted = append(now.promoted, promotion.Version)
	}
	now.versions, err = models.Versions(tiny)
	check(w.t, err)
	for _, version := range slices.Concat(before.versions, now.versions, now.promoted) {
		_, err := models.Load(tiny, version)
		check(w.t, err)
	}
	if len(now.promoted) < len(before.promoted) || !slices.Equal(now.promoted[:len(before.promoted)], before.promoted) {
		w.t.Fatalf("the promotions were %v, and are %v", before.promoted, now.promoted)
	}
	return now
}

func (c contents) serving() string {
	if len(c.promoted) == 0 {
		return ""
	}
	return c.promoted[len(c.promoted)-1]
}

func resultOf(t *testing.T, report string) trainer.Result {
	t.Helper()
	var r struct{ Models []trainer.Result }
	if err := json.Unmarshal([]byte(report), &r); err != nil || len(r.Models) == 0 {
		t.Fatalf("%v in the report %s", err, report)
	}
	return r.Models[0]
}

func TestJobsAtOnceLeaveTheBestInService(t *testing.T) {
	w := newWorkplace(t)
	// Enough curves for the holdout to tell which of two is the better.
	w.write("recipes.yaml", recipes+"- {name: tiny, small: {max_conductor: 4000}, training: {epochs: 10}}\n")
	var jobs []*process
	for _, seed := range []int{1, 1, 2, 3, 4, 5} { // the first two share a checkpoint
		jobs = append(jobs, w.start(train("store", "cache", seed, "--report", "-")...))
	}
	accuracy, promoted, best := map[string]float64{}, []string{}, 0.0
	for _, job := range jobs {
		status := job.status()
		result := resultOf(t, job.stdout.String())
		if want, ok := map[trainer.Outcome]int{trainer.Promoted: 0, trainer.Rejected: 3}[result.Outcome]; !ok || status != want {
			t.Fatalf("status %d, and %+v", status, result)
		} else if status == 0 {
			promoted = append(promoted, result.Candidate.Version)
		}
		accuracy[result.Candidate.Version] = result.Candidate.Holdout.Accuracy
		if !strings.Contains(result.Reason, "too few") {
			best = max(best, result.Candidate.Holdout.Accuracy)
		}
	}
	now := w.inspect("store", contents{})
	if len(now.versions) != 5 || accuracy[now.serving()] != best {
		t.Errorf("the store holds %+v, of candidates with accuracies %v", now, accuracy)
	}
	for _, version := range promoted {
		if !slices.Contains(now.promoted, version) {
			t.Errorf("the promotion of %s was lost", version)
		}
	}
}
