// Package dataset makes the labelled L-functions that models learn from, turns
// them into tables of features, and splits those into parts.
//
// A [Band] is low-conductor data from the embedded tables, and a [Set] is elliptic
// curves sampled from a [Window] of conductors. Either gives a list of [Example],
// which [Tabulate] turns into a [Table] to train on, or an [Export] to write as a
// file. The packages below this one have the other sources of examples.
//
// The split goes by a hash of the L-function itself, so isogenous curves fall on
// one side, and a row keeps its side when other rows are added or removed.
package dataset
