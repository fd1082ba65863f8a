package predict

import (
	"encoding/json"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/engine/serving"
	"github.com/rootnum/rootnum/engine/store"
)

// Answer is the reply to a prediction request. openapi.yaml describes each field.
type Answer struct {
	Identity
	Conductor      *store.Integer `json:"conductor"`
	ConductorBasis arith.Basis    `json:"conductor_basis"`
	ConductorPart  *store.Integer `json:"conductor_part,omitempty"`
	// NearbyConductor or NearbyGamma is what a list would fit, when it does not fit its own.
	NearbyConductor *store.Integer `json:"nearby_conductor,omitempty"`
	NearbyGamma     []int          `json:"nearby_gamma,omitempty"`
	MinimalModel    []string       `json:"minimal_model,omitempty"`
	CM              int            `json:"cm,omitempty"`
	Bad             []BadPrime     `json:"bad_primes,omitempty"`
	Invariants
	RootNumber  Verdict              `json:"root_number"`
	Rank        Rank                 `json:"rank"`
	MestreNagao MestreNagao          `json:"mestre_nagao"`
	Sums        []Sum                `json:"sums,omitempty"`
	Predictions []serving.Prediction `json:"predictions"`
}

// Identity opens every reply.
type Identity struct {
	ID        json.RawMessage `json:"id,omitempty"`
	Curve     string          `json:"curve,omitempty"`
	T         string          `json:"t,omitempty"`
	Twist     int64           `json:"twist,omitempty"`
	Label     string          `json:"label,omitempty"`
	Degree    int             `json:"degree"`
	Character int64           `json:"character,omitempty"`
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
