// Package condense replaces the terms of a twisted Dirichlet series by far fewer weighted
// points, so that for any smooth f
//
//	sum chi(n) a_n f(n) = sum weight_j f(at_j), to about eight digits.
//
// The n are cut into blocks, each at most a sixteenth as long as its first n. A kernel of an
// L-series is then close to a polynomial of degree 4 on each, so all that matters of a block
// is its five moments sum chi(n) a_n t^k, where t runs from -1 to 1. Those become weights at
// the five Gauss-Legendre nodes. One pass over the terms thus serves every kernel: each
// derivative at the centre, and each length of the series up to the last block.
//
// The moments are summed in float32, from one table of a_n that all the twists share and one
// period of chi. That is enough because the moment that matters most is a sum of small
// integers, and so exact, while the kernel scales the next by 1/32 or less.
package condense
