package figure

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"
)

// mostSteps bounds the steps between the labels of an axis.
const mostSteps = 6

// roundTicks steps by 1, 2 or 5 times a power of ten, where gonum's default would
// write 2500.00.
func roundTicks(low, high float64) (ticks []plot.Tick) {
	unit := math.Pow(10, math.Floor(math.Log10((high-low)/mostSteps)))
	step := 10 * unit
	for _, multiple := range []float64{5, 2, 1} {
		if (high-low)/(multiple*unit) <= mostSteps {
			step = multiple * unit
		}
	}
	const slack = 1e-9 // keeps a tick that rounding has put just past an end
	first := math.Ceil(low/step - slack)
	for i := range mostSteps + 1 {
		if value := (first + float64(i)) * step; value <= high+slack*step {
			ticks = append(ticks, plot.Tick{Value: max(low, min(value, high)), Label: strconv.FormatFloat(value, 'g', 10, 64)})
		}
	}
	return ticks
}
