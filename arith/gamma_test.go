package arith

import (
	"slices"
	"testing"
)

func TestOddTwistSwapsOnlyUnpairedFactors(t *testing.T) {
	for _, c := range []struct {
		weight         int
		gamma, twisted []int
	}{
		{1, []int{0, 0, 1, 1}, []int{0, 0, 1, 1}},
		{3, []int{-1, 0, 0, 1}, []int{-1, 0, 0, 1}},
		{0, []int{0, 0, 0, 1}, []int{0, 1, 1, 1}},
		{2, []int{0, 0, 1}, []int{-1, 0, 1}}, // a symmetric square
		{4, []int{-2, -1, 0, 0, 1}, []int{-1, -1, 0, 0, 1}},
	} {
		g, err := Description{Gamma: c.gamma, Weight: c.weight}.Split()
		if err != nil || !slices.Equal(g.Gamma(c.weight), c.gamma) || !slices.Equal(g.OddTwist().Gamma(c.weight), c.twisted) {
			t.Errorf("%v of weight %d splits as %+v, %v", c.gamma, c.weight, g, err)
		}
	}
	for _, gamma := range [][]int{{0, 0}, {0}, {-1, 0}, {0, 2}} {
		if g, err := (Description{Gamma: gamma, Weight: 1}).Split(); err == nil {
			t.Errorf("%v of weight 1 splits as %+v", gamma, g)
		}
	}
}
