package sieve

import (
	"testing"

	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/internal/cputime"
)

func BenchmarkSearch(b *testing.B) {
	for name, s := range map[string]Search{
		"short rows": {Region: Height(10_000), MaxPrime: 1024},
		"long rows":  {Region: Region{-1e6, 1e6, 1, 100}, MaxPrime: 1024},
		"one row":    {Region: Region{1, 1 << 20, 1, 1}, MaxPrime: 1 << 16},
	} {
		b.Run(name, func(b *testing.B) {
			s.Family, s.Sum, s.Top = parse(b, "[t,1]"), analytic.LogSum, 10
			used, _ := cputime.OnOneCore(func() error {
				for range b.N {
					mustRun(b, s)
				}
				return nil
			})
			terms := newPlan(&s).fibres * float64(integer.PrimeCount(s.MaxPrime)*b.N)
			b.ReportMetric(terms/used.Seconds(), "terms/cpu-s")
		})
	}
}
