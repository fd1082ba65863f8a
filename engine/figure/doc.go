// Package figure draws rootnum's pictures in one style, with gonum/plot.
//
// A Page is a grid of Panels under one title and one key. A Panel holds Series,
// and embeds its *plot.Plot for whatever else a picture needs.
package figure
