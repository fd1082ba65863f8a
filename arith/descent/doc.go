// Package descent bounds the rank of an elliptic curve over Q by 2-descent, and finds
// independent points on its 2-coverings.
//
// The points of E modulo 2 lie in its 2-Selmer group, the classes of quartic curves
// z^2 = g(x, y) over E that have points in every completion of Q. A [Descent] takes up to
// four steps, each dearer than the last:
//
//  1. [Descent.Isogeny]. A rational point of order 2 splits doubling into two isogenies,
//     whose Selmer groups need only the square classes of Q_p. A point of order 3, on the
//     curve or one 3-isogenous to it, does the same for tripling.
//  2. [Descent.Selmer]. With such a point, solving some conics lifts those groups to the
//     2-Selmer group, and nothing is assumed. Without one, the group comes from relations
//     in the class group of a cubic field, under GRH.
//  3. [Descent.Pairing]. The class of a point pairs to 0 with every class under the
//     Cassels-Tate pairing, so its kernel is a sharper bound.
//  4. [Descent.Search]. A quartic of the kernel is sieved for points, whose logarithmic
//     height is a quarter of that of their images on E.
//
// Curves joined by 2-isogenies have one rank but not one Tate-Shafarevich group, so every
// step looks at all of them. The bound is the best of theirs, and a point is sought on the
// curve where its height is least. Points in independent Selmer classes are independent,
// so what the search returns is a lower bound with no need of heights.
package descent
