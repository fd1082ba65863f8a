package analytic

import (
	"math"
	"os"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/cremona"
	"github.com/rootnum/rootnum/internal/testenv"
)

// A survey checks ranks, and measures the room left by the two heuristics: the
// error estimate and the threshold for zero.
type survey struct {
	classes int
	// worstError is the largest share of its estimate that an error has reached.
	worstError float64
	// leastLeading is the least leading coefficient, times sqrt(N).
	leastLeading     float64
	worstAt, leastAt string
}

func (s *survey) check(t *testing.T, classes []cremona.Class) {
	ls, bounds := make([]*arith.LFunction, len(classes)), make([]uint64, len(classes))
	for i, class := range classes {
		ls[i], bounds[i] = fromClass(class), uint64(4*math.Sqrt(float64(class.Conductor)))
	}
	if err := arith.Prefetch(t.Context(), ls, bounds); err != nil {
		t.Fatal(err)
	}
	for i, class := range classes {
		got, err := Rank(t.Context(), ls[i], class.RootNumber(), DefaultBudget)
		if err != nil || got.Rank != class.Rank {
			t.Fatalf("%s has rank %d: got %+v, %v", class.Label(), class.Rank, got, err)
		}
		finer, _, err := Leading(t.Context(), ls[i], got.Rank, got.Error/30, DefaultBudget)
		if err != nil {
			t.Fatal(err)
		}
		if share := math.Abs(finer-got.Leading) / got.Error; share > s.worstError {
			s.worstError, s.worstAt = share, class.Label()
		}
		if scaled := finer * math.Sqrt(float64(class.Conductor)); s.classes == 0 || scaled < s.leastLeading {
			s.leastLeading, s.leastAt = scaled, class.Label()
		}
		s.classes++
	}
}

func (s *survey) conclude(t *testing.T) {
	t.Logf("%d classes; worst error %.3f of its estimate (%s); least leading coefficient %.3f / sqrt(N) (%s)",
		s.classes, s.worstError, s.worstAt, s.leastLeading, s.leastAt)
	if s.worstError > 1 || s.leastLeading < 100*zeroLevel {
		t.Error("a heuristic has too little room")
	}
}

func TestRankOfASampleOfClasses(t *testing.T) {
	var s survey
	classes := cremona.Classes(cremona.MaxConductor)
	s.check(t, classes[len(classes)-2000:])
	s.conclude(t)
}

func TestRankOfEveryClass(t *testing.T) {
	maxConductor, classes := testenv.Long(t, 4999, 499_999), testenv.Size(17_314, 2_164_260)
	if _, err := os.Stat(cremona.ElldataDir); err != nil {
		testenv.Missing(t, "pari-elldata")
	}
	var s survey
	var chunk []cremona.Class
	for class, err := range cremona.ReadElldata(os.DirFS(cremona.ElldataDir), maxConductor) {
		if err != nil {
			t.Fatal(err)
		}
		if chunk = append(chunk, class); len(chunk) == 2000 {
			s.check(t, chunk)
			chunk = chunk[:0]
		}
	}
	s.check(t, chunk)
	s.conclude(t)
	if s.classes != classes {
		t.Errorf("read %d classes", s.classes)
	}
}
