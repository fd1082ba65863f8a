// Package pool makes the rows that the resonance models learn from.
//
// A [Pool] is one kind of example: elliptic curves from some mix, genus 2 curves,
// or lists of a_p that are made to teach one thing. [Tabulate] cuts each example off
// at random primes, and gives a row for each stage of the feature, so that a model
// learns the probability given the evidence so far.
package pool
