// Package predict turns one request into one answer, for both HTTP and the
// command line.
//
// An Engine first resolves a request to an L-function, with whatever is known
// exactly. It then tries the L-series within a work budget, and runs the models.
// The headline root number and rank are the best of these, in that order, and
// say which they are. Models see only their own features, so a prediction may
// disagree with the headline.
//
// A Catalog holds the models in service, and Stream runs any of an Engine's
// jobs over a file, in order and in constant memory.
package predict
