package arith

import (
	"context"
	"iter"

	"github.com/rootnum/rootnum/arith/integer"
)

// An EulerProduct holds what determines the Dirichlet coefficients a_n for n <= Limit.
type EulerProduct struct {
	Limit uint64
	// Primes are all the primes up to Limit, and Traces their a_p.
	Primes []uint64
	Traces []int32
	// Factors are at the first Primes, at least those with p^2 <= Limit.
	Factors []EulerFactor
}

// EulerProduct returns what determines a_n of [LFunction.Base] for n <= limit.
func (l *LFunction) EulerProduct(ctx context.Context, limit uint64) (EulerProduct, error) {
	if err := l.Require(limit); err != nil {
		return EulerProduct{}, err
	}
	factors, err := l.EulerFactors(ctx, integer.Sqrt(limit))
	if err != nil {
		return EulerProduct{}, err
	}
	for _, factor := range factors {
		if factor.Partial {
			return EulerProduct{}, partialAt(factor.Prime)
		}
	}
	primes, traces, err := l.PrimesAndTraces(ctx, limit)
	if err != nil {
		return EulerProduct{}, err
	}
	if open := l.integral.undetermined(primes, traces); open != nil {
		return EulerProduct{}, partialAt(open[0])
	}
	return EulerProduct{limit, primes, traces, factors}, nil
}

// A Run is the terms n = M * Primes[i] of a Dirichlet series, which have
// a_n = Coefficient * Traces[i]. The term M alone has the one "prime" 1.
type Run struct {
	M           uint64
	Coefficient float64
	Primes      []uint64
	Traces      []int32
}

var (
	unitPrime = [1]uint64{1}
	unitTrace = [1]int32{1}
)

// Runs yields each term n <= Limit once, in no useful order, except that it may
// skip those with a_n = 0. Grouping n by its largest prime factor, as Buhler and
// Gross do, takes no memory beyond the a_p, and leaves long plain inner loops.
func (e EulerProduct) Runs() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		_ = e.Limit >= 1 && yield(Run{1, 1, unitPrime[:], unitTrace[:]}) && e.multiples(1, 1, 0, yield)
	}
}

// multiples yields the terms m k, for each k > 1 made of Primes[first:].
func (e *EulerProduct) multiples(m uint64, coefficient float64, first int, yield func(Run) bool) bool {
	room := e.Limit / m
	end := first + countUpTo(e.Primes[first:min(uint64(len(e.Primes)), room/2+1)], room)
	if !yield(Run{m, coefficient, e.Primes[first:end], e.Traces[first:end]}) {
		return false
	}
	for i := first; i < end && e.Primes[i]*e.Primes[i] <= room; i++ {
		p, c := e.Primes[i], &e.Factors[i].C
		// a holds the coefficients at the last four powers of p, newest first.
		a := [4]int64{1}
		for power := p; power <= room; power *= p {
			a = [4]int64{-(c[0]*a[0] + c[1]*a[1] + c[2]*a[2] + c[3]*a[3]), a[0], a[1], a[2]}
			if a[0] == 0 {
				continue
			}
			product := coefficient * float64(a[0])
			if power > p && !yield(Run{m * power, product, unitPrime[:], unitTrace[:]}) {
				return false
			}
			if i+1 < end && power*e.Primes[i+1] <= room && !e.multiples(m*power, product, i+1, yield) {
				return false
			}
		}
	}
	return true
}

// Dirichlet returns a_n at index n, for n <= Limit. Index 0 holds 0.
func (e EulerProduct) Dirichlet() []float64 { return dirichletOf[float64](e) }

func dirichletOf[T float32 | float64](e EulerProduct) []T {
	a := make([]T, e.Limit+1)
	for run := range e.Runs() {
		for i, p := range run.Primes {
			a[run.M*p] = T(run.Coefficient * float64(run.Traces[i]))
		}
	}
	return a
}
