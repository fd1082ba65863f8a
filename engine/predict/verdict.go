package predict

import (
	"cmp"
	"errors"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/elliptic"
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
	// LikelyAtLeast is a model's guess, when the rank looks higher than it can count.
	LikelyAtLeast int `json:"likely_at_least,omitempty"`

	LeadingCoefficient float64 `json:"leading_coefficient,omitempty"`
	ErrorEstimate      float64 `json:"error_estimate,omitempty"`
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
	if errors.Is(err, elliptic.ErrUnfactored) {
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

func rankOf(e rank.Evidence) Rank {
	r := Rank{AtLeast: e.AtLeast.Rank, AtLeastBy: e.AtLeast.Method, AtMostBy: e.AtMost.Method, Assumes: e.Assumes().Names()}
	if most := e.AtMost.Rank; most != rank.Infinite {
		r.AtMost = &most
	}
	if e.Settled() {
		r.Verdict = known(r.AtLeast, e.Interval.Basis())
	} else {
		r.Verdict = unknown(whyOpen(cmp.Or(e.SeriesError, e.Open)))
	}
	if e.Taylor != nil {
		r.LeadingCoefficient, r.ErrorEstimate = e.Taylor.Leading, e.Taylor.Error
	}
	return r
}
