package trainer

import (
	"context"
	"errors"
	"fmt"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/internal/store"
	"github.com/rootnum/rootnum/trainer/dataset"
	"github.com/rootnum/rootnum/trainer/dataset/labelled"
	"github.com/rootnum/rootnum/trainer/fit"
	"github.com/rootnum/rootnum/trainer/nn"
)

// Family is a kind of model. It knows the network and the data; all else is shared.
type Family interface {
	// Plan checks the family's section of the recipe and lays out the network. It is quick.
	Plan(recipe configs.Recipe) (Plan, error)
	// Data returns the rows. The card is the plan's, for dataset.Label.Class. The
	// rows in the holdout part must not depend on the recipe's seed.
	Data(ctx context.Context, recipe configs.Recipe, card *store.Card, source Source) (Data, error)
}

// Plan is a model before it has seen data.
type Plan struct {
	// Card has Summary and Classes, and any of OpenEnded, SureAt and AbstainBelow.
	// The name, task and feature are then filled in from the recipe.
	Card store.Card
	// Layers ends with an nn.Dense of one unit for each class.
	Layers []nn.Layer
	// Scale is applied for training, and then folded into the first layer.
	Scale fit.Scale
	// Recurrent marks a network whose steps amplify rounding, for the parity check.
	Recurrent bool
	// Finish, if set, adds to the card once the network is as it will be served.
	Finish func(ctx context.Context, network *nn.Network, card *store.Card) error
}

// Source is where a family finds its data.
type Source struct {
	// Examples are the user's own, and Summary describes their file. When they are
	// nil, the family uses its built-in data.
	Examples []dataset.Example
	labelled.Summary
	// Cache is the directory of features and checkpoints, or "" for none.
	Cache string
}

// ReadSource reads a file to train on. With no path, the source is the built-in data.
func ReadSource(ctx context.Context, reader labelled.Reader, path, cacheDir string) (source Source, err error) {
	if source.Cache = cacheDir; path != "" {
		source.Examples, source.Summary, err = reader.Examples(ctx, path)
	}
	return source, err
}

// What a card says of the user's own data.
const (
	OwnSource = "a file of the user's own"
	OwnLabels = "as given in that file; a missing root number comes from the rank, or else from the equation"
)

// Data is what a model is trained and scored on.
type Data struct {
	dataset.Parts
	// Others are further rows to score, under their names in the card's metrics.
	Others map[string]nn.Rows
	// Range is the kind of L-function that the rows cover.
	Range store.Range
	// Source and Labels tell the card's reader where the rows and their labels came from.
	Source, Labels string
}

func familyOf(recipe configs.Recipe) (Family, error) {
	switch recipe.Family {
	case "cnn", "gru", "nagao":
		return smallFamily{}, nil
	case "resonance":
		return resonanceFamily{}, nil
	case "large":
		return largeFamily{}, nil
	}
	return nil, fmt.Errorf("family %q is not cnn, gru, nagao, resonance or large", recipe.Family)
}

// PlanOf checks a recipe and returns its family's plan.
func PlanOf(recipe configs.Recipe) (Family, Plan, error) {
	family, err := familyOf(recipe)
	if err := errors.Join(err, store.CheckName(recipe.Name), recipe.Validate()); err != nil {
		return nil, Plan{}, fmt.Errorf("recipe %s: %w", recipe.Name, err)
	}
	plan, err := family.Plan(recipe)
	if err != nil {
		return nil, Plan{}, fmt.Errorf("recipe %s: %w", recipe.Name, err)
	}
	plan.Card.Name, plan.Card.Task, plan.Card.Feature = recipe.Name, store.Task(recipe.Task), recipe.Feature
	return family, plan, nil
}
