package predict

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/rootnum/rootnum/arith/analytic"
	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/murmuration"
	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/engine/store"
)

// How far the pictures read unasked, so that they take a fraction of a second.
const (
	pictureEllipticPrimes = 1 << 20
	pictureGenus2Primes   = 1 << 16
	// sumPointsPerDoubling spaces the points of a running sum.
	sumPointsPerDoubling = 16
)

// Explanation is an answer with the series that picture it. Those that cannot be
// had are empty, and give a Reason.
type Explanation struct {
	Answer     *Answer        `json:"answer"`
	Bins       BinSeries      `json:"bins"`
	RunningSum SumSeries      `json:"running_sum"`
	Resonance  EvidenceSeries `json:"resonance"`
}

// BinSeries is the paper's bins, with their averages over its data.
type BinSeries struct {
	Values      []float32              `json:"values,omitempty"`
	Murmuration *murmuration.Reference `json:"murmuration,omitempty"`
	Reason      string                 `json:"reason,omitempty"`
}

// SumSeries is the baseline's Mestre-Nagao sum at each of some bounds.
type SumSeries struct {
	Bounds []uint64  `json:"bounds"`
	Values []float64 `json:"values"`
}

// EvidenceSeries is the resonance statistic as its work doubles.
type EvidenceSeries struct {
	Stages []EvidenceStage `json:"stages,omitempty"`
	// Model gave the probabilities. It is empty if none is in range.
	Model   string `json:"model,omitempty"`
	Version string `json:"version,omitempty"`
	Reason  string `json:"reason,omitempty"`
}

// EvidenceStage is the evidence so far for the root number +1.
type EvidenceStage struct {
	Samples     float64  `json:"samples"`
	MaxPrime    uint64   `json:"max_prime"`
	LogOdds     float64  `json:"log_odds"`
	Expected    float64  `json:"expected"`
	Probability *float32 `json:"probability,omitempty"`
}

// Explain is the Job that gives Predict's answer and the series for its pictures.
func (e *Engine) Explain(ctx context.Context, request input.Request) (Plan[*Explanation], error) {
	in, err := e.inquire(ctx, request)
	if err != nil {
		return Plan[*Explanation]{}, err
	}
	plan := in.plan()
	return Plan[*Explanation]{plan.l, plan.maxPrime, func(ctx context.Context) (*Explanation, error) {
		if err := admit(ctx, true); err != nil {
			return nil, err
		}
		answer, err := plan.finish(ctx)
		if err != nil {
			return nil, err
		}
		return in.explain(ctx, answer)
	}}, nil
}

func (in *inquiry) explain(ctx context.Context, answer *Answer) (x *Explanation, err error) {
	defer in.engine.timed("explain")()
	x = &Explanation{Answer: answer}
	if x.RunningSum, err = in.runningSum(ctx); err != nil {
		return nil, err
	}
	if x.Bins.Murmuration, err = murmuration.OfDegree(in.Degree); err != nil {
		return nil, err
	}
	x.Bins.Values, err = in.pictureBins(ctx)
	if x.Bins.Reason, err = excuse(err); err != nil {
		return nil, err
	}
	x.Resonance, err = in.evidence(ctx)
	if x.Resonance.Reason, err = excuse(err); err != nil {
		return nil, err
	}
	return x, nil
}

// excuse turns an error that is the input's doing into the reason for an empty series.
func excuse(err error) (string, error) {
	if err == nil || problem.Interrupts(err) || problem.CodeOf(err) == problem.Internal {
		return "", err
	}
	return problem.Of(err).Detail, nil
}

// pictureBound is the largest prime of a picture: max_prime if there is one.
func (in *inquiry) pictureBound() uint64 {
	bound := uint64(pictureEllipticPrimes)
	if in.L.Genus2() != nil {
		bound = pictureGenus2Primes
	}
	return min(cmp.Or(in.request.MaxPrime, bound), in.engine.primeLimit(in.L))
}

func (in *inquiry) pictureBins(ctx context.Context) ([]float32, error) {
	n := in.L.Conductor()
	if n == nil {
		return nil, problem.New(problem.ConductorUnknown, "bins need the conductor, which is not known")
	}
	if bound := in.pictureBound(); !n.IsUint64() || n.Uint64() > bound {
		return nil, problem.New(problem.LimitExceeded, "bins need a_p up to the conductor, and the pictures read them up to %d", bound)
	}
	return feature.Spec{Kind: feature.Bins, Bins: DefaultBins}.Compute(ctx, in.visible, feature.Given{})
}

func (in *inquiry) runningSum(ctx context.Context) (s SumSeries, err error) {
	last := min(in.pictureBound(), in.visible.MaxPrime())
	for x := 2.0; x < float64(last); x *= math.Exp2(1.0 / sumPointsPerDoubling) {
		s.Bounds = append(s.Bounds, uint64(math.Round(x)))
	}
	s.Bounds = slices.Compact(append(s.Bounds, last))
	s.Values, err = analytic.RunningSum(ctx, in.visible, analytic.S0, s.Bounds)
	return s, err
}

// evidence goes on past the stage at which a model would be sure and stop, to the
// end of the effort or of what there is to learn.
func (in *inquiry) evidence(ctx context.Context) (series EvidenceSeries, err error) {
	m, err := in.best(ctx, store.RootNumber, func(spec feature.Spec) bool { return spec.Kind == feature.Resonance })
	if err != nil {
		return series, err
	}
	spec := feature.Spec{Kind: feature.Resonance}
	if m != nil {
		spec, series.Model, series.Version = m.Card.Feature, m.Card.Name, m.Card.Version
	}
	for features, err := range spec.Stages(ctx, in.visible, feature.Given{Effort: in.request.Effort}) {
		if err != nil {
			return EvidenceSeries{}, err
		}
		found, _ := spec.Evidence(features)
		stage := EvidenceStage{Samples: found.Samples, MaxPrime: found.MaxPrime, LogOdds: found.LogOdds, Expected: found.Expected}
		if m != nil {
			probabilities, err := m.Run(features)
			if err != nil {
				return EvidenceSeries{}, err
			}
			stage.Probability = &probabilities[slices.Index(m.Card.Classes, 1)]
		}
		series.Stages = append(series.Stages, stage)
	}
	return series, nil
}
