package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/table"
)

// A RankSummary counts the ranks among lists and ranges of twists. It is safe for concurrent use.
type RankSummary struct {
	mu sync.Mutex
	// ranks counts those that are settled, and open the rest. A model's guess settles nothing.
	ranks        map[int]int
	open, failed int
}

// Add counts a row if it is one of many twists. Its answer is nil if it failed.
func (s *RankSummary) Add(row *input.Row, a *predict.Answer) {
	if row.Twisting == nil || !row.Twisting.Many {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case a == nil:
		s.failed++
	case a.Rank.Value == nil || a.Rank.Basis == arith.Predicted:
		s.open++
	case s.ranks == nil:
		s.ranks = map[int]int{*a.Rank.Value: 1}
	default:
		s.ranks[*a.Rank.Value]++
	}
}

// String is one line, or empty if there were no such twists.
func (s *RankSummary) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	settled, sum := 0, 0
	for rank, count := range s.ranks {
		settled, sum = settled+count, sum+rank*count
	}
	all := settled + s.open + s.failed
	if all == 0 {
		return ""
	}
	var parts []string
	add := func(count int, what string) {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s (%.1f%%)", count, what, 100*float64(count)/float64(all)))
		}
	}
	for _, rank := range slices.Sorted(maps.Keys(s.ranks)) {
		add(s.ranks[rank], fmt.Sprint("of rank ", rank))
	}
	add(s.open, "not settled")
	add(s.failed, "failed")
	text := fmt.Sprintf("%d twists: %s", all, strings.Join(parts, ", "))
	if settled == all {
		text += fmt.Sprintf("; mean rank %.4f", float64(sum)/float64(all))
	}
	return text
}

// TwistColumn holds the discriminant of a row's twist.
var TwistColumn = table.Column{Name: "twist", Kind: table.Int}

// TwistCell fills TwistColumn.
func TwistCell(row *input.Row) any { return orNil(row.TwistShown()) }

// qualified adds to a curve's name what makes the row's L-function another than the curve's own.
func qualified(name string, row *input.Row, a *predict.Answer) string {
	if d := row.TwistShown(); d != 0 {
		name = fmt.Sprintf("%s twisted by %d", name, d)
	}
	if a != nil && a.Character != 0 && row.Curve != "" {
		name = fmt.Sprintf("L(%s) L(chi_%d), a degree 3 product", name, a.Character)
	}
	return name
}

// twistTexts gives the central value, which is what a table of twists is read for.
func twistTexts(a *predict.Answer) []string {
	switch r := &a.Rank; {
	case a.Twist == 0 && a.Character != 0 && a.Curve != "":
		return []string{fmt.Sprintf("not the twist, which is --twist=%d", a.Character)}
	case a.Twist == 0 || r.LeadingCoefficient == 0 || r.Value == nil:
		return nil
	case *r.Value == 0:
		return []string{fmt.Sprintf("central value %v", r.LeadingCoefficient)}
	default:
		return []string{fmt.Sprintf("central value 0, leading coefficient %v", r.LeadingCoefficient)}
	}
}
