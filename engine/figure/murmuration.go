package figure

import (
	"fmt"

	"github.com/rootnum/rootnum/engine/murmuration"
)

// BinCentres returns the middle of each of count equal parts of (0, 1].
func BinCentres(count int) []float64 {
	centres := make([]float64, count)
	for i := range centres {
		centres[i] = (float64(i) + 0.5) / float64(count)
	}
	return centres
}

// Widen converts features or weights for a Series.
func Widen(values []float32) []float64 {
	wide := make([]float64, len(values))
	for i, value := range values {
		wide[i] = float64(value)
	}
	return wide
}

// coefficient names what is averaged in a degree.
func coefficient(degree int) string {
	if degree == 3 {
		return "χ(p) + a(p)/√p"
	}
	return "a(p)"
}

// Group is the average of the L-functions that share a root number or a rank.
type Group struct {
	// Class is that root number or rank.
	Class  int
	Name   string
	Colour Colour
	murmuration.Average
}

// RootNumberGroup names and colours the average for a root number.
func RootNumberGroup(w int, average murmuration.Average) Group {
	return Group{w, fmt.Sprintf("w = %+d", w), OfRootNumber(w), average}
}

// HighestGroup is the rank whose group holds all higher ranks too.
const HighestGroup = 6

// RankGroup names and colours the average for a rank.
func RankGroup(rank int, average murmuration.Average) Group {
	if rank == HighestGroup {
		return Group{rank, fmt.Sprint("rank ≥ ", rank), Nth(rank), average}
	}
	return Group{rank, fmt.Sprint("rank ", rank), Nth(rank), average}
}

// SignedGroup names and colours the average of the root number times the coefficient.
func SignedGroup(_ int, average murmuration.Average) Group {
	return Group{0, "each times its root number", Nth(0), average}
}

// BinnedMurmuration plots the groups' means against p/N, with a band of two standard errors.
// Bin i lies between edges[i] and edges[i+1].
func BinnedMurmuration(degree int, edges []float64, groups []Group) *Panel {
	panel := murmurationPanel(degree, "p / N", groups, func(group Group) (s Series) {
		s.Style = Line
		for i, mean := range Widen(group.Mean) {
			if group.CountAt(i) > 0 {
				half := 2 * group.StandardError(i)
				s.X, s.Y = append(s.X, (edges[i]+edges[i+1])/2), append(s.Y, mean)
				s.Low, s.High = append(s.Low, mean-half), append(s.High, mean+half)
			}
		}
		return s
	})
	panel.X.Min, panel.X.Max = edges[0], edges[len(edges)-1]
	return panel
}

// PrimeMurmuration plots the groups' means at each prime.
func PrimeMurmuration(degree int, primes []float64, groups []Group) *Panel {
	panel := murmurationPanel(degree, "p", groups, func(group Group) Series { return Series{Style: Dots, X: primes, Y: Widen(group.Mean)} })
	panel.X.Min = 0
	return panel
}

func murmurationPanel(degree int, axis string, groups []Group, series func(Group) Series) *Panel {
	panel := NewPanel("", axis, "mean of "+coefficient(degree))
	panel.Rule(0)
	count := 0
	for _, group := range groups {
		count += group.Count
		s := series(group)
		s.Name, s.Colour = group.Name, group.Colour
		panel.Show(s)
	}
	if panel.Title.Text = fmt.Sprintf("degree %d: %d L-function", degree, count); count != 1 {
		panel.Title.Text += "s"
	}
	room := (panel.Y.Max - panel.Y.Min) / 12
	panel.Y.Min, panel.Y.Max = panel.Y.Min-room, panel.Y.Max+room
	return panel
}
