package scaling

import (
	"fmt"

	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/trainer/report"
)

// Score is a count of right answers.
type Score struct {
	Right int `json:"right"`
	Rows  int `json:"rows"`
}

// Accuracy is the share of the answers that are right.
func (s Score) Accuracy() float64 { return float64(s.Right) / float64(s.Rows) }

// Interval is Wilson's 95% interval for the accuracy.
func (s Score) Interval() [2]float64 { return report.Wilson(s.Right, s.Rows) }

// IsChance reports whether the interval leaves room for guessing.
func (s Score) IsChance() bool { return s.Interval()[0] <= 0.5 }

func scoreOf(m store.Metrics) Score { return Score{m.Confusion[0][0] + m.Confusion[1][1], m.Rows} }

// String gives the accuracy with half its interval, and marks one that may be chance.
func (s Score) String() string {
	if s.Rows == 0 {
		return ""
	}
	interval := s.Interval()
	text := fmt.Sprintf("%.3f ± %.3f", s.Accuracy(), (interval[1]-interval[0])/2)
	if s.IsChance() {
		text += " (chance)"
	}
	return text
}
