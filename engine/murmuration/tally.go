package murmuration

import (
	"math"
	"slices"
)

// Average describes many vectors of one length, entry by entry.
type Average struct {
	Count int       `json:"count"`
	Mean  []float32 `json:"mean"`
	// Deviation is the standard deviation of one vector, not of the mean.
	Deviation []float32 `json:"deviation"`
	// Counts says how many vectors have each entry. It is nil if all have them all.
	Counts []int `json:"-"`
}

// CountAt returns how many vectors have entry i.
func (a Average) CountAt(i int) int {
	if a.Counts == nil {
		return a.Count
	}
	return a.Counts[i]
}

// StandardError returns that of the mean of entry i.
func (a Average) StandardError(i int) float64 {
	return float64(a.Deviation[i]) / math.Sqrt(float64(a.CountAt(i)))
}

// Tally builds an Average in constant memory. The zero value is empty.
type Tally struct {
	count  int
	counts []int
	// Welford's running mean, and sum of squared distances from it.
	mean, spread []float64
}

// Add counts a vector, which must be as long as the first. An entry that it lacks is NaN.
func (t *Tally) Add(values []float32) {
	if t.count++; t.count == 1 {
		t.counts, t.mean, t.spread = make([]int, len(values)), make([]float64, len(values)), make([]float64, len(values))
	}
	for i, value := range values {
		if math.IsNaN(float64(value)) {
			continue
		}
		t.counts[i]++
		step := float64(value) - t.mean[i]
		t.mean[i] += step / float64(t.counts[i])
		t.spread[i] += step * (float64(value) - t.mean[i])
	}
}

// Average returns what has been counted so far.
func (t *Tally) Average() Average {
	a := Average{Count: t.count, Mean: make([]float32, len(t.mean)), Deviation: make([]float32, len(t.mean))}
	if slices.ContainsFunc(t.counts, func(count int) bool { return count < t.count }) {
		a.Counts = slices.Clone(t.counts)
	}
	for i, mean := range t.mean {
		a.Mean[i], a.Deviation[i] = float32(mean), float32(math.Sqrt(t.spread[i]/float64(max(1, t.counts[i]-1))))
	}
	return a
}
