package predict

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/internal/badinput"
)

// Words that a request may give in place of a model's name.
const (
	allModels = "all"
	noModels  = "none"
)

// patternPrimes bounds what a pattern spends on a model that is out of range.
const patternPrimes = 1 << 17

// Check refuses a name or pattern that matches no model.
func (ms Models) Check(names []string) error {
	for _, name := range names {
		if name != noModels && !slices.ContainsFunc(ms, func(m *Model) bool { return m.matches(name) }) {
			return problem.New(problem.UnknownModel, "no model is named %s; `rootnum models` and GET /v1/models list them", badinput.Excerpt(name))
		}
	}
	return nil
}

func wantsNoModel(names []string) bool { return len(names) == 1 && names[0] == noModels }

func isPattern(name string) bool { return name == allModels || strings.ContainsAny(name, "*?[") }

func (m *Model) matches(name string) bool {
	if !isPattern(name) {
		return name == m.Card.Name
	}
	matched, _ := path.Match(name, m.Card.Name) // a malformed pattern matches nothing
	return matched || name == allModels
}

// asked returns the models that the request names. A pattern passes over those
// that cannot run, where a name is an error.
func (in *inquiry) asked(ctx context.Context) (chosen []*Model, err error) {
	for _, name := range in.request.Models {
		for _, m := range in.models {
			if !m.matches(name) || slices.Contains(chosen, m) {
				continue
			}
			obstacle := in.obstacle(m)
			if !isPattern(name) && obstacle != nil {
				return nil, fmt.Errorf("model %s: %w", name, obstacle)
			} else if obstacle != nil {
				continue
			}
			breach, err := in.scope.Breach(ctx, &m.Card.Range)
			if err != nil {
				return nil, err
			}
			if !isPattern(name) || breach == None || m.Card.Feature.MaxPrime(in.visible) <= patternPrimes {
				chosen = append(chosen, m)
			}
		}
	}
	return chosen, nil
}

// obstacle says why a model cannot be run at all, in range or not.
func (in *inquiry) obstacle(m *Model) error {
	spec := m.Card.Feature
	switch {
	case !slices.Contains(m.Card.Range.Degrees, in.Degree):
		return problem.New(problem.InvalidRequest, "this L-function has degree %d, and %s", in.Degree, in.scope.Describe(WrongDegree, &m.Card.Range))
	case in.visible.Conductor() == nil && spec.Kind != feature.Nagao && spec.Kind != feature.Prefix:
		return feature.ErrNoConductor
	case spec.Kind == feature.Bins:
		return in.engine.checkBins(in.visible)
	}
	return in.visible.Require(spec.MaxPrime(in.visible))
}

// best returns the model to trust for a task among those in range that accept
// admits, or nil.
func (in *inquiry) best(ctx context.Context, task store.Task, accept func(feature.Spec) bool) (best *Model, err error) {
	for _, m := range in.models {
		card := m.Card
		if card.Task != task || m.trust == 0 || best != nil && m.trust <= best.trust || !accept(card.Feature) {
			continue
		}
		breach, err := in.scope.Breach(ctx, &card.Range)
		if err != nil {
			return nil, err
		}
		if breach == None && in.obstacle(m) == nil {
			best = m
		}
	}
	return best, nil
}

// trustOf puts a model in order among those for its task. Accuracies are comparable
// only within a kind of feature, and the test part has no say. A model with too little
// evidence has no trust, and runs only when it is asked for.
func trustOf(card *store.Card) float64 {
	if card.ProvenAccuracy() == 0 {
		return 0
	}
	kind := 1
	switch spec := card.Feature; {
	case spec.RootNumber:
		kind = 4
	case spec.Kind == feature.Resonance:
		kind = 3
	case spec.Kind == feature.Bins:
		kind = 2
	case spec.Kind == feature.Nagao:
		kind = 0
	}
	return float64(2*kind) + card.ProvenAccuracy()
}

func isBins(spec feature.Spec) bool { return spec.Kind == feature.Bins }

func isBaseline(spec feature.Spec) bool { return spec.Kind == feature.Nagao }

// bestNetwork is best among all but the baselines, given what is known of the root number.
func (in *inquiry) bestNetwork(ctx context.Context, task store.Task) (*Model, error) {
	return in.best(ctx, task, func(spec feature.Spec) bool {
		return !isBaseline(spec) && (!spec.RootNumber || in.given.RootNumber != 0)
	})
}
