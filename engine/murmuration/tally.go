package murmuration

import "math"

// Average describes many vectors of one length, entry by entry.
type Average struct {
	Count int       `json:"count"`
	Mean  []float32 `json:"mean"`
	// Deviation is the standard deviation of one vector, not of the mean.
	Deviation []float32 `json:"deviation"`
}

// Tally builds an Average in constant memory. The zero value is empty.
type Tally struct {
	count int
	// Welford's running mean, and sum of squared distances from it.
	mean, spread []float64
}

// Add counts a vector, which must be as long as the first.
func (t *Tally) Add(values []float32) {
	if t.count++; t.count == 1 {
		t.mean, t.spread = make([]float64, len(values)), make([]float64, len(values))
	}
	for i, value := range values {
		step := float64(value) - t.mean[i]
		t.mean[i] += step / float64(t.count)
		t.spread[i] += step * (float64(value) - t.mean[i])
	}
}

// Average returns what has been counted so far.
func (t *Tally) Average() Average {
	a := Average{t.count, make([]float32, len(t.mean)), make([]float32, len(t.mean))}
	for i, mean := range t.mean {
		a.Mean[i], a.Deviation[i] = float32(mean), float32(math.Sqrt(t.spread[i]/float64(max(1, t.count-1))))
	}
	return a
}
