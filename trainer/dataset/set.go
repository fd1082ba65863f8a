package dataset

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/trainer/cache"
)

// Sampler says how the curves of a window are found.
type Sampler string

// The samplers.
const (
	PaperSampler   Sampler = "paper"   // by Sample
	GeneralSampler Sampler = "general" // by SampleGeneral
)

// Set is a dataset of elliptic curves in a window of conductors.
type Set struct {
	// Name is medium-8 to medium-10 in Figure 4 and high-10 to high-15 in Figure 5,
	// after the power of ten at which the window lies.
	Name    string  `json:"name,omitempty"`
	Sampler Sampler `json:"family,omitempty"` // the key in manifests of format 1
	Window  Window  `json:"window"`
	// Curves and Primes are the numbers of curves, and of a_p for each.
	Curves int    `json:"curves"`
	Primes int    `json:"primes"`
	Seed   uint64 `json:"seed"`
}

// PaperSets returns the rows of the paper's Figures 4 and 5, at its counts.
//
// Figure 4's windows hold only a few hundred curves of the paper's family, so they
// take general curves. Its first row is from Stein and Watkins's tables, which go
// to far larger discriminants than SampleGeneral; ours is five times as wide.
func PaperSets() []Set {
	set := func(name string, sampler Sampler, low, high int64, curves, primes int) Set {
		return Set{name, sampler, Window{big.NewInt(low), big.NewInt(high)}, curves, primes, 1}
	}
	return []Set{
		set("medium-8", GeneralSampler, 1e8-5e5, 1e8, 85860, 1229),
		set("medium-9", GeneralSampler, 1e9, 1.001e9, 75200, 1229),
		set("medium-10", GeneralSampler, 1e10, 1.001e10, 93520, 1229),
		set("high-10", PaperSampler, 1e10, 1.047997e10, 24334, 1457),
		set("high-11", PaperSampler, 1e11, 1.009138e11, 31250, 1821),
		set("high-12", PaperSampler, 1e12, 1.001697e12, 39366, 2227),
		set("high-13", PaperSampler, 1e13, 1.000311e13, 48448, 2707),
		set("high-14", PaperSampler, 1e14, 1.000061e14, 65536, 3512),
		set("high-15", PaperSampler, 1e15, 1.000012e15, 78608, 4137),
	}
}

// PaperPrimes returns the number of p <= floor(ln N)^3, whose a_p Figure 5 reads.
func PaperPrimes(logN float64) int {
	return integer.PrimeCount(uint64(max(2, math.Pow(math.Floor(logN), 3))))
}

// PaperSet returns the one of PaperSets that has the name.
func PaperSet(name string) (Set, error) {
	var names []string
	for _, set := range PaperSets() {
		if names = append(names, set.Name); set.Name == name {
			return set, nil
		}
	}
	return Set{}, fmt.Errorf("no set is named %q: there are %s", name, strings.Join(names, ", "))
}

// Sample finds the set's curves.
func (s Set) Sample(ctx context.Context) ([]Sampled, error) {
	switch s.Sampler {
	case PaperSampler:
		return Sample(ctx, s.Window, s.Curves, s.Seed)
	case GeneralSampler:
		return SampleGeneral(ctx, s.Window, s.Curves, s.Seed)
	}
	return nil, fmt.Errorf("the sampler %q is neither %s nor %s", s.Sampler, PaperSampler, GeneralSampler)
}

// Examples returns the set's curves as examples. The cache directory keeps the curves.
func (s Set) Examples(ctx context.Context, cacheDir string) ([]Example, error) {
	curves, err := cache.Get(ctx, cacheDir, "curves-"+s.Name, s, func() ([]Sampled, error) { return s.Sample(ctx) })
	if err != nil {
		return nil, err
	}
	return ExamplesOf(curves)
}

// ExamplesOf labels each curve's L-function with its root number.
func ExamplesOf(curves []Sampled) ([]Example, error) {
	examples := make([]Example, len(curves))
	for i, sampled := range curves {
		curve, err := sampled.Curve()
		if err != nil {
			return nil, err
		}
		examples[i] = Example{arith.Elliptic(curve, sampled.Conductor), Label{RootNumber: sampled.RootNumber, Rank: UnknownRank}}
	}
	return examples, nil
}

// Origin says where the set's curves and their labels come from.
func (s Set) Origin() (source, labels string) {
	kind := "curves y^2 = x^3 + Ax + B with A > 0 and 4A^3 + 27B^2 odd and squarefree"
	if s.Sampler == GeneralSampler {
		kind = "curves without CM of any reduction type, found by small discriminant"
	}
	return fmt.Sprintf("%d isogeny classes with N in %v: %s", s.Curves, s.Window, kind), "exact root numbers, computed by rootnum from the local ones"
}
