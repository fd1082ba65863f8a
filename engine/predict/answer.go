package predict

import (
	"encoding/json"

	"github.com/rootnum/rootnum/engine/store"
)

// Answer is the reply to a prediction request. openapi.yaml describes each field.
type Answer struct {
	Identity
	Conductor    *store.Integer `json:"conductor"`
	MinimalModel []string       `json:"minimal_model,omitempty"`
	CM           int            `json:"cm,omitempty"`
	Bad          []BadPrime     `json:"bad_primes,omitempty"`
	RootNumber   Verdict        `json:"root_number"`
	Rank         Verdict        `json:"rank"`
	MestreNagao  MestreNagao    `json:"mestre_nagao"`
	Sums         []Sum          `json:"sums,omitempty"`
	Predictions  []Prediction   `json:"predictions"`
}

// Identity opens every reply.
type Identity struct {
	ID        json.RawMessage `json:"id,omitempty"`
	Curve     string          `json:"curve,omitempty"`
	Label     string          `json:"label,omitempty"`
	Degree    int             `json:"degree"`
	Character int64           `json:"character,omitempty"`
}

// BadPrime is the local data at a prime of bad reduction.
type BadPrime struct {
	Prime      *store.Integer `json:"prime"`
	Exponent   int            `json:"conductor_exponent"`
	Kodaira    string         `json:"kodaira,omitempty"`
	RootNumber int            `json:"root_number,omitempty"`
}

// Basis says how far to trust a Verdict.
type Basis string

// The bases, from the most trustworthy down.
const (
	Exact     Basis = "exact"
	Numerical Basis = "numerical"
	Predicted Basis = "predicted"
	Unknown   Basis = "unknown"
)

// Verdict is the best that can be said of a root number or rank.
type Verdict struct {
	Value *int  `json:"value"`
	Basis Basis `json:"basis"`

	Probability float64 `json:"probability,omitempty"`
	Model       string  `json:"model,omitempty"`
	Version     string  `json:"version,omitempty"`
	// AtLeast replaces Value when a rank looks higher than the model can count.
	AtLeast int    `json:"at_least,omitempty"`
	Reason  string `json:"reason,omitempty"`

	LeadingCoefficient float64 `json:"leading_coefficient,omitempty"`
	ErrorEstimate      float64 `json:"error_estimate,omitempty"`
}

func known(value int, basis Basis) Verdict { return Verdict{Value: &value, Basis: basis} }

func unknown(reason string) Verdict { return Verdict{Basis: Unknown, Reason: reason} }

// sign returns a root number's value, or 0 when it is unknown.
func (v Verdict) sign() int {
	if v.Value == nil {
		return 0
	}
	return *v.Value
}

// MestreNagao is the baseline: one sum and the rank read from it.
type MestreNagao struct {
	Sum      float64 `json:"sum"`
	MaxPrime uint64  `json:"max_prime"`
	Rank     int     `json:"rank"`
	// Model is set when fitted thresholds gave Rank, and not the sum's limit.
	Model   string `json:"model,omitempty"`
	Version string `json:"version,omitempty"`
}

// Sum is a further Mestre-Nagao sum, or Bober's bound.
type Sum struct {
	Name     string   `json:"name"`
	MaxPrime uint64   `json:"max_prime"`
	Value    *float64 `json:"value"`
	Reason   string   `json:"reason,omitempty"`

	RankAtMost    *int   `json:"rank_at_most,omitempty"`
	ConditionalOn string `json:"conditional_on,omitempty"`
}

// Prediction is one model's own output.
type Prediction struct {
	Model   string     `json:"model"`
	Version string     `json:"version"`
	Task    store.Task `json:"task"`
	// Value is the likeliest class, or nil when the model abstains.
	Value *int `json:"value"`
	// OrMore says that Value is the model's highest rank, which stands for any above.
	OrMore        bool      `json:"or_more,omitempty"`
	Classes       []int     `json:"classes"`
	Probabilities []float32 `json:"probabilities"`
	InRange       bool      `json:"in_range"`
	// Caveat says why the model is out of range.
	Caveat string `json:"caveat,omitempty"`
	// Stages counts the steps of work that a staged feature took.
	Stages int `json:"stages,omitempty"`
}
