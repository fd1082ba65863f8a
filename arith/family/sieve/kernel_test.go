package sieve

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/internal/simd/simdtest"
)

func randomTable(random *rand.Rand, p uint64) table {
	t := table{p: int(p), weight: 1, entries: make([]uint8, p+4)}
	for i := range t.entries {
		t.entries[i] = uint8(random.IntN(maxDenseEntry + 1))
	}
	return t
}

// entry finds a/b by search, which shares nothing with the sieve's arithmetic.
func (t *table) entry(a, b int64) int {
	p, k := int64(t.p), int64(0)
	for ; k < p && (b%p == 0 || (k*b-a)%p != 0); k++ {
	}
	return int(t.entries[k])
}

func TestAdditionsAndLookUpsReadTheRightEntries(t *testing.T) {
	simdtest.Each(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		var group []table
		for _, p := range []uint64{2, 3, 5, 7, 31, 61, 67, 191, 193, 197, 383, 1021} {
			group = append(group, randomTable(random, p))
		}
		for _, length := range []int{1, 31, tile - 1, tile, tile + 1, 3*tile + 2} {
			base := []int64{1, 2, 193 * 5, MaxDenominator / 30}[length%4]
			u := unit{lines: []line{{-7, 1, base, length}, {1 - MaxNumerator, 2, base, length}, {7, 30, base, length}, {11, 30, base, length}}}
			b := board{sums: make([]uint16, 4*u.lines[0].sites()), constants: make([]int, 4)}
			b.add(u.lines, b.sums, b.constants, group, 3)
			added := b.reaching(u, 0, 1)
			lookedUp := slices.Clone(added)
			if err := lookUp(t.Context(), lookedUp, group); err != nil || len(added) == 0 {
				t.Fatal(len(added), err)
			}
			for i, c := range added {
				want := int32(0)
				for _, table := range group {
					want += int32(table.entry(c.A, int64(c.B)))
				}
				if c.Score != 3*want || lookedUp[i].Score != 4*want {
					t.Fatalf("%d/%d: added %d and then looked up to %d, want 3 and 4 times %d", c.A, c.B, c.Score, lookedUp[i].Score, want)
				}
			}
			bar := added[len(added)/2].Score
			want := slices.DeleteFunc(added, func(c Candidate) bool { return c.Score < bar })
			if got := b.reaching(u, int(bar), 1); !slices.Equal(got, want) {
				t.Fatalf("%d reach the bar, want %d", len(got), len(want))
			}
		}
	})
}

func TestRatiosAreExactAtTheLimits(t *testing.T) {
	for _, p := range append(integer.Primes(2, 12), 65521) {
		for _, r := range []int64{0, 1, int64(p / 2), int64(p - 1)} {
			for _, a := range []int64{0, 1, -1, int64(p), -int64(p), MaxNumerator, -MaxNumerator, MaxNumerator / int64(p) * int64(p), 65520 * MaxDenominator} {
				if got, want := newRatio(int(r), int(p)).times(a, int(p)), (a%int64(p)+int64(p))*r%int64(p); int64(got) != want {
					t.Errorf("%d times %d modulo %d is %d, want %d", a, r, p, got, want)
				}
			}
		}
	}
}

func TestCutKeepsTheBestInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, spread := range []int32{1, 5, 1000, 1 << 30} {
		all := make([]Candidate, 500)
		for i := range all {
			all[i] = Candidate{int64(i), 1, random.Int32N(spread)}
		}
		want := slices.SortedFunc(slices.Values(all), byScore)[:77]
		slices.SortFunc(want, func(c, d Candidate) int { return int(c.A - d.A) })
		if got := cut(all, 77); !slices.Equal(got, want) {
			t.Errorf("scores below %d: kept %v, want %v", spread, got, want)
		}
	}
}

func TestUnitsCoverEachFractionOnce(t *testing.T) {
	for _, r := range []Region{Height(40), {-100, 90, 1, 1}, {5, 200, 30, 47}, {0, 0, 1, 9}, {-3, 60, 999_999_990, MaxDenominator}} {
		for _, stride := range []int64{1, 6, maxStride} {
			p := plan{region: r, window: 70, maxStride: stride, unitSites: 1000}
			seen, pairs := map[[2]int64]int{}, 0.0
			for u := range p.units() {
				pairs += u.pairs
				for _, l := range u.lines {
					for i := range int64(l.length) {
						if a := l.first + i*l.stride; coprime(a, l.base) {
							seen[[2]int64{a, l.stride * l.base}]++
						}
					}
				}
			}
			for a := r.MinA; a <= r.MaxA; a++ {
				for b := r.MinB; b <= r.MaxB; b++ {
					if key := [2]int64{a, b}; coprime(a, b) && seen[key] == 1 {
						delete(seen, key)
					} else if coprime(a, b) {
						t.Fatalf("%v with strides to %d: %d/%d comes %d times", r, stride, a, b, seen[key])
					}
				}
			}
			if len(seen) > 0 || pairs > r.Pairs() {
				t.Errorf("%v with strides to %d: %v pairs, and strays %v", r, stride, pairs, seen)
			}
		}
	}
}
