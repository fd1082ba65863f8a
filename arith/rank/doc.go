// Package rank gathers evidence on the rank of a curve or L-function.
//
// The rank starts as the interval from 0 to infinity. Each method may narrow it, cheapest
// first, and records what it assumed:
//
//	the caller's points     a lower bound, proved
//	a short L-series        the order of vanishing, numerically
//	2-descent               an upper bound: proved with a point of order 2, else under GRH
//	a search for points     on the coverings that descent leaves, then from the known points
//	a long L-series         within its budget
//	the explicit formula    an upper bound, under GRH and BSD
//
// The root number then moves each end to its parity. Every budget counts work and not time,
// so an answer is the same on every machine.
//
// For a curve the rank is that of the group of rational points on its Jacobian, and for a
// list of a_p the order of vanishing at the centre.
package rank
