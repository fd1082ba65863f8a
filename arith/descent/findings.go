package descent

import "github.com/rootnum/rootnum/arith/elliptic"

// Findings are what a descent has shown beside its bound.
type Findings struct {
	// Curves are those in the 2-isogeny class whose Selmer groups are known.
	Curves []Finding
	// Sieved is the work that has gone into sieving coverings.
	Sieved Budget
}

// A Finding is what is known of one curve's 2-Selmer group, modulo the torsion.
type Finding struct {
	// Curve need not be minimal.
	Curve *elliptic.Curve
	// Selmer is the dimension of the group, and Kernel that of the pairing's kernel if Paired.
	Selmer, Kernel int
	Paired         bool
}

// ShaBits returns the power of 2 that must divide the order of the curve's Tate-Shafarevich
// group, if that is finite and the rank is as given. A class that is no point's has order
// 2, and if it is in the kernel of the pairing it is twice a class of order 4.
func (f Finding) ShaBits(rank int) int { return max(0, f.Selmer-rank) + max(0, f.Kernel-rank) }

// Findings returns those so far.
func (d *Descent) Findings() Findings {
	found := Findings{Sieved: d.search.sieved}
	for _, c := range d.curves {
		if g := c.group; g != nil && g.paired {
			found.Curves = append(found.Curves, Finding{c.model, g.RankBound(), len(g.free), true})
		} else if g != nil {
			found.Curves = append(found.Curves, Finding{Curve: c.model, Selmer: g.RankBound()})
		}
	}
	return found
}
