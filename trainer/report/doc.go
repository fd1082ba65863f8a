// Package report sums up a model's answers as accuracy, correlation and
// calibration, and lays out tables of such scores.
package report
