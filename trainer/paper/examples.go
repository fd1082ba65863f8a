package paper

import (
	"context"
	"fmt"
	"math/big"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/cremona"
	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/engine/figure"
)

// example is one of the two curves of Figures 3 and 12.
type example struct {
	title      string
	rootNumber int
	bins       []float32
}

// examples returns the paper's two curves. Its caption swaps their ranks, and
// drops the term -x^2 from the equation of 528b3.
func examples(ctx context.Context) (both []example, err error) {
	for _, label := range []string{"528b3", "524a1"} {
		entry, err := cremona.Lookup(label)
		if err != nil {
			return nil, err
		}
		class := entry.Class
		bins, err := paperBins().Compute(ctx, arith.Elliptic(entry.Curve, big.NewInt(int64(class.Conductor))), feature.Given{})
		if err != nil {
			return nil, err
		}
		both = append(both, example{fmt.Sprintf("%s = %v, rank %d", label, entry.Curve, class.Rank), class.RootNumber(), bins})
	}
	return both, nil
}

func exampleBins(ctx context.Context) (figure.Page, error) {
	both, err := examples(ctx)
	page := figure.Page{Title: "The bins of two elliptic curves"}
	reach := 0.0
	for _, e := range both {
		panel := figure.NewPanel(e.title, "p / N", "mean of a(p)")
		panel.Rule(0)
		panel.Show(figure.Series{Colour: figure.OfRootNumber(e.rootNumber), Style: figure.LinePoints, X: figure.BinCentres(len(e.bins)), Y: figure.Widen(e.bins)})
		page.Panels = append(page.Panels, panel)
		reach = max(reach, -panel.Y.Min, panel.Y.Max)
	}
	for _, panel := range page.Panels {
		panel.X.Min, panel.X.Max, panel.Y.Min, panel.Y.Max = 0, 1, -reach, reach
	}
	return page, err
}
