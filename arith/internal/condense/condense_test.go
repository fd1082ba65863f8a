package condense

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rootnum/rootnum/arith/dirichlet"
	"github.com/rootnum/rootnum/internal/simd/simdtest"
)

func TestPointsSumAsTheTermsDoAtEveryWidth(t *testing.T) {
	random := rand.New(rand.NewPCG(16, 1))
	a := make([]float32, End(150_000))
	for n := range a {
		a[n] = float32(math.Round(random.NormFloat64() * math.Sqrt(float64(n))))
	}
	f := func(n float64) float64 { return math.Exp(-n/8000) / n }
	for _, d := range []int64{-3, 4093 * 8, -200003} {
		chi, err := dirichlet.NewQuadratic(d)
		if err != nil {
			t.Fatal(err)
		}
		want := 0.0
		for n := 1; n < len(a); n++ {
			want += float64(chi.At(uint64(n))) * float64(a[n]) * f(float64(n))
		}
		var first []Point
		simdtest.Each(t, func(t *testing.T) {
			// Where the series pauses must not matter.
			var s Series
			for _, end := range []uint64{End(random.Uint64N(150_000)), uint64(len(a))} {
				if err := s.Extend(t.Context(), chi, a[:end]); err != nil {
					t.Fatal(err)
				}
			}
			got := 0.0
			for _, point := range s.Points {
				got += point.Weight * f(point.At)
			}
			if first == nil {
				first = s.Points
			}
			if math.Abs(got-want) > 2e-8 || len(s.Points) > 1100 || !slices.Equal(s.Points, first) {
				t.Errorf("d = %d: %d points give %v, and the terms %v", d, len(s.Points), got, want)
			}
		})
	}
}

func TestBlocksTileTheIntegers(t *testing.T) {
	for start := uint64(Head); start < 1<<18; start = End(start) {
		if end := End(start); end-start != blockLength(start) || End(end-1) != end || (end-start)%lanes != 0 {
			t.Fatalf("the block at %d ends at %d", start, end)
		}
	}
}
