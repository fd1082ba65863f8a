// Package fit is the one training loop. It knows rows and layers, and nothing of
// curves or stores.
//
// [Network] picks the best of several random starts, descends from it by Adam on a
// schedule of rates, and keeps the best epoch. It saves a checkpoint as it goes.
// [Calibrate] then makes the network's confidence match its accuracy.
package fit
