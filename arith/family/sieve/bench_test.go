package sieve

import (
	"fmt"
	"testing"

	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/internal/cputime"
	"github.com/rootnum/rootnum/internal/simd"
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

// BenchmarkAddTables reads one byte for each term, so its rate is also a bandwidth.
func BenchmarkAddTables(b *testing.B) {
	for _, sites := range []int{10 * tile, 100 * tile, 10_000 * tile} {
		b.Run(fmt.Sprint(sites), func(b *testing.B) {
			sums, size := simd.Aligned[uint16](sites), 0
			var cursors [][3]int
			for _, p := range integer.Primes(500, 1024)[:groupTables] {
				cursors, size = append(cursors, [3]int{size, size + int(p), int(p)}), size+int(p)+tile
			}
			tables := make([]uint8, size)
			used, _ := cputime.OnOneCore(func() error {
				for range b.N {
					addTables(sums[:sites/2], sums[sites/2:], tables, cursors, 1)
				}
				return nil
			})
			b.ReportMetric(float64(sites*groupTables*b.N)/used.Seconds(), "terms/cpu-s")
		})
	}
}
