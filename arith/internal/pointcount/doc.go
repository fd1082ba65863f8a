// Package pointcount finds traces of Frobenius of y^2 = x^3 + ax + b modulo primes.
// [Traces] chooses among four methods, and all are exact.
//
// # Lanes
//
// Baby-step giant-step runs with a different prime in each vector lane. The search
// is written once (plan.go, formulas.go) as a program without branches or divisions,
// which a small machine runs on rows of residues (machine.go). For each lane it
//
//  1. takes a point on the curve or its quadratic twist, which needs no square root;
//  2. finds the parity of the order n of the group, from a Lucas sequence;
//  3. lists x(iP) for odd i < 2m, and x(cP) for c in steps of 4m, so that every
//     number of that parity in the Hasse interval is some c + i or c - i.
//
// Since nP = 0, the pair for n has equal x. If no other pair does, and the y show
// just one sign to be right, that pair gives n. In every other case, including a step
// that met the point at infinity, the lane gives no answer and tries another point.
// Comparing only 32 bits of x can add a false pair but never hide the true one.
//
// # Tables
//
// At a fixed prime the trace depends only on the j-invariant and a twist, and one
// convolution gives it for every j (table.go). Tables are built when enough curves
// have asked to pay for them, and are shared by all callers (cache.go). A family
// of curves reads one table at every fibre (fibres.go).
//
// # Closed formulas
//
// When j is 0 or 1728 the trace comes from writing p as u^2 + 3v^2 or u^2 + v^2. The
// machine takes the powers that this needs (cm.go).
//
// # One prime at a time
//
// Tiny primes, singular curves, and the rare curve whose points all leave the order
// in doubt go to scalar.go. It counts points, or intersects what points on the curve
// and its twist allow until one trace is left, as Mestre's theorem says it will.
//
// # Genus 2
//
// [JacobianTrace] runs baby-step giant-step in the Jacobian, on the same machine but with one
// prime in every lane. A few hundred points are found one at a time (mumford.go), and the
// machine gives the sum and difference of every two of them, as far as a table needs
// (grid.go). The search only suggests a multiple of a point's order. Exact arithmetic on the
// Jacobian and its twist then proves the trace (jacobian.go), so the machine need not mind
// the special cases of the group law.
package pointcount
