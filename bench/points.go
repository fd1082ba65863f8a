//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/mordellweil"
	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/arith/quartic"
)

// quartics times the search for the points of z^2 = g(x, y), set-up included.
type quartics struct{ height, forms int }

func (t quartics) run(b *bench) {
	forms := make([]quartic.Form, b.scaled(t.forms))
	for i := range forms {
		forms[i] = b.solubleForm()
	}
	var counts []string
	total := b.call(func() {
		counts = each(forms, func(g quartic.Form) string {
			points := must(quartic.NewSearch(g).Extend(b.ctx, int64(t.height)))
			return strconv.Itoa(len(slices.DeleteFunc(points, func(p quartic.Point) bool { return p.Y.Sign() == 0 })))
		})
	})
	// Each x comes with both signs of z.
	pari := b.runPARI(each(forms, quartic.Form.String), counts, fmt.Sprintf("#Set([p[1] | p <- hyperellratpoints(Pol(x), %d)])", t.height))
	rivals := []rival{pari.by(2)}
	if t.height >= 1e4 { // below that, the start of a process hides the search
		rivals = append(rivals, b.runRatpoints(forms, counts, t.height).by(2))
	}
	b.race(fmt.Sprintf("Points of a quartic to height %s, mean of %s", power(t.height), count(len(forms))), per(total, len(forms)), rivals...)
}

// solubleForm returns a reduced form with coefficients near 10^8 and a point, so that
// like those of a descent, it is soluble everywhere locally.
func (b *bench) solubleForm() quartic.Form {
	for {
		below := func(n int64) int64 { return b.random.Int64N(2*n+1) - n }
		x := below(30)
		c := [4]int64{below(1e8), below(1e8), below(1e8), below(1e8)}
		// (X - xY) times a cubic, plus the square of Y times a linear form, is a square at (x : 1).
		q := [2]int64{below(1e4), below(1e4)}
		g := quartic.FromInt64(c[0], c[1]-x*c[0], c[2]-x*c[1]+q[0]*q[0], c[3]-x*c[2]+2*q[0]*q[1], q[1]*q[1]-x*c[3])
		if g.Discriminant().Sign() != 0 {
			g, _ = g.Reduce()
			return g
		}
	}
}

// runRatpoints returns the mean time of ratpoints, less that of a search to height 1.
func (b *bench) runRatpoints(forms []quartic.Form, counts []string, height int) rival {
	if b.ratpoints == "" {
		return rival{}
	}
	var total time.Duration
	theirs := each(forms, func(g quartic.Form) string {
		search := func(height int) outcome {
			ascending := fmt.Sprint(g[4], g[3], g[2], g[1], g[0])
			// Quietly, each x once, and not the points at infinity.
			return b.program(1, func() *exec.Cmd { return exec.Command(b.ratpoints, ascending, strconv.Itoa(height), "-q", "-y", "-i") })
		}
		whole := search(height)
		total += whole.time - search(1).time
		return strconv.Itoa(strings.Count(string(whole.output), "\n"))
	})
	agree("rootnum against ratpoints", counts, theirs)
	banner := must(execute(exec.Command(b.ratpoints, "1 0 0 1", "1"), 1)).output
	return rival{name: "ratpoints " + submatch(`ratpoints-(\d[\d.]*)`, banner), time: per(total, len(forms))}
}

// recordPoints times the growth of 17 sections to the 28 points of Elkies' curve.
func recordPoints(b *bench) {
	if b.elkies == "" {
		return
	}
	var file struct {
		Family   string
		Sections []string
	}
	check(json.Unmarshal(must(os.ReadFile(b.elkies)), &file))
	fibre := must(must(notation.ParseFamily(file.Family, file.Sections...)).Fibre(big.NewRat(-9529, 5471)))
	model := elliptic.Model(each(strings.Split(strings.Trim(fibre.String(), "[]"), ","), func(a string) *big.Rat { return must(notation.Rational(a)) }))
	const rank, bound = 28, 10 * time.Second
	total := b.call(func() {
		minimal := must(fibre.Elliptic.Minimal(b.ctx, nil, integer.DefaultBudget))
		toMinimal, _ := model.IsomorphismTo(minimal)
		group := mordellweil.New(minimal)
		for _, p := range fibre.Points() {
			must(group.Add(b.ctx, toMinimal.Apply(p)))
		}
		check(group.Search(b.ctx, rank, 10*bound.Nanoseconds()))
		agree("independent points", []int{group.Rank()}, []int{rank})
	})
	limit(b, seconds, "28 independent points from 17 sections, at t = -9529/5471", total, bound)
}
