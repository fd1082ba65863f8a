// Package elliptic computes with elliptic curves over Q: minimal models, Tate's
// algorithm, the conductor, root numbers, complex multiplication, the traces of
// Frobenius a_p, the real period, and rational points with their group law.
//
// A [Curve] may be any Weierstrass model, minimal or not. Only [Curve.Global]
// factors the discriminant; everything else works for curves of any size.
package elliptic
