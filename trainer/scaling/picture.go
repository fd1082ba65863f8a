package scaling

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot"

	"github.com/rootnum/rootnum/engine/figure"
	"github.com/rootnum/rootnum/internal/durable"
	"github.com/rootnum/rootnum/trainer/dataset"
)

// panel is one plot of accuracy against a logarithm to base 10.
type panel struct {
	title, axis string
	results     []Result
	// place gives a result's position on the axis, and the label there.
	place func(Result) (float64, string)
	fit   *ramp
}

func byPrime(r Result) (float64, string) {
	return math.Log10(float64(r.maxPrime())), fmt.Sprint(r.maxPrime())
}

func byConductor(r Result) (float64, string) {
	set, _ := dataset.PaperSet(r.Recipe.Large.Set) // a result's set has been loaded
	power := len(set.Window.Max.String()) - 1
	return float64(power), fmt.Sprint("1e", power)
}

// panelsOf lays out a panel against the primes for each set, and then the cells
// with the most a_p against the conductor.
func panelsOf(results []Result) []panel {
	var panels []panel
	medium := panel{title: "General curves, most primes", axis: "conductor N", place: byConductor}
	high := panel{title: "The paper's family, most primes", axis: "conductor N", place: byConductor}
	windows := panel{title: "The paper's family, primes from N/25", axis: "conductor N", place: byConductor}
	for _, s := range seriesOf(results) {
		most := s.results[len(s.results)-1]
		_, conductor := byConductor(most)
		next := panel{title: s.Name + ": N near " + conductor, axis: "largest prime X", results: s.results, place: byPrime}
		if fit, ok := fitRamp(s.results); ok {
			next.fit = &fit
		}
		if panels = append(panels, next); isMedium(s.Name) {
			medium.results = append(medium.results, most)
		} else {
			high.results = append(high.results, most)
		}
	}
	windows.results = slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return !r.isWindow() })
	return slices.DeleteFunc(append(panels, medium, high, windows), func(p panel) bool { return len(p.results) == 0 })
}

// Save writes Figure 13 to stem.svg and stem.png, and its results to stem.json.
func (e Experiment) Save(stem string, results []Result) error {
	page := picture(results)
	return errors.Join(page.Save(stem+".svg"), page.Save(stem+".png"), durable.Write(stem+".json", func(w io.Writer) error {
		return json.NewEncoder(w).Encode(map[string]any{"format": 1, "effort": e.Effort, "cells": results})
	}))
}

func picture(results []Result) figure.Page {
	page := figure.Page{Title: "Root numbers from a_p: test accuracy, with 95% intervals", Columns: 3}
	for _, p := range panelsOf(results) {
		page.Panels = append(page.Panels, p.draw())
	}
	return page
}

func (p panel) draw() *figure.Panel {
	drawn := figure.NewPanel(p.title, p.axis, "accuracy")
	drawn.Rule(0.5)
	drawn.Show(p.line("resonance", figure.Green, func(r Result) Score { return r.Resonance }))
	drawn.Show(p.line("Mestre-Nagao", figure.Amber, func(r Result) Score { return r.Baseline }))
	drawn.Show(p.line("large CNN", figure.Blue, func(r Result) Score { return r.Network }))
	low, high := drawn.X.Min, drawn.X.Max
	if p.fit != nil {
		fit := figure.Series{Name: "fit of (5.2) to the CNN", Colour: figure.Black, Style: figure.Dashed}
		for _, x := range []float64{low, p.fit.logMin / math.Ln10, p.fit.logMax / math.Ln10, high} {
			x = min(high, max(low, x))
			fit.X, fit.Y = append(fit.X, x), append(fit.Y, p.fit.at(x*math.Ln10))
		}
		drawn.Show(fit)
	}
	var cells, tenths plot.ConstantTicks
	for _, r := range p.results {
		x, label := p.place(r)
		cells = append(cells, plot.Tick{Value: x, Label: label})
	}
	for tenth := 5.0; tenth <= 10; tenth++ {
		tenths = append(tenths, plot.Tick{Value: tenth / 10, Label: fmt.Sprintf("%.1f", tenth/10)})
	}
	margin := 0.05 * max(1, high-low)
	drawn.X.Min, drawn.X.Max, drawn.X.Tick.Marker = low-margin, high+margin, cells
	drawn.Y.Min, drawn.Y.Max, drawn.Y.Tick.Marker = min(0.47, drawn.Y.Min), 1.02, tenths
	return drawn
}

func (p panel) line(name string, colour figure.Colour, scoreOf func(Result) Score) figure.Series {
	line := figure.Series{Name: name, Colour: colour, Style: figure.LinePoints}
	for _, r := range p.results {
		if score := scoreOf(r); score.Rows > 0 {
			x, _ := p.place(r)
			interval := score.Interval()
			line.X, line.Y = append(line.X, x), append(line.Y, score.Accuracy())
			line.Low, line.High = append(line.Low, interval[0]), append(line.High, interval[1])
		}
	}
	return line
}
