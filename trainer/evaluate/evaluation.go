package evaluate

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/rootnum/rootnum/engine/serving"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/trainer/report"
)

// Evaluation is one model's score on some L-functions.
type Evaluation struct {
	Model   string     `json:"model"`
	Version string     `json:"version"`
	Task    store.Task `json:"task"`
	Classes []int      `json:"classes"`
	// Metrics takes the likeliest class as the answer, even where the model abstains.
	store.Metrics
	Reliability []report.Reliability `json:"reliability"`
	// StrictAccuracy counts each of the Abstained rows as wrong.
	StrictAccuracy float64 `json:"strict_accuracy"`
	Abstained      int     `json:"abstained"`
	// OutOfRange counts scored rows that are unlike those the model was trained on.
	OutOfRange int `json:"out_of_range"`
	// Skipped rows have another degree or no label for the task, or leave a model of the
	// interval no choice. On Failed rows the model could not run. Neither are scored.
	Skipped int `json:"skipped"`
	Failed  int `json:"failed"`

	openEnded bool
	right     int
	tally     *report.Tally
}

// NewEvaluation starts the evaluation of a model.
func NewEvaluation(card *store.Card) *Evaluation {
	return &Evaluation{
		Model: card.Name, Version: card.Version, Task: card.Task, Classes: card.Classes,
		openEnded: card.OpenEnded, tally: report.NewTally(len(card.Classes)),
	}
}

// Add counts a prediction against the index of the true class.
func (e *Evaluation) Add(p serving.Prediction, truth int) {
	e.tally.Add(p.Probabilities, truth)
	if p.Value == nil {
		e.Abstained++
	} else if *p.Value == p.Classes[truth] {
		e.right++
	}
	if !p.InRange {
		e.OutOfRange++
	}
}

// Finish sums up what has been added.
func (e *Evaluation) Finish() {
	e.Metrics, e.Reliability = e.tally.Metrics(), e.tally.Reliability()
	e.StrictAccuracy = float64(e.right) / float64(max(e.Rows, 1))
}

// String lays the evaluation out for a terminal.
func (e *Evaluation) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s, version %s\n", e.Model, e.Version)
	fmt.Fprintf(&text, "  rows               %d scored (%d out of range), %d skipped, %d failed\n", e.Rows, e.OutOfRange, e.Skipped, e.Failed)
	if e.Rows == 0 {
		return text.String()
	}
	fmt.Fprintf(&text, "  accuracy           %.4f (95%% interval %.4f-%.4f)\n", e.Accuracy, e.Interval[0], e.Interval[1])
	if e.Abstained > 0 {
		fmt.Fprintf(&text, "  strict accuracy    %.4f (%d unknown, counted as wrong)\n", e.StrictAccuracy, e.Abstained)
	}
	fmt.Fprintf(&text, "  Matthews           %.4f\n  log loss           %.4f\n  calibration error  %.4f\n\n", e.Matthews, e.LogLoss, e.CalibrationError)

	names := make([]string, len(e.Classes))
	for i, class := range e.Classes {
		names[i] = fmt.Sprint(class)
	}
	if e.openEnded {
		names[len(names)-1] += "+"
	}
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "true \\ predicted\t%s\t\n", strings.Join(names, "\t"))
	for i, row := range e.Confusion {
		fmt.Fprintf(table, "%s\t", names[i])
		for _, count := range row {
			fmt.Fprintf(table, "%d\t", count)
		}
		fmt.Fprintln(table)
	}
	fmt.Fprint(table, "\nconfidence\taccuracy\trows\t\n")
	for _, bin := range e.Reliability {
		fmt.Fprintf(table, "%.4f\t%.4f\t%d\t\n", bin.Confidence, bin.Accuracy, bin.Rows)
	}
	_ = table.Flush() // a Builder does not fail
	return text.String()
}
