package sieve

import (
	"context"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"sync"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/pointcount"
	"github.com/rootnum/rootnum/arith/ratfunc"
	"github.com/rootnum/rootnum/internal/parallel"
)

// smallBound is as far as it is worth asking what lies behind a cusp. Past it, a fibre
// is seldom far from minimal, and the term at stake is small.
const smallBound = 128

// A table holds the term of one prime at each t, in up to 256 levels.
type table struct {
	p int
	// An entry e stands for floor + e weight quantum, where the quantum is the search's.
	floor  float64
	weight int32
	// entries has t = 0 to p - 1, then infinity, then three spare bytes for a kernel that
	// reads four at a time. It is nil until the table is built.
	entries []uint8
}

// tables makes the tables of a search.
type tables struct {
	c4, c6   []*big.Int
	sum      analytic.Sum
	maxPrime uint64
	// quantum is what one point of a candidate's score is worth, and denseWeight is how
	// many points one unit of the 16-bit sums is worth.
	quantum     float64
	denseWeight int32
	all         []table
}

// newTables chooses the scales, so that no total can overflow whatever the entries are.
func newTables(s *Search, p *plan) *tables {
	ts := &tables{sum: s.Sum, maxPrime: s.MaxPrime, denseWeight: 1}
	ts.c4, ts.c6 = s.Family.Forms()
	var (
		spreads           []float64
		total, denseTotal float64
	)
	for _, prime := range integer.Primes(2, p.tabled) {
		least, most := ts.extremes(prime)
		ts.all, spreads = append(ts.all, table{p: int(prime), floor: least}), append(spreads, most-least)
		if total += most - least; prime <= p.dense {
			denseTotal = total
		}
	}
	// Rounding adds at most half a weight at each prime, for which these leave room. The
	// sum s2 is 0 on every curve when its bound is 2.
	const scoreRange, denseRange = 1 << 30, 58_000
	if total == 0 {
		total, denseTotal = 1, 1
	}
	ts.quantum = total / scoreRange
	ts.denseWeight = int32(math.Ceil(denseTotal / denseRange / ts.quantum))
	for i, spread := range spreads {
		t := &ts.all[i]
		least := func(maxEntry float64) int32 { return max(1, int32(math.Ceil(spread/maxEntry/ts.quantum))) }
		// Neighbouring primes can be added as a group only if their weights are equal.
		if t.weight = least(math.MaxUint8); uint64(t.p) <= p.dense {
			t.weight = ts.denseWeight << bits.Len32(uint32((least(maxDenseEntry)-1)/ts.denseWeight))
		}
	}
	return ts
}

// term grows with the rank, whichever way the sum goes.
func (ts *tables) term(p uint64, trace int, bad bool) float64 {
	return ts.sum.Direction() * ts.sum.Term(p, ts.maxPrime, trace, bad)
}

// extremes returns the least and the greatest term at p.
func (ts *tables) extremes(p uint64) (least, most float64) {
	hasse := int(integer.Sqrt(4 * p))
	terms := []float64{ts.term(p, -1, true), ts.term(p, 0, true), ts.term(p, 1, true)}
	// A term is monotonic in a_p unless it reads a power of p.
	step := 2 * hasse
	if p*p <= ts.maxPrime {
		step = 1
	}
	for trace := -hasse; trace <= hasse; trace += step {
		terms = append(terms, ts.term(p, trace, false))
	}
	return slices.Min(terms), slices.Max(terms)
}

// between returns the tables of the primes above lo and up to hi.
func (ts *tables) between(lo, hi uint64) []table {
	count := func(bound uint64) int {
		n, _ := slices.BinarySearchFunc(ts.all, int(bound)+1, func(t table, p int) int { return t.p - p })
		return n
	}
	return ts.all[count(lo):count(hi)]
}

// build fills in the entries of some tables.
func (ts *tables) build(ctx context.Context, some []table) error {
	return parallel.For(ctx, len(some), func(i int) error { return ts.fill(ctx, &some[i]) })
}

// visit passes the tables between two bounds to use, a band at a time. Those that are not
// resident exist only until it returns.
func (ts *tables) visit(ctx context.Context, lo, hi uint64, use func([]table) error) error {
	const bandTables = 128 // 8 MB at most
	if lo < residentBound {
		if err := use(ts.between(lo, min(hi, residentBound))); err != nil || hi <= residentBound {
			return err
		}
	}
	for band := range slices.Chunk(ts.between(max(lo, residentBound), hi), bandTables) {
		band = slices.Clone(band)
		if err := ts.build(ctx, band); err != nil {
			return err
		}
		if err := use(band); err != nil {
			return err
		}
	}
	return nil
}

var traceBuffers = sync.Pool{New: func() any { return new([pointcount.MaxFibrePrime]int32) }}

func (ts *tables) fill(ctx context.Context, t *table) error {
	p := uint64(t.p)
	entry := func(term float64) uint8 {
		return uint8(math.Round((term - t.floor) / (float64(t.weight) * ts.quantum)))
	}
	t.entries = make([]uint8, t.p+4)
	// A short equation says nothing at 2 and 3.
	doubtful := []int{0, 1, 2, 3}[:min(t.p, 3)+1]
	if t.p >= 5 {
		buffer := traceBuffers.Get().(*[pointcount.MaxFibrePrime]int32)
		defer traceBuffers.Put(buffer)
		traces := buffer[:t.p+1]
		nodes, cusps := pointcount.Fibres(t.p, ts.c4, ts.c6, traces)
		var byTrace [1024]uint8 // modulo its length, which exceeds the Hasse interval's
		for hasse, trace := int(integer.Sqrt(4*p)), 0; trace <= hasse; trace++ {
			byTrace[trace], byTrace[-trace&1023] = entry(ts.term(p, trace, false)), entry(ts.term(p, -trace, false))
		}
		entries := t.entries[:len(traces)]
		for i, trace := range traces {
			entries[i] = byTrace[trace&1023]
		}
		for _, i := range slices.Concat(nodes, cusps) {
			entries[i] = entry(ts.term(p, int(traces[i]), true))
		}
		if doubtful = cusps; p > smallBound {
			return nil
		}
	}
	for _, i := range doubtful {
		term, err := ts.meanTerm(ctx, p, int64(i))
		if err != nil {
			return err
		}
		t.entries[i] = entry(term)
	}
	return nil
}

// meanTerm averages the term at p over some fibres that reduce to t, where p is infinity.
// The smaller the prime, the more its term varies, and the more fibres it takes.
func (ts *tables) meanTerm(ctx context.Context, p uint64, t int64) (float64, error) {
	total, lifts := 0.0, max(1, 64/int64(p))
	for k := range lifts {
		a, b := t+(k+1)*int64(p), int64(1)
		if t == int64(p) {
			a, b = 1, (k+1)*t
		}
		curve := ts.curve(a, b)
		if curve == nil {
			continue // it adds 0, as a cusp does
		}
		term, err := ts.exactTerms(ctx, curve, []uint64{p})
		if err != nil {
			return 0, err
		}
		total += term
	}
	return total / float64(lifts), nil
}

// curve returns a model of the fibre at a/b that is quick to make, or nil if it is singular.
func (ts *tables) curve(a, b int64) *elliptic.Curve {
	x, z, zero := big.NewInt(a), big.NewInt(b), new(big.Int)
	c4, c6 := ratfunc.Form(ts.c4, x, z), ratfunc.Form(ts.c6, x, z)
	curve, _ := elliptic.FromBig([5]*big.Int{zero, zero, zero, c4.Mul(c4, big.NewInt(-27)), c6.Mul(c6, big.NewInt(-54))})
	return curve
}

func (ts *tables) exactTerms(ctx context.Context, curve *elliptic.Curve, primes []uint64) (total float64, err error) {
	traces, err := curve.Traces(ctx, primes)
	l := arith.Elliptic(curve, nil)
	for i, trace := range traces {
		total += ts.term(primes[i], int(trace), -1 <= trace && trace <= 1 && l.IsBad(primes[i]))
	}
	return total, err
}
