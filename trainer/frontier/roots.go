package frontier

import (
	"context"
	"fmt"
	"math"
	"math/big"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/trainer/dataset"
	"github.com/rootnum/rootnum/trainer/dataset/population"
	"github.com/rootnum/rootnum/trainer/report"
)

// divisors are the shares of the a_p that are tried: all, a half, and so on.
var divisors = [...]int{1, 2, 4, 8}

// A rootRow is the root number's scores on the paper's family near one power of ten.
type rootRow struct {
	digits int
	// primes is the number of p <= floor(ln N)^3.
	primes int
	// scores is by divisor, at the default effort.
	scores [len(divisors)]score
	// hardest is at the highest effort with all those a_p. Only the row of 10^25 has it.
	hardest *score
}

// roots measures resonance-root in Figure 5's six windows and beyond. It returns the
// tables even if the plot cannot be saved.
func (s Survey) roots(ctx context.Context) (text string, err error) {
	var rows []rootRow
	for _, digits := range []int{10, 11, 12, 13, 14, 15, 18, 20, 22, 25, 28} {
		row, err := s.measureRow(ctx, digits)
		if err != nil {
			return "", err
		}
		rows = append(rows, row)
	}
	if s.Plot != "" {
		err = rootPage(rows).Save(s.Plot)
	}
	return rootTables(rows), err
}

// window is Figure 5's at a power of ten N, or beyond those [N, 1.1 N].
func window(digits int) dataset.Window {
	if set, err := dataset.PaperSet(fmt.Sprint("high-", digits)); err == nil {
		return set.Window
	}
	tenth := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(digits-1)), nil)
	return dataset.Window{Min: new(big.Int).Mul(tenth, big.NewInt(10)), Max: new(big.Int).Mul(tenth, big.NewInt(11))}
}

func (s Survey) measureRow(ctx context.Context, digits int) (rootRow, error) {
	row := rootRow{digits: digits, primes: dataset.PaperPrimes(float64(digits) * math.Ln10)}
	// The first so many divisors are cheap enough for a full row of curves.
	cheap, count := len(divisors), s.Curves
	switch {
	case digits > 25:
		cheap, count = 0, s.CostlyCurves
	case digits > 20:
		cheap, count = 1, max(s.Curves/4, s.CostlyCurves)
	case digits > 15:
		cheap = 1
	}
	examples, err := s.paperCurves(ctx, window(digits), count)
	if err != nil {
		return row, err
	}
	var trials []trial
	for _, divisor := range divisors {
		trials = append(trials, trial{model: rootModel, bound: dataset.UpTo(integer.NthPrime(row.primes / divisor))})
	}
	if digits == 25 {
		trials = append(trials, trial{rootModel, feature.MaxEffort, trials[0].bound})
	}
	title := fmt.Sprint("N = 10^", digits)
	scores, err := s.run(ctx, title, examples, trials[:cheap]...)
	if err != nil {
		return row, err
	}
	rest, err := s.run(ctx, title, examples[:min(len(examples), s.CostlyCurves)], trials[cheap:]...)
	if err != nil {
		return row, err
	}
	scores = append(scores, rest...)
	if copy(row.scores[:], scores) < len(scores) {
		row.hardest = &scores[len(divisors)]
	}
	return row, nil
}

func (s Survey) paperCurves(ctx context.Context, w dataset.Window, count int) ([]dataset.Example, error) {
	sampled, err := dataset.Sample(ctx, w, surplus(count), s.Seed)
	if err != nil {
		return nil, err
	}
	examples, err := dataset.ExamplesOf(sampled)
	if err != nil {
		return nil, err
	}
	return dataset.TestPart(ctx, examples, count)
}

// rootTables returns a Markdown table for each share of the a_p.
func rootTables(rows []rootRow) (text string) {
	for i, divisor := range divisors {
		var cells [][]string
		for _, row := range rows {
			n, primes := fmt.Sprint("10^", row.digits), fmt.Sprint(row.primes/divisor)
			cells = append(cells, row.scores[i].cells(n, primes))
			if i == 0 && row.hardest != nil {
				cells = append(cells, row.hardest.cells(fmt.Sprint(n, ", effort ", feature.MaxEffort), primes))
			}
		}
		title := "Root number from a_p for p <= floor(ln N)^3"
		if divisor > 1 {
			title = fmt.Sprintf("Root number from 1/%d of those a_p", divisor)
		}
		text += report.Markdown(title, append([]string{"N", "a_p"}, scoreHeading...), cells)
	}
	return text
}

// byKind measures resonance-root on other kinds of curve, the last three of which it never saw.
func (s Survey) byKind(ctx context.Context) (string, error) {
	var cells [][]string
	for _, kind := range []population.Kind{
		population.General, population.Additive, population.Torsion, population.CM, population.Points,
		population.Mestre, population.Twists, population.Torsion67,
	} {
		curves, err := population.Mix{Kinds: []population.Kind{kind}, MinDigits: 12, MaxDigits: 20, Seed: s.Seed}.Draw(ctx, surplus(s.Curves/4))
		if err != nil {
			return "", err
		}
		examples, err := dataset.TestPart(ctx, population.Examples(curves), s.Curves/4)
		if err != nil {
			return "", err
		}
		scores, err := s.run(ctx, string(kind), examples, trial{model: rootModel, bound: paperBound})
		if err != nil {
			return "", err
		}
		cells = append(cells, scores[0].cells(string(kind)))
	}
	return report.Markdown("Root number by kind, for 10^12 < N <= 10^20 and p <= floor(ln N)^3", append([]string{"Kind"}, scoreHeading...), cells), nil
}

// paperBound ends the primes that the paper reads at the conductor of l.
func paperBound(l *arith.LFunction) uint64 {
	return integer.NthPrime(dataset.PaperPrimes(l.LogConductor()))
}
