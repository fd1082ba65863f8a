package cubic

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith/cremona"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/internal/testenv"
)

// mustSelmer also holds the work to a multiple of its estimate.
func mustSelmer(t testing.TB, g *elliptic.Global) *Group {
	t.Helper()
	work := 100 * Cost(g)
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

// The first curve with no point of order 2 whose Sha has even order is 571a.
func TestCremonasRanks(t *testing.T) {
	for _, class := range cremona.Classes(testenv.Size(1500, cremona.MaxConductor)) {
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
				for _, g := range f.curves(t, bits, testenv.Size(400, 40_000)/bits) {
					mustSelmer(t, g)
				}
			}
		})
	}
}

func TestRanksMatchPARI(t *testing.T) {
	var curves []*elliptic.Global
	var script strings.Builder
	for _, f := range families {
		for _, g := range f.curves(t, 32, testenv.Size(8, 200)) {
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
