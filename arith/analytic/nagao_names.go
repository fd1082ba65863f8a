package analytic

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Sum names a Mestre-Nagao sum over the primes p <= X. Below, c(p^k) is the sum
// of the k-th powers of the Frobenius eigenvalues, and a sum is over good primes
// unless it runs over p^k.
type Sum string

const (
	// S0 is the sum of a_p log p / p, over log X. It tends to 1/2 - rank, slowly.
	S0 Sum = "s0"
	// S1 is S0 less the sum of c(p^k) log p over X log X.
	S1 Sum = "s1"
	// S2 is the sum of c(p^k) log p (1/p^k - 1/X), over log X. It tends to -rank.
	S2 Sum = "s2"
	// S3 is the sum of (2 - a_p) log p / (p + 1 - a_p), as Nagao used it.
	S3 Sum = "s3"
	// S4 is the sum of -a_p log p, over X.
	S4 Sum = "s4"
	// S5 is LogSum plus log(1.5 (p - 1) / p) at each split multiplicative prime.
	S5 Sum = "s5"
	// LogSum is Mestre's sum of log((p + 1 - a_p) / p).
	LogSum Sum = "log"
)

// ErrEllipticOnly means that a sum counts points, which the L-function does not have.
var ErrEllipticOnly = errors.New("defined for elliptic curves only")

// Sums lists every sum.
func Sums() []Sum { return []Sum{S0, S1, S2, S3, S4, S5, LogSum} }

// ParseSum returns the sum of that name, in either case. It also reads "nagao" as
// S3 and "mestre" as LogSum.
func ParseSum(name string) (Sum, error) {
	switch sum := Sum(strings.ToLower(name)); {
	case sum == "nagao":
		return S3, nil
	case sum == "mestre":
		return LogSum, nil
	case slices.Contains(Sums(), sum):
		return sum, nil
	}
	return "", unknownSum(name)
}

func unknownSum(name string) error {
	return fmt.Errorf("no Mestre-Nagao sum is called %q: the sums are %v", name, Sums())
}

// Direction is 1 if the sum grows with the rank, and -1 if it falls.
func (sum Sum) Direction() float64 {
	if sum == S0 || sum.readsPowers() {
		return -1
	}
	return 1
}

func (sum Sum) readsPowers() bool { return sum == S1 || sum == S2 }

// countsPoints reports whether the sum reads p + 1 - a_p as the order of a group.
func (sum Sum) countsPoints() bool { return sum == S3 || sum == S5 || sum == LogSum }

func (sum Sum) check(genus int, maxPrime uint64) error {
	switch {
	case !slices.Contains(Sums(), sum):
		return unknownSum(string(sum))
	case maxPrime < 2:
		return fmt.Errorf("a Mestre-Nagao sum needs a bound of 2 or more, not %d", maxPrime)
	case genus != 1 && sum.countsPoints():
		return fmt.Errorf("the sum %s is %w", sum, ErrEllipticOnly)
	}
	return nil
}
