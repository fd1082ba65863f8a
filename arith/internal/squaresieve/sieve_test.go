package squaresieve

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rootnum/rootnum/internal/simd/simdtest"
)

func TestKernelsMatchTheirTwin(t *testing.T) {
	simdtest.Each(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 1))
		arena := make([]byte, 2000)
		for i := range arena {
			arena[i] = byte(rng.Uint32())
		}
		for trial := range 400 {
			size, kernel := narrowBytes/8, andNarrow
			if trial%2 == 0 {
				size, kernel = wideBytes/8, andWide
			}
			blocks, patterns := rng.IntN(10), make([]uint32, 1+rng.IntN(16))
			phases := make([]uint8, blocks*len(patterns))
			for i := range patterns {
				patterns[i] = rng.Uint32N(2000 - 255 - wideBytes)
			}
			for i := range phases {
				phases[i] = uint8(rng.Uint32())
			}
			marks, words := make([]uint64, blocks), make([]uint64, blocks*size)
			wantMarks, wantWords := slices.Clone(marks), slices.Clone(words)
			hits, want := kernel(marks, words, arena, patterns, phases), andBlocks(size, wantMarks, wantWords, arena, patterns, phases)
			if hits != want || !slices.Equal(marks, wantMarks) || !slices.Equal(words[:hits*size], wantWords[:hits*size]) {
				t.Fatalf("trial %d: %d blocks marked %x, want %x", trial, hits, marks, wantMarks)
			}
		}
	})
}

// Each form is made to be a square at one far site, which every box round it must visit.
func TestNoSquareIsSievedOut(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for trial := range 1500 {
		x, y := rng.Int64N(1<<(1+trial%45))*int64(1-trial/45%2*2), 1+rng.Int64N(1<<rng.IntN(45))
		if new(big.Int).GCD(nil, nil, big.NewInt(x), big.NewInt(y)).BitLen() > 1 {
			continue
		}
		// The form is (yX - xY) times a cubic, plus a square times Y^4. With 0 for the
		// square, the site is on the edge of the range where the form is positive.
		form := [5]*big.Int{new(big.Int), new(big.Int), new(big.Int), new(big.Int), big.NewInt(int64(trial % 3 * (trial % 3)))}
		for i := range 4 {
			c := new(big.Int).Lsh(big.NewInt(rng.Int64N(2001)-1000), uint(trial%7*rng.IntN(200)))
			form[i].Add(form[i], new(big.Int).Mul(c, big.NewInt(y)))
			form[i+1].Sub(form[i+1], new(big.Int).Mul(c, big.NewInt(x)))
		}
		reach := int64(1) << rng.IntN(25)
		box := Box{x - rng.Int64N(reach), x + rng.Int64N(reach), max(1, y-rng.Int64N(3)), y + rng.Int64N(3)}
		visits := 0
		err := New(form).Run(t.Context(), func(a, b int64) {
			if a < box.MinX || a > box.MaxX || b < box.MinY || b > box.MaxY {
				t.Fatalf("(%d, %d) is outside %v", a, b, box)
			}
			if a == x && b == y {
				visits++
			}
		}, box)
		if err != nil || visits != 1 {
			t.Fatalf("%v in %v: (%d, %d) was visited %d times (%v)", form, box, x, y, visits, err)
		}
	}
}
