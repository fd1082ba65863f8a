package predict

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/genus2"
	"github.com/rootnum/rootnum/arith/rank"
	"github.com/rootnum/rootnum/arith/reduction"
)

// Verdict is the best that can be said of a root number or rank.
type Verdict struct {
	Value *int        `json:"value"`
	Basis arith.Basis `json:"basis"`

	Probability float64 `json:"probability,omitempty"`
	Model       string  `json:"model,omitempty"`
	Version     string  `json:"version,omitempty"`
	Reason      string  `json:"reason,omitempty"`
}

// Rank is a Verdict with the interval that the evidence leaves.
type Rank struct {
	Verdict
	AtLeast   int         `json:"at_least"`
	AtLeastBy rank.Method `json:"at_least_by,omitempty"`
	AtMost    *int        `json:"at_most,omitempty"`
	AtMostBy  rank.Method `json:"at_most_by,omitempty"`
	Assumes   []string    `json:"assumes"`
	// Points are independent, and lie on the minimal model if the answer has one.
	Points [][2]string `json:"points,omitempty"`
	// ToSettle says what would close an interval that is open.
	ToSettle string `json:"to_settle,omitempty"`
	// LikelyAtLeast is a model's guess, when the rank looks higher than it can count.
	LikelyAtLeast int `json:"likely_at_least,omitempty"`

	LeadingCoefficient float64 `json:"leading_coefficient,omitempty"`
	ErrorEstimate      float64 `json:"error_estimate,omitempty"`
	// LeadingByBSD says that the last digits, and so the error, are those of the BSD formula.
	LeadingByBSD bool `json:"leading_by_bsd,omitempty"`
}

func known(value int, basis arith.Basis) Verdict { return Verdict{Value: &value, Basis: basis} }

func unknown(reason string) Verdict { return Verdict{Basis: arith.Unknown, Reason: reason} }

// sign returns a root number's value, or 0 when it is unknown.
func (v Verdict) sign() int {
	if v.Value == nil {
		return 0
	}
	return *v.Value
}

// whyOpen words the reason for a missing value, with the remedy if a request has one.
func whyOpen(err error) string {
	if errors.Is(err, elliptic.ErrUnfactored) || errors.Is(err, genus2.ErrUnfactored) {
		return err.Error() + `; give its prime factors as "bad_primes"`
	}
	return err.Error()
}

func rootNumberOf(r reduction.Result) Verdict {
	if r.RootNumber == 0 {
		return unknown(whyOpen(r.Open))
	}
	return known(r.RootNumber, r.Basis)
}

func rankOf(e *rank.Evidence) Rank {
	r := Rank{AtLeast: e.AtLeast.Rank, AtLeastBy: e.AtLeast.Method, AtMostBy: e.AtMost.Method, Assumes: e.Assumes().Names()}
	if most := e.AtMost.Rank; most != rank.Infinite {
		r.AtMost = &most
	}
	if e.Settled() {
		r.Verdict = known(r.AtLeast, e.Interval.Basis())
	} else {
		r.Verdict, r.ToSettle = unknown(whyOpen(cmp.Or(e.SeriesError, e.Open))), toSettle(e)
	}
	if e.Taylor != nil {
		r.LeadingCoefficient, r.ErrorEstimate = rightDigits(e.Taylor.Leading, e.Taylor.Error)
		r.LeadingByBSD = e.Snapped
	}
	return r
}

func toSettle(e *rank.Evidence) string {
	if e.Group == nil {
		if few, ok := errors.AsType[*arith.TooFewError](e.SeriesError); ok {
			return fmt.Sprintf("the a_p up to %d, for the L-series", few.MaxPrime)
		} else if errors.Is(e.SeriesError, analytic.ErrOverBudget) {
			return "a longer L-series, which a higher effort buys"
		}
		return ""
	}
	upper := "a higher effort, for the explicit formula"
	switch {
	case e.Global == nil:
		upper = `the factors of the discriminant as "bad_primes", for a descent`
	case e.DescentError != nil:
		upper = "a higher effort, for a descent"
	case e.Descent != nil:
		upper = "if Sha has elements of order 4, a higher effort, for the L-series or the explicit formula"
	}
	if e.AtMost.Rank == rank.Infinite {
		return upper
	}
	missing := e.AtMost.Rank - e.Group.Rank()
	if e.RootNumber != 0 {
		missing-- // parity gives the last
	}
	return fmt.Sprintf(`more independent points (%d would do), given as "points" or found with "certify"; or %s`, missing, upper)
}
