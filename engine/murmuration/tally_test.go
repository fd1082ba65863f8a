package murmuration

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func TestTallyAgreesWithGonum(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var tally Tally
	var columns [2][]float64
	for range 1000 {
		row := []float32{float32(random.NormFloat64()), float32(1e4 + random.NormFloat64())}
		tally.Add(row)
		for i, value := range row {
			columns[i] = append(columns[i], float64(value))
		}
	}
	got := tally.Average()
	for i, column := range columns {
		mean, deviation := stat.MeanStdDev(column, nil)
		if got.Count != len(column) || math.Abs(float64(got.Mean[i])/mean-1) > 1e-6 || math.Abs(float64(got.Deviation[i])/deviation-1) > 1e-6 {
			t.Errorf("column %d: got %+v, want %v and %v", i, got, mean, deviation)
		}
	}
}
