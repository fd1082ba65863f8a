package labelled

import (
	"cmp"
	"context"
	"fmt"

	"github.com/rootnum/rootnum/trainer/dataset"
)

// CurvesIn reads the elliptic curves of a file that lie in a window, and keeps the
// first of each isogeny class. It also returns the file's checksum. A bad row is an
// error, since a dataset should not shrink unnoticed.
func (r Reader) CurvesIn(ctx context.Context, path string, window dataset.Window) (curves []dataset.Sampled, digest string, err error) {
	seen := map[string]bool{}
	summary, err := r.Each(ctx, path, func(rows []Row) error {
		for _, row := range rows {
			l := row.L
			if l.Degree() != 2 || l.Elliptic() == nil || l.Conductor() == nil || !window.Contains(l.Conductor()) {
				continue
			}
			key, err := dataset.Key(ctx, l)
			if err != nil {
				return err
			}
			class := fmt.Sprint(l.Conductor(), key)
			if seen[class] {
				continue
			}
			curve := dataset.Sampled{Conductor: l.Conductor(), RootNumber: row.RootNumber}
			for i, a := range l.Elliptic().AInvariants() {
				if !a.IsInt64() {
					return fmt.Errorf("%s: line %d: a dataset holds a-invariants of up to 63 bits", path, row.Line)
				}
				curve.AInvariants[i] = a.Int64()
			}
			seen[class], curves = true, append(curves, curve)
		}
		return nil
	})
	return curves, summary.Digest, cmp.Or(err, summary.RefuseBadRows())
}
