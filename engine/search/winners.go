package search

import (
	"context"

	"github.com/rootnum/rootnum/arith/family/sieve"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/stream"
)

// Winners are the best fibres of a search.
type Winners struct {
	Results []sieve.Result
	// Notes say what the user should know of them.
	Notes  []string
	search *Search
	places map[string]int // by t
}

// A Winner opens the reply about one fibre. Merit comes first in every format, which is
// how the shards of a search are known to be merged by it.
type Winner struct {
	Merit float64 `json:"merit"`
	Sum   float64 `json:"sum"`
	T     string  `json:"t"`
	Curve string  `json:"curve"`
}

// Rows yields a request for each winner, best first.
func (w *Winners) Rows(yield func(input.Row, error) bool) {
	for _, result := range w.Results {
		row := input.Row{Request: input.Request{Effort: w.search.request.Effort, Certify: true}}
		if err := row.SetFibre(w.search.Family, result.T); !yield(row, err) {
			return
		}
	}
}

// Of returns the winner that one of the Rows is about.
func (w *Winners) Of(row *input.Row) Winner {
	result := w.Results[w.places[row.T]]
	return Winner{result.Merit, result.Sum, row.T, row.Curve}
}

// Job answers the Rows if the search is to certify them, and otherwise replies nil.
func (w *Winners) Job(ctx context.Context, request input.Request) (stream.Plan[*predict.Answer], error) {
	if w.search.request.Certify {
		return w.search.engine.Predict(ctx, request)
	}
	return stream.Plan[*predict.Answer]{Finish: func(context.Context) (*predict.Answer, error) { return nil, nil }}, nil
}
