package trainer

import (
	"context"
	"log/slog"
	"slices"
	"sync"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/internal/parallel"
	"github.com/rootnum/rootnum/trainer/dataset/labelled"
)

// Trainer trains models into a store.
type Trainer struct {
	Store *store.Store
	// Cache is the directory of features and checkpoints, or "" for none.
	Cache string
	// Force promotes a candidate without comparing it with the model in service.
	Force bool
	// Reader is needed only by recipes that name a file of data.
	Reader labelled.Reader
}

// Outcome is how a recipe's training ended.
type Outcome string

// The outcomes.
const (
	Promoted Outcome = "promoted"
	Rejected Outcome = "rejected" // published, but not put in service
	Failed   Outcome = "failed"
)

// Result is the report on one recipe.
type Result struct {
	Model   string  `json:"model"`
	Outcome Outcome `json:"outcome"`
	Reason  string  `json:"reason,omitempty"`
	// BadRows counts the rows of the data file that could not be read.
	BadRows   int                      `json:"bad_rows,omitempty"`
	Parity    *Parity                  `json:"parity,omitempty"`
	Candidate *Contender               `json:"candidate,omitempty"`
	Incumbent *Contender               `json:"incumbent,omitempty"`
	Metrics   map[string]store.Metrics `json:"metrics,omitempty"`
}

// Contender is a version with its score on the holdout rows.
type Contender struct {
	Version string        `json:"version"`
	Holdout store.Metrics `json:"holdout"`
	right   []bool        // for each row
}

// Train trains, publishes and judges each recipe, several at once, and returns
// their results in order. One that fails does not stop the others. If it is
// interrupted, the same call later goes on from the checkpoints.
func (t Trainer) Train(ctx context.Context, recipes configs.Recipes) ([]Result, error) {
	sources := map[string]func() (Source, error){}
	for _, recipe := range recipes {
		sources[recipe.Data] = sync.OnceValues(func() (Source, error) { return ReadSource(ctx, t.Reader, recipe.Data, t.Cache) })
	}
	results, checkpoints := make([]Result, len(recipes)), make([]string, len(recipes))
	err := parallel.For(ctx, len(recipes), func(i int) error {
		result := &results[i]
		result.Model = recipes[i].Name
		source, err := sources[recipes[i].Data]()
		if result.BadRows = source.BadRows; err == nil {
			checkpoints[i], err = t.train(ctx, recipes[i], source, result)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			result.Outcome, result.Reason = Failed, err.Error()
		}
		result.log()
		return nil
	})
	if err != nil {
		return nil, err
	}
	// Until now, an interruption would have had the finished recipes trained again.
	for _, checkpoint := range checkpoints {
		dropCheckpoint(checkpoint)
	}
	return results, nil
}

// train fills in the result, and returns the checkpoint that is no longer needed.
func (t Trainer) train(ctx context.Context, recipe configs.Recipe, source Source, result *Result) (string, error) {
	candidate, err := Build(ctx, recipe, source)
	if err != nil {
		return "", err
	}
	if err := t.publish(ctx, candidate, result); err != nil {
		return "", err
	}
	return candidate.checkpoint, nil
}

func (r *Result) log() {
	if r.Outcome == Failed {
		slog.Error("failed", "model", r.Model, "error", r.Reason)
		return
	}
	slog.Info(string(r.Outcome), "model", r.Model, "version", r.Candidate.Version)
}

// Worst returns the first result that failed, else the first that was rejected,
// else a promoted one.
func Worst(results []Result) Result {
	for _, outcome := range []Outcome{Failed, Rejected} {
		if i := slices.IndexFunc(results, func(r Result) bool { return r.Outcome == outcome }); i >= 0 {
			return results[i]
		}
	}
	return Result{Outcome: Promoted}
}
