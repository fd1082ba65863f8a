// Package arith describes the L-functions that rootnum works on.
//
// An [LFunction] is a [Description], which is its functional equation but for the sign,
// and a [Source] of its local factors. The methods in the packages below ask those two,
// and never what kind of object lies behind.
//
// [Elliptic] and [Genus2] compute a_p on demand and remember them, [FromList] and
// [FromCoefficients] take a list, and [New] any other source. [LFunction.Twist] and
// [LFunction.Times] build on another L-function, and share its a_p. Nothing is ever padded: a
// question that needs more than is known fails with a [TooFewError] or [ErrPartialFactor].
//
// The a_p of a curve are small integers, and that is the fast path: traces, Euler factors
// and Dirichlet coefficients are integers, with the centre at s = 1, and belong to
// [LFunction.Base].
//
// The packages below this one need no cgo, and any Go program can use them.
package arith
