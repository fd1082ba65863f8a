//go:build linux

package main

import (
	_ "embed"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/notation"
)

//go:embed peers/ranks.gp
var rankFamilies string

// A descended curve has what ellrank says of it.
type descended struct {
	family, curve   string
	atLeast, atMost int
	took            time.Duration
}

// survey draws so many curves of each of some families of peers/ranks.gp, with conductors
// of between lo and hi digits.
func (b *bench) survey(families string, curves int, lo, hi float64) []descended {
	script := fmt.Sprintf("%s\ndefault(parisizemax, \"2G\")\nsetrand(%d); survey(%s, %d, %v, %v)", rankFamilies, b.random.Uint32()+1, families, b.scaled(curves), lo, hi)
	return each(b.askPARI(script), func(line string) (d descended) {
		must(fmt.Sscan(line, &d.family, &d.curve, &d.atLeast, &d.atMost, &d.took))
		d.took *= time.Millisecond
		return d
	})
}

// settle times the whole default predict, and counts the ranks that each side leaves open.
func (b *bench) settle(work string, curves []descended, target float64) (open, theirOpen int) {
	input := b.curveFile(len(curves), func(i int) *elliptic.Curve { return must(notation.Parse(curves[i].curve)).Elliptic })
	done := b.program(1, func() *exec.Cmd { return b.rootnumCommand("predict", "--format", "jsonl", "--file", input) })
	replies := strings.Split(strings.TrimSpace(string(done.output)), "\n")
	agree("number of replies", []int{len(replies)}, []int{len(curves)})
	var theirs time.Duration
	for i, c := range curves {
		rank := decode(replies[i]).Rank
		if rank.AtLeast > c.atMost || rank.AtMost != nil && *rank.AtMost < c.atLeast {
			check(fmt.Errorf("ellrank has %+v, against %s", c, replies[i]))
		}
		if theirs += c.took; c.atLeast < c.atMost {
			theirOpen++
		}
		if rank.AtMost == nil || rank.AtLeast < *rank.AtMost {
			open++
		}
	}
	pari := rival{name: "PARI " + b.askPARI("print(" + pariVersion + ")")[0], time: per(theirs, len(curves))}
	b.race(fmt.Sprintf("Whole default `predict`, %s, mean of %d; %d left open", work, len(curves), open),
		per(done.time, len(curves)), pari.noting("`ellrank`, %d left open", theirOpen).by(target))
	return open, theirOpen
}

// randomRanks races ellrank on random curves whose conductors have so many digits.
type randomRanks struct {
	digits, curves int
	target         float64
}

func (t randomRanks) run(b *bench) {
	if b.gp != "" {
		b.settle(fmt.Sprintf("random curves near N = 10^%d", t.digits), b.survey("[1]", t.curves, float64(t.digits)-0.5, float64(t.digits)+0.5), t.target)
	}
}

// familyRanks races ellrank in each family.
func familyRanks(b *bench) {
	if b.gp == "" {
		return
	}
	var open, theirOpen int
	for i := range strings.Count(rankFamilies, " h -> ") {
		curves := b.survey(fmt.Sprintf("[%d]", i+1), 40, 13, 27)
		ours, theirs := b.settle(curves[0].family+", 10^13 < N < 10^27", curves, 2)
		open, theirOpen = open+ours, theirOpen+theirs
	}
	growth(b, count, "Ranks left open in all those families", open, "`ellrank`", max(theirOpen, 1), 2.0/3)
}
