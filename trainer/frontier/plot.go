package frontier

import (
	"fmt"

	"gonum.org/v1/plot"

	"github.com/rootnum/rootnum/engine/figure"
	"github.com/rootnum/rootnum/trainer/report"
)

// rootPage draws accuracy, with its 95% interval, and time against the conductor.
func rootPage(rows []rootRow) figure.Page {
	accuracy := figure.NewPanel("Right, with unknown counted as wrong", "log10 N", "accuracy")
	cost := figure.NewPanel("Mean time on one core", "log10 N", "ms")
	for i, divisor := range divisors {
		right := figure.Series{Name: "a_p for p <= (ln N)^3", Colour: figure.Nth(i), Style: figure.LinePoints}
		if divisor > 1 {
			right.Name = fmt.Sprintf("1/%d of them", divisor)
		}
		took := right
		for _, row := range rows {
			result := row.scores[i]
			interval := report.Wilson(result.Rows-result.Abstained-result.wrong(), result.Rows)
			right.X, right.Y = append(right.X, float64(row.digits)), append(right.Y, result.StrictAccuracy)
			right.Low, right.High = append(right.Low, interval[0]), append(right.High, interval[1])
			// A coarse clock can read zero, which a logarithmic axis cannot show.
			took.X, took.Y = right.X, append(took.Y, max(result.took.Seconds()*1000, 0.01))
		}
		accuracy.Show(right)
		cost.Show(took)
	}
	accuracy.Y.Min, accuracy.Y.Max = 0, 1
	cost.Y.Scale, cost.Y.Tick.Marker = plot.LogScale{}, plot.LogTicks{Prec: -1}
	return figure.Page{Title: "The root number from few primes", Panels: []*figure.Panel{accuracy, cost}}
}
