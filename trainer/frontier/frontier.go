// Package frontier measures how far resonance reaches: the check of a list, and the models.
//
// The models run as they are served, on curves that they were not trained on, and an
// answer of unknown counts as wrong.
package frontier

import (
	"context"
	"fmt"

	"github.com/rootnum/rootnum/engine/predict"
)

// The models that are measured.
const (
	rootModel   = "resonance-root"
	rankModel   = "resonance-rank"
	signedModel = "resonance-rank-signed"
)

// MaxCurves is about as many fresh curves as the narrowest window holds.
const MaxCurves = 4000

// A Survey is one run of the measurements.
type Survey struct {
	Engine *predict.Engine
	// Curves is the size of a row, and CostlyCurves that of one whose curves often
	// take all the effort allowed.
	Curves, CostlyCurves int
	Seed                 uint64
	// Cache is a directory for analytic ranks, or "".
	Cache string
	// Plot is the file in which the roots table is drawn, or "".
	Plot string
}

// Tables names the tables that a survey can measure.
func Tables() []string {
	return []string{"checked", "farthest", "misfits", "roots", "families", "prime-ranks", "large-ranks", "intervals", "low"}
}

// Table measures one of the Tables, and returns it as Markdown.
func (s Survey) Table(ctx context.Context, name string) (string, error) {
	switch name {
	case "checked":
		return s.checked(ctx)
	case "farthest":
		return s.farthest(ctx)
	case "misfits":
		return s.misfits(ctx)
	case "roots":
		return s.roots(ctx)
	case "families":
		return s.byKind(ctx)
	case "prime-ranks":
		return s.primeRanks(ctx)
	case "large-ranks":
		return s.largeRanks(ctx)
	case "intervals":
		return s.intervals(ctx)
	case "low":
		return s.lowConductors(ctx)
	}
	return "", fmt.Errorf("no table is named %q", name)
}

// surplus is how many curves to draw so that count of them are in the test part.
func surplus(count int) int { return 11*count/2 + 200 }
