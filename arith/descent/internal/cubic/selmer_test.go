package cubic

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith/cremona"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/exact"
	"github.com/rootnum/rootnum/internal/testenv"
)

// size is [testenv.Size], but a quarter as much under -short.
func size(sample, whole int) int {
	if testing.Short() {
		return sample / 4
	}
	return testenv.Size(sample, whole)
}

// mustSelmer also holds the work to a multiple of its estimate.
func mustSelmer(t testing.TB, g *elliptic.Global) *Group {
	t.Helper()
	work := 20 * Cost(g)
	s, err := Selmer(t.Context(), g, &work)
	if err != nil {
		t.Fatalf("%v: %v", g.Minimal, err)
	}
	return s
}

func global(t testing.TB, e *elliptic.Curve) *elliptic.Global {
	t.Helper()
	g, err := e.Global(t.Context(), nil, integer.DefaultBudget)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func fromInt64(t testing.TB, a ...int64) *elliptic.Global {
	t.Helper()
	e, err := elliptic.FromInt64([5]int64(a))
	if err != nil {
		t.Fatal(err)
	}
	return global(t, e)
}

func mordell(t testing.TB, k *big.Int) *elliptic.Curve {
	t.Helper()
	e, err := elliptic.FromBig([5]*big.Int{zero, zero, zero, zero, k})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// The first curve with no point of order 2 whose Sha has even order is 571a.
func TestCremonasRanks(t *testing.T) {
	for _, class := range cremona.Classes(size(1200, cremona.MaxConductor)) {
		g := global(t, class.Curve())
		if !hasCubicField(g) {
			continue
		}
		got := mustSelmer(t, g).Dimension()
		if got < class.Rank || class.Conductor <= 571 && (got > class.Rank) != (class.Label() == "571a") {
			t.Errorf("%s has rank %d, and Selmer rank %d", class.Label(), class.Rank, got)
		}
	}
}

// Selmer fails if the parity is wrong, as a fault in any one local condition makes it half the time.
func TestParityInEveryFamily(t *testing.T) {
	for _, f := range families {
		t.Run(f.name, func(t *testing.T) {
			for _, bits := range []int{16, 30, 50, 70} {
				for _, g := range f.curves(t, bits, size(400, 40_000)/bits) {
					mustSelmer(t, g)
				}
			}
		})
	}
}

// In a cyclic field, the characters lie at primes just past the bound, where S may too.
func TestTwistsOfTheSmallestCyclicField(t *testing.T) {
	for _, p := range integer.Primes(2, 500) {
		d := int64(p)
		mustSelmer(t, fromInt64(t, 0, d, 0, -2*d*d, -d*d*d))
	}
}

func TestBudgetAndCancellation(t *testing.T) {
	g := families[0].curves(t, 80, 1)[0]
	const plenty = 1 << 40
	left := integer.Budget(plenty)
	if _, err := Selmer(t.Context(), g, &left); err != nil {
		t.Fatal(err)
	}
	spent := plenty - left
	if cost := Cost(g); spent > 4*cost || cost > 4*spent {
		t.Errorf("spent %d, estimated %d", spent, cost)
	}
	for _, given := range []integer.Budget{0, 1, spent / 10, spent / 2} {
		if _, err := Selmer(t.Context(), g, &given); !errors.Is(err, ErrBudget) || given != 0 {
			t.Errorf("got %v, with %d left", err, given)
		}
	}
	again := spent + 1
	s, err := Selmer(t.Context(), g, &again)
	if err != nil || again != 1 {
		t.Fatalf("a second run gave %v, with %d left", err, again)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Selmer(ctx, g, &left); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	if _, err := s.Covering(ctx, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled covering: %v", err)
	}
	if _, err := s.Covering(t.Context(), 1<<s.Dimension()); err == nil {
		t.Error("a class outside the group has a covering")
	}
}

func TestRefusals(t *testing.T) {
	work := integer.DefaultBudget
	if _, err := Selmer(t.Context(), fromInt64(t, 0, 0, 0, -2, 1), &work); !errors.Is(err, ErrTorsion) {
		t.Errorf("with a point of order 2: %v", err)
	}
	huge := global(t, mordell(t, source{rand.New(rand.NewPCG(1, 1))}.prime(200)))
	if _, err := Selmer(t.Context(), huge, &work); !errors.Is(err, ErrBudget) || Cost(huge) != math.MaxInt64 {
		t.Errorf("with a discriminant of 400 bits: %v, at a cost of %d", err, Cost(huge))
	}
	wrong := *fromInt64(t, 0, 0, 1, -1, 0)
	wrong.RootNumber = 1
	if _, err := Selmer(t.Context(), &wrong, &work); err == nil {
		t.Error("the wrong root number went unnoticed")
	}
}

// The field stays small however large the twist, and the prime is never factored again.
func TestHugeTwists(t *testing.T) {
	r := source{rand.New(rand.NewPCG(2, 2))}
	for _, bits := range []int{100, 300, size(600, 1500)} {
		for range 3 {
			p := r.prime(bits)
			g := global(t, mordell(t, exact.Times(-2, p, p, p)))
			s := mustSelmer(t, g)
			checkMinimal(t, g, mustCover(t, g, s, 1<<s.Dimension()-1))
		}
	}
}

func BenchmarkSelmer(b *testing.B) {
	for _, digits := range []int{13, 20, 30, 40} {
		b.Run(fmt.Sprintf("N=1e%d", digits), func(b *testing.B) {
			curves := families[0].curves(b, digits*10/3+3, 20)
			for i := 0; b.Loop(); i++ {
				mustSelmer(b, curves[i%len(curves)])
			}
		})
	}
}

func TestRanksMatchPARI(t *testing.T) {
	var curves []*elliptic.Global
	var script strings.Builder
	for _, f := range families {
		for _, g := range f.curves(t, 32, size(4, 200)) {
			curves = append(curves, g)
			fmt.Fprintf(&script, "r = ellrank(ellinit(%v)); print(r[2] + r[3]);\n", g.Minimal)
		}
	}
	lines := testenv.GP(t, script.String())
	if len(lines) != len(curves) {
		t.Fatalf("%d answers for %d curves", len(lines), len(curves))
	}
	for i, g := range curves {
		if got := mustSelmer(t, g).Dimension(); strconv.Itoa(got) != lines[i] {
			t.Errorf("%v: got %d, want %s", g.Minimal, got, lines[i])
		}
	}
}
