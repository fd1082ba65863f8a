package predict

import (
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/rootnum/rootnum/arith/rank"
	"github.com/rootnum/rootnum/engine/store"
)

// Invariants are the terms of the Birch and Swinnerton-Dyer formula, as far as they are known.
type Invariants struct {
	// Torsion has the orders of the cyclic factors, ascending.
	Torsion         []int          `json:"torsion,omitzero"`
	Period          float64        `json:"period,omitempty"`
	TamagawaProduct *store.Integer `json:"tamagawa_product,omitempty"`
	Regulator       float64        `json:"regulator,omitempty"`
	AnalyticSha     *store.Integer `json:"analytic_sha,omitempty"`
}

// The digits that are right in a period and a regulator.
const periodDigits, regulatorDigits = 12, 8

func invariantsOf(ctx context.Context, e *rank.Evidence) (i Invariants, err error) {
	if e.Group == nil {
		return i, nil
	}
	i.Torsion = append([]int{}, e.Group.Torsion().Structure...)
	slices.Sort(i.Torsion)
	if e.Minimal != nil {
		i.Period = toDigits(e.Minimal.RealPeriod(), periodDigits)
	}
	if e.Global != nil {
		i.TamagawaProduct = (*store.Integer)(e.Global.TamagawaProduct())
	}
	if e.Group.Rank() > 0 {
		if i.Regulator, err = e.Group.Regulator(ctx); err != nil {
			return i, err
		}
		i.Regulator = toDigits(i.Regulator, regulatorDigits)
	}
	sha, err := e.AnalyticSha(ctx)
	i.AnalyticSha = (*store.Integer)(sha)
	return i, err
}

func toDigits(x float64, digits int) float64 {
	var buffer [32]byte
	x, _ = strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], x, 'e', digits-1, 64)), 64)
	return x
}

// rightDigits rounds a nonzero value so that its last digit is off by one at most, and
// returns it with an error that covers the rounding.
func rightDigits(value, within float64) (rounded, roundedWithin float64) {
	digits := int(math.Floor(math.Log10(math.Abs(value)))-math.Ceil(math.Log10(2*within))) + 1
	rounded = toDigits(value, min(max(digits, 1), 15))
	// Two digits are off by up to 5%.
	return rounded, toDigits(1.05*(within+math.Abs(rounded-value)), 2)
}
