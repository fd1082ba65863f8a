package quartic

import (
	"context"
	"fmt"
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
