package quartic

import (
	"context"
	"fmt"
	"math"
	"math/big"

	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/squaresieve"
)

// MaxHeight bounds the sides of a search.
const MaxHeight = squaresieve.MaxCoordinate

// exactWork is the cost of deciding whether one value is a square, in nanoseconds.
const exactWork = 1500

// A Search lists the points of z^2 = g(x, y) in growing boxes. The form should be
// minimised and reduced first. A Search is not safe for concurrent use.
type Search struct {
	form       Form
	sieve      *squaresieve.Sieve
	maxX, maxY int64 // of the box that is done
	tested     int64
}

// NewSearch returns a search that has covered nothing. g must not be singular.
func NewSearch(g Form) *Search { return &Search{form: g, sieve: squaresieve.New(g)} }

// Extend returns the points with |x| and y at most height that no earlier call
// has returned. Each (x : y) comes once, with x and y coprime, z >= 0, and y > 0
// unless it is (1 : 0). The cost is nearly proportional to the new area, so doubling
// the height until a point appears wastes little.
//
// If the context ends, Extend returns its error and the search is as it was.
func (s *Search) Extend(ctx context.Context, height int64) ([]Point, error) {
	return s.ExtendBox(ctx, height, height)
}

// ExtendBox is [Search.Extend] for |x| <= maxX and y <= maxY. The box never shrinks.
func (s *Search) ExtendBox(ctx context.Context, maxX, maxY int64) ([]Point, error) {
	if maxX > MaxHeight || maxY > MaxHeight {
		return nil, fmt.Errorf("quartic: a search goes no further than height %d", int64(MaxHeight))
	}
	maxX, maxY = max(maxX, s.maxX), max(maxY, s.maxY)
	if maxX == 0 {
		return nil, nil
	}
	var points []Point
	test := func(x, y int64) {
		s.tested++
		bigX, bigY := big.NewInt(x), big.NewInt(y)
		if z, ok := integer.SquareRoot(s.form.Eval(bigX, bigY)); ok {
			points = append(points, Point{bigX, bigY, z})
		}
	}
	if s.maxX == 0 {
		test(1, 0)
	}
	err := s.sieve.Run(ctx, test,
		squaresieve.Box{MinX: -maxX, MaxX: -s.maxX - 1, MinY: 1, MaxY: s.maxY},
		squaresieve.Box{MinX: s.maxX + 1, MaxX: maxX, MinY: 1, MaxY: s.maxY},
		squaresieve.Box{MinX: -maxX, MaxX: maxX, MinY: s.maxY + 1, MaxY: maxY})
	if err != nil {
		return nil, err
	}
	s.maxX, s.maxY = maxX, maxY
	return points, nil
}

// Work returns what the search has cost so far, in units of about a nanosecond with
// AVX2. It is the same on every machine.
func (s *Search) Work() int64 { return s.sieve.Work() + s.tested*exactWork }

// Box returns the sides, for [Search.ExtendBox], of the box with the area of the
// given height on which the form is smallest. A reduced form can be lopsided, with
// a far less than e, and its points then have x far greater than y.
func (g Form) Box(height int64) (maxX, maxY int64) {
	// The terms a x^4 and b x^3 y grow with x/y, and the last two fall. Find where the
	// greater of one pair meets the greater of the other.
	logSkew := math.Inf(1)
	for i, rising := range g[:2] {
		meets := math.Inf(-1)
		for j := 3; j <= 4; j++ {
			if g[j].Sign() != 0 {
				meets = max(meets, float64(g[j].BitLen()-rising.BitLen())/float64(j-i))
			}
		}
		if rising.Sign() != 0 {
			logSkew = min(logSkew, meets)
		}
	}
	h := float64(max(height, 1))
	y := min(max(math.Round(h/math.Exp2(logSkew/2)), 1), h*h, MaxHeight)
	return int64(min(h*h/y, MaxHeight)), int64(y)
}
