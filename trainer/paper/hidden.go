package paper

import (
	"context"
	"fmt"

	"github.com/rootnum/rootnum/engine/figure"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/trainer/nn"
)

// hiddenStep is a GRU part of the way through its input.
type hiddenStep struct {
	state [nn.GRUUnits]float32
	// probabilities are what the model would answer if the input ended here.
	probabilities []float32
}

// hiddenSteps follows a GRU model through a feature vector, one step for each
// feature.
func hiddenSteps(card *store.Card, features []float32) ([]hiddenStep, error) {
	if len(features) != card.Feature.Size() {
		return nil, fmt.Errorf("%s reads %d features, not %d", card.Name, card.Feature.Size(), len(features))
	}
	steps := make([]hiddenStep, len(features))
	for t := range steps {
		gru := &nn.GRU{}
		network, err := nn.New([]nn.Layer{gru, &nn.Dense{Units: len(card.Classes)}}, t+1, 1)
		if err != nil {
			return nil, err
		}
		if len(card.Weights) != len(network.Weights) {
			return nil, fmt.Errorf("%s is not a GRU", card.Name)
		}
		network.Restore(nn.State{Weights: card.Weights})
		prefix := &nn.Matrix{Columns: t + 1, Features: features, Classes: []int{0}}
		logits := network.Forward(prefix, []int{0}, nn.Mode{})
		nn.Softmax(logits, len(logits))
		steps[t] = hiddenStep{gru.StateAfter(0, t+1), logits}
	}
	return steps, nil
}

// hiddenStates has a column for each curve: the GRU's state above, and its answer below.
func (s Source) hiddenStates(ctx context.Context) (page figure.Page, err error) {
	card, err := s.card("gru-d2-root-full")
	if err != nil {
		return page, err
	}
	both, err := examples(ctx)
	if err != nil {
		return page, err
	}
	page = figure.Page{Title: card.Name + " as it reads two curves", Columns: len(both), Panels: make([]*figure.Panel, 2*len(both))}
	for column, e := range both {
		steps, err := hiddenSteps(card, e.bins)
		if err != nil {
			return page, err
		}
		series := func(name string, colour figure.Colour, value func(hiddenStep) float32) figure.Series {
			s := figure.Series{Name: name, Colour: colour}
			for t, step := range steps {
				s.X, s.Y = append(s.X, float64(t+1)), append(s.Y, float64(value(step)))
			}
			return s
		}
		states, answer := figure.NewPanel(e.title, "bins read, t", "hidden state"), figure.NewPanel("", "bins read, t", "probability of w = +1")
		states.Rule(0)
		for unit := range steps[0].state {
			states.Show(series(fmt.Sprint("unit ", unit+1), figure.Nth(unit+2), func(step hiddenStep) float32 { return step.state[unit] }))
		}
		answer.Rule(0.5)
		answer.Show(series("", figure.OfRootNumber(e.rootNumber), func(step hiddenStep) float32 { return step.probabilities[0] }))
		states.Y.Min, states.Y.Max, answer.Y.Min, answer.Y.Max = -1, 1, 0, 1
		page.Panels[column], page.Panels[len(both)+column] = states, answer
	}
	return page, nil
}
