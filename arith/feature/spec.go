package feature

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/rank"
)

// Kind names a sort of feature.
type Kind string

// The kinds of feature.
const (
	Bins      Kind = "bins"      // means of a_p over equal parts of (0, N]
	Fibre     Kind = "fibre"     // sums, size and small bad primes, for the last stage of a sieve
	Nagao     Kind = "nagao"     // one Mestre-Nagao sum
	Prefix    Kind = "prefix"    // a_p at the first primes
	Window    Kind = "window"    // a_p at the primes that follow N/25
	Resonance Kind = "resonance" // the functional equation's trace in a short Euler product
	Interval  Kind = "interval"  // a short Euler product, measured against what descent leaves open
)

// Spec says exactly what a model reads. It is stored in the model's card, so
// that training and serving compute the same numbers.
type Spec struct {
	Kind Kind `json:"kind" yaml:"kind"`
	// Bins is the number of bins, and Skip how many of the first are dropped.
	Bins int `json:"bins,omitempty" yaml:"bins,omitempty"`
	Skip int `json:"skip,omitempty" yaml:"skip,omitempty"`
	// Primes is how many a_p a prefix or window holds.
	Primes int `json:"primes,omitempty" yaml:"primes,omitempty"`
	// Bound is where a Mestre-Nagao sum ends.
	Bound uint64 `json:"bound,omitempty" yaml:"bound,omitempty"`
	// Sums adds weighted Mestre-Nagao sums to the resonance statistic.
	Sums bool `json:"sums,omitempty" yaml:"sums,omitempty"`
	// Extend lets those sums use estimates of the a_p just past the last one given.
	Extend bool `json:"extend,omitempty" yaml:"extend,omitempty"`
	// RootNumber makes the known root number an input.
	RootNumber bool `json:"root_number,omitempty" yaml:"root_number,omitempty"`
}

// Given is what a feature may read beside the L-function.
type Given struct {
	// RootNumber is +1 or -1, and is read only by a Spec that asks for it.
	RootNumber int
	// Effort caps the work of a feature that comes in stages. Zero is the default.
	Effort int
	// Gap is what the evidence leaves open, and is read only by the kind Interval.
	Gap *rank.Gap
}

func (g Given) effort() (int, error) {
	if g.Effort < 0 || g.Effort > MaxEffort {
		return 0, fmt.Errorf("the effort is %d, but must be from 1 to %d", g.Effort, MaxEffort)
	}
	return cmp.Or(g.Effort, DefaultEffort), nil
}

// kind is what each Kind implements, in a file of its own.
type kind interface {
	validate(s Spec) error
	size(s Spec) int
	maxPrime(s Spec, l *arith.LFunction) uint64
	stages(ctx context.Context, s Spec, l *arith.LFunction, given Given) iter.Seq2[[]float32, error]
}

func (s Spec) kind() kind {
	switch s.Kind {
	case Bins:
		return binsKind{}
	case Fibre:
		return fibreKind{}
	case Nagao:
		return nagaoKind{}
	case Prefix:
		return prefixKind{}
	case Window:
		return windowKind{}
	case Resonance:
		return resonanceKind{}
	case Interval:
		return intervalKind{}
	}
	return nil
}

// Validate refuses a spec that describes no feature.
func (s Spec) Validate() error {
	if s.kind() == nil {
		return fmt.Errorf("there is no feature of kind %q", s.Kind)
	}
	return s.kind().validate(s)
}

// Size is the length of a feature vector, or 0 for a spec that is not valid.
func (s Spec) Size() int {
	if s.Validate() != nil {
		return 0
	}
	return s.kind().size(s)
}

// MaxPrime is where the prefix of primes that the feature reads ends, for
// arith.Prefetch. It is 0 when the feature reads no prefix or cannot be computed.
func (s Spec) MaxPrime(l *arith.LFunction) uint64 {
	if s.Validate() != nil {
		return 0
	}
	return s.kind().maxPrime(s, l)
}

// Stages yields ever better feature vectors: one for most kinds, and for
// resonance one for each step of work. An error ends the sequence.
func (s Spec) Stages(ctx context.Context, l *arith.LFunction, given Given) iter.Seq2[[]float32, error] {
	if err := s.Validate(); err != nil {
		return once(nil, err)
	}
	return s.kind().stages(ctx, s, l, given)
}

// Compute returns the last stage.
func (s Spec) Compute(ctx context.Context, l *arith.LFunction, given Given) (last []float32, err error) {
	for last, err = range s.Stages(ctx, l, given) {
		if err != nil {
			return nil, err
		}
	}
	return last, nil
}

// once is the sequence of a feature that has one stage.
func once(features []float32, err error) iter.Seq2[[]float32, error] {
	return func(yield func([]float32, error) bool) { yield(features, err) }
}

var (
	// ErrNoConductor reports a feature that needs the conductor, when it is not known.
	ErrNoConductor = errors.New("the feature needs the conductor, which is not known")
	// ErrTooLarge reports a conductor past what a feature can be computed for.
	ErrTooLarge = errors.New("conductor too large")
)
