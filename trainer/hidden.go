package trainer

import (
	"fmt"

	"github.com/rootnum/rootnum/internal/store"
	"github.com/rootnum/rootnum/trainer/nn"
)

// HiddenStep is a GRU part of the way through its input.
type HiddenStep struct {
	State [nn.GRUUnits]float32
	// Probabilities are what the model would answer if the input ended here.
	Probabilities []float32
}

// HiddenStates follows a GRU model through a feature vector, one step for each
// feature, as the paper's Figure 12 does.
func HiddenStates(card *store.Card, features []float32) ([]HiddenStep, error) {
	if len(features) != card.Feature.Size() {
		return nil, fmt.Errorf("%s reads %d features, not %d", card.Name, card.Feature.Size(), len(features))
	}
	steps := make([]HiddenStep, len(features))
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
		steps[t] = HiddenStep{gru.StateAfter(0, t+1), logits}
	}
	return steps, nil
}
