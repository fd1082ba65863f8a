//go:build linux

package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/family/sieve"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/notation"
)

const sievedFamily = "y^2 = x^3 + t*x + 1"

// search times the whole of a search in this process, with its tables and exact sums.
func (b *bench) search(region sieve.Region, maxPrime uint64) time.Duration {
	s := sieve.Search{Family: must(notation.ParseFamily(sievedFamily)), Region: region, Sum: analytic.LogSum, MaxPrime: maxPrime, Top: 10}
	var best []sieve.Result
	took := b.call(func() { best = must(s.Run(b.ctx)) })
	b.nearPARI("the best fibre's sum", []float64{best[0].Sum}, fmt.Sprintf(`E = ellminimalmodel(ellinit([%s, 1]));
		s = 0; forprime(p = 2, %d, if(E.disc %% p, s += log((p + 1 - ellap(E, p)) / p))); print(s)`, best[0].T, maxPrime))
	return took
}

// sieveRows races the plain loop in C over one box. Both rates count every pair of a
// numerator and a denominator, though only the loop adds those that share a small factor.
func sieveRows(half, rows int) func(*bench) {
	return func(b *bench) {
		const maxPrime = 1024
		region := sieve.Region{MinA: -int64(half), MaxA: int64(half), MinB: 1, MaxB: int64(b.scaled(rows))}
		terms := region.Pairs() * float64(integer.PrimeCount(maxPrime))
		rate := func(d time.Duration) string { return rounded(terms/d.Seconds()/1e9) + " x 10^9/s" }
		b.raceIn(rate, fmt.Sprintf("Sieve terms, p < 1024, %s rows of %s", count(int(region.MaxB)), count(2*half)),
			b.search(region, maxPrime), b.plainSieve(2*half+1, int(region.MaxB)).by(2))
	}
}

// plainSieve compiles and runs peers/sieve.c, if there is a compiler.
func (b *bench) plainSieve(width, rows int) (r rival) {
	compiler, err := exec.LookPath("gcc")
	if err != nil {
		return rival{}
	}
	program := filepath.Join(b.dir, "sieve")
	must(execute(exec.Command(compiler, "-O3", "-march=native", "-o", program, "bench/peers/sieve.c"), 1))
	r.time = b.best(func() time.Duration {
		output := must(execute(exec.Command(program, strconv.Itoa(width), strconv.Itoa(rows)), 1)).output
		figures := each(strings.Fields(string(output)), func(text string) float64 { return must(strconv.ParseFloat(text, 64)) })
		r.name = fmt.Sprintf("a C loop, gcc -O3; L1 reads %s GB/s and L2 %s", rounded(figures[1]/1e9), rounded(figures[2]/1e9))
		return time.Duration(figures[0] * float64(time.Second))
	})
	return r
}

func sieveOneRow(b *bench) {
	values := b.scaled(1 << 20)
	b.race(fmt.Sprintf("Sieve of %s values of t, every p < 2^16, with the building of its tables", power(values)),
		b.search(sieve.Region{MinA: 1, MaxA: int64(values), MinB: 1, MaxB: 1}, 1<<16))
}

func sieveTenTimes(b *bench) {
	run := func(height int) outcome {
		return b.commandToNull(1, "score", "--family", sievedFamily, "--height", strconv.Itoa(b.scaled(height)))
	}
	few, many := run(5_000), run(15_812)
	growth(b, seconds, "`rootnum score --family` to height "+count(b.scaled(15_812)), many.time, "a tenth of the fibres", few.time, 11)
	growth(b, megabytes, "Its peak memory", many.peak, "a tenth of the fibres", few.peak, 1.1)
}
