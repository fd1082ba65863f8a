//go:build linux

package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// twistedCurve is 11a1.
var twistedCurve = []string{"0", "-1", "1", "-10", "-20"}

// A twistRow is what the peers are held to.
type twistRow struct {
	d, rank int
	leading float64
}

func twistRows(output []byte) []twistRow {
	lines := must(csv.NewReader(bytes.NewReader(output)).ReadAll())
	return each(lines[1:], func(line []string) twistRow {
		cell := func(name string) string { return line[slices.Index(lines[0], name)] }
		return twistRow{must(strconv.Atoi(cell("twist"))), must(strconv.Atoi(cell("rank"))), must(strconv.ParseFloat(cell("leading_coefficient"), 64))}
	})
}

// twistsOf11a1 times the whole range, and PARI on twists spread evenly through it.
func twistsOf11a1(b *bench) {
	const sampled = 10
	bound := b.scaled(100_000)
	ours := b.command(1, "predict", "11a1", fmt.Sprintf("--twist=%d..%d", -bound, bound), "--format", "csv")
	rows := twistRows(ours.output)
	var sample []twistRow
	for i := range sampled {
		sample = append(sample, rows[(2*i+1)*len(rows)/(2*sampled)])
	}
	b.race(fmt.Sprintf("Ranks and central values of the %s twists of 11a1 to %s", count(len(rows)), power(bound)), ours.time,
		b.pariTwists(sample).scaledUp(sampled, len(rows)).by(100), b.lcalcTwists(rows, bound/2).by(10))
}

// pariTwists asks for no more than the seven digits that rootnum gives.
func (b *bench) pariTwists(sample []twistRow) rival {
	inputs := each(sample, func(r twistRow) string { return fmt.Sprintf("[%d, %d, %.12f]", r.d, r.rank, r.leading) })
	return b.runPARI(inputs, slices.Repeat([]string{"1"}, len(sample)), fmt.Sprintf(
		"localbitprec(24); my(r = ellanalyticrank(ellinit(elltwist(ellinit([%s]), x[1])[1..5]))); r[1] == x[2] && abs(r[2] / r[1]! - x[3]) < 1e-5 * (1 + x[3])",
		strings.Join(twistedCurve, ",")))
}

// lcalcTwists returns lcalc's time for the central values alone, with no rank, scaled from a
// run of twists at the mean size of d. The time that it takes to list the a_n is left out.
func (b *bench) lcalcTwists(rows []twistRow, from int) rival {
	if b.lcalc == "" {
		return rival{}
	}
	last := from + b.scaled(600)
	run := func(first int) (time.Duration, []string) {
		args := []string{"-e", "-q", "-v", "-x", ".5", "--start=" + strconv.Itoa(first), "--finish=" + strconv.Itoa(last)}
		for i, a := range twistedCurve {
			args = append(args, fmt.Sprintf("--a%c=%s", "12346"[i], a))
		}
		done := b.program(1, func() *exec.Cmd { return exec.Command(b.lcalc, args...) })
		return done.time, strings.Split(strings.TrimSpace(string(done.output)), "\n")
	}
	whole, lines := run(from)
	startUp, few := run(last - 10)
	for _, line := range lines {
		var theirs twistRow
		must(fmt.Sscan(line, &theirs.d, &theirs.leading))
		ours := rows[slices.IndexFunc(rows, func(r twistRow) bool { return r.d == theirs.d })]
		if ours.rank > 0 {
			ours.leading = 0
		}
		if math.Abs(ours.leading-theirs.leading) > 1e-6 {
			check(fmt.Errorf("lcalc has %s, and rootnum %+v", line, ours))
		}
	}
	version := submatch(`(\d[\d.]*)`, must(execute(exec.Command(b.lcalc, "--version"), 1)).output)
	return rival{name: "lcalc " + version + ", values alone", time: per(whole-startUp, len(lines)-len(few))}.scaledUp(len(lines), len(rows))
}

// twistsTenTimes has the smallest twists in both ranges. Only those are in the range of the
// Mestre-Nagao baseline, whose runtime takes more memory than the shared terms do.
func twistsTenTimes(b *bench) {
	run := func(bound int) outcome {
		return b.commandToNull(1, "predict", "11a1", fmt.Sprintf("--twist=%d..%d", -bound, bound), "--format", "csv")
	}
	bound := b.scaled(100_000)
	few, many := run(bound/10), run(bound)
	growth(b, megabytes, "Peak memory of the twists of 11a1 to "+power(bound), many.peak, "a tenth of the range", few.peak, 1.1)
}
