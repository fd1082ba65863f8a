package cubic

import (
	"testing"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/internal/exact"
	"github.com/rootnum/rootnum/arith/quartic"
	"github.com/rootnum/rootnum/internal/testenv"
)

func mustCover(t testing.TB, g *elliptic.Global, s *Group, class uint64) quartic.Form {
	t.Helper()
	q, err := s.Covering(t.Context(), class)
	if err != nil {
		t.Fatalf("%v, class %b: %v", g.Minimal, class, err)
	}
	return q
}

// A quartic that is soluble everywhere has a model with the curve's own invariants, but for
// a factor 2 (Cremona, Fisher and Stoll), so this tests the local conditions as well.
func TestCoveringsAreMinimal(t *testing.T) {
	for _, f := range families {
		t.Run(f.name, func(t *testing.T) {
			for _, bits := range []int{20, 40, 70} {
				for _, g := range f.curves(t, bits, testenv.Size(200, 10_000)/bits) {
					s, c4, c6 := mustSelmer(t, g), g.Minimal.C4(), g.Minimal.C6()
					for class := range min(uint64(1)<<s.Dimension(), 16) {
						q := mustCover(t, g, s, class)
						is := func(u, v int64) bool {
							return exact.Times(u, q.I()).Cmp(exact.Times(16, c4)) == 0 && exact.Times(v, q.J()).Cmp(exact.Times(128, c6)) == 0
						}
						if !is(16, 64) && !is(256, 4096) {
							t.Fatalf("%v, class %b: %v has the invariants %v and %v", g.Minimal, class, q, q.I(), q.J())
						}
					}
				}
			}
		})
	}
}
