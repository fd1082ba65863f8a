//go:build linux

package main

import (
	"fmt"
	"math"
	"strconv"
	"time"
)

// A row is a line of the table, less the name of its case.
type row struct{ Work, Ours, Against, Theirs, Ratio, Target, Met string }

// A rival is a time to beat. One with no name is a peer that was not given.
type rival struct {
	name string
	time time.Duration
	// target is how many times faster rootnum should be, or 0 for no target.
	target float64
}

func (r rival) by(target float64) rival {
	r.target = target
	return r
}

func (r rival) noting(format string, args ...any) rival {
	if r.name != "" {
		r.name += ", " + fmt.Sprintf(format, args...)
	}
	return r
}

// scaledUp turns the mean time of a sample into that of a whole job.
func (r rival) scaledUp(sample, whole int) rival {
	if sample < whole {
		r = r.noting("scaled from a sample of %s", count(sample))
	}
	r.time *= time.Duration(whole)
	return r
}

// race adds a row for each rival, or one with our time alone if there is none.
func (b *bench) race(work string, ours time.Duration, rivals ...rival) {
	b.raceIn(seconds, work, ours, rivals...)
}

// raceIn is race with times shown in another unit.
func (b *bench) raceIn(show func(time.Duration) string, work string, ours time.Duration, rivals ...rival) {
	before := len(b.rows)
	for _, r := range rivals {
		if r.name == "" {
			continue
		}
		line := row{Work: work, Ours: show(ours), Against: r.name, Theirs: "lost in its start-up"}
		if ratio := float64(r.time) / float64(ours); ratio > 0 {
			line.Theirs, line.Ratio = show(r.time), times(ratio)
			if r.target > 0 {
				line.Target, line.Met = "≥ "+times(r.target), verdict(ratio >= r.target)
			}
		}
		b.rows = append(b.rows, line)
	}
	if len(b.rows) == before {
		b.rows = append(b.rows, row{Work: work, Ours: show(ours)})
	}
}

// limit adds a row for a figure that should not pass a bound.
func limit[T ~int64](b *bench, show func(T) string, work string, ours, bound T) {
	b.rows = append(b.rows, row{Work: work, Ours: show(ours), Target: "≤ " + show(bound), Met: verdict(ours <= bound)})
}

// growth adds a row for a figure that should be at most some multiple of another.
func growth[T ~int | ~int64](b *bench, show func(T) string, work string, ours T, against string, base T, bound float64) {
	ratio := float64(ours) / float64(base)
	b.rows = append(b.rows, row{work, show(ours), against, show(base), times(ratio), "≤ " + times(bound), verdict(ratio <= bound)})
}

func verdict(met bool) string {
	if met {
		return "yes"
	}
	return "**no**"
}

// rounded writes three significant digits, with no exponent.
func rounded(x float64) string {
	x = must(strconv.ParseFloat(fmt.Sprintf("%.3g", x), 64))
	if x >= 1000 {
		return count(int(x))
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

func times(ratio float64) string { return rounded(ratio) + "x" }

func megabytes(bytes int64) string { return rounded(float64(bytes)/1e6) + " MB" }

func seconds(d time.Duration) string {
	switch {
	case d >= time.Second:
		return rounded(d.Seconds()) + " s"
	case d >= time.Millisecond:
		return rounded(1e3*d.Seconds()) + " ms"
	}
	return rounded(1e6*d.Seconds()) + " µs"
}

// count writes a whole number with commas.
func count(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", count(n/1000), n%1000)
}

// power writes a number as a power of 10 or 2 if it is a large one.
func power(n int) string {
	for _, base := range []float64{10, 2} {
		if exponent := math.Round(math.Log(float64(n)) / math.Log(base)); n > 1000 && math.Pow(base, exponent) == float64(n) {
			return fmt.Sprintf("%v^%v", base, exponent)
		}
	}
	return count(n)
}
