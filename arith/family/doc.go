// Package family holds a curve over Q(t), and specialises it to curves over Q.
//
// A [Family] is an elliptic or genus 2 curve whose coefficients are rational functions
// of t. An elliptic one may carry sections, which are points over Q(t). Each is checked
// exactly, so its value is a rational point on every fibre. By Silverman's
// specialisation theorem, independent sections of a family that is not constant stay
// independent on all but finitely many fibres.
//
// A value of t has no fibre if it is a pole of a coefficient, or a root of the
// discriminant. Package notation reads families and lists of t from text, and package
// sieve searches a family for fibres of high rank.
package family
