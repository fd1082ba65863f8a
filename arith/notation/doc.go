// Package notation reads a curve over Q as people and their programs write it.
//
// [Parse] takes a-invariants, [A,B], an equation in x and y, a genus 2 pair
// [f,h], a Cremona or LMFDB label, and what PARI, Sage and Magma print. Text is
// first brought to one plain spelling, then evaluated exactly as a list or a
// polynomial, and only then recognised as a curve. [ParseFamily] reads the same
// notations with coefficients in Q(t), and [ParseValues] reads values of t.
//
// The text may come from anyone. Its length, nesting, degrees and digits and the
// work of expanding it are all bounded, and every error wraps one of
// [ErrMalformed], [ErrSingular], [ErrLimit], [ErrUnknownLabel] and [ErrRounded].
package notation
