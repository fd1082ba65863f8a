package figure

import (
	"fmt"
	"math"
	"slices"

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
	Name   string
	Colour Colour
	murmuration.Average
}

// RootNumberGroup names and colours the average for a root number.
func RootNumberGroup(w int, average murmuration.Average) Group {
	return Group{fmt.Sprintf("w = %+d", w), OfRootNumber(w), average}
}

// HighestGroup is the rank whose group holds all higher ranks too.
const HighestGroup = 6

// RankGroup names and colours the average for a rank.
func RankGroup(rank int, average murmuration.Average) Group {
	if rank == HighestGroup {
		return Group{fmt.Sprint("rank ≥ ", rank), Nth(rank), average}
	}
	return Group{fmt.Sprint("rank ", rank), Nth(rank), average}
}

// Murmuration plots the groups' means. With no primes they are means of bins, drawn
// against p/N with a band of two standard errors. Otherwise there is one for each prime.
func Murmuration(degree int, primes []float64, groups []Group) *Panel {
	panel := NewPanel("", "p / N", "mean of "+coefficient(degree))
	panel.Rule(0)
	count := 0
	for _, group := range groups {
		count += group.Count
		s := Series{Name: group.Name, Colour: group.Colour, Style: Dots, X: primes, Y: Widen(group.Mean)}
		if primes == nil {
			s.Style, s.X, s.Low, s.High = Line, BinCentres(len(s.Y)), slices.Clone(s.Y), slices.Clone(s.Y)
			for i, deviation := range group.Deviation {
				half := 2 * float64(deviation) / math.Sqrt(float64(group.Count))
				s.Low[i], s.High[i] = s.Y[i]-half, s.Y[i]+half
			}
		}
		panel.Show(s)
	}
	if panel.Title.Text = fmt.Sprintf("degree %d: %d L-function", degree, count); count != 1 {
		panel.Title.Text += "s"
	}
	room := (panel.Y.Max - panel.Y.Min) / 12
	panel.Y.Min, panel.Y.Max = panel.Y.Min-room, panel.Y.Max+room
	if panel.X.Min = 0; primes == nil {
		panel.X.Max = 1
	} else {
		panel.X.Label.Text = "p"
	}
	return panel
}
