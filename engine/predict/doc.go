// Package predict turns one request into one answer, for both HTTP and the
// command line.
//
// An Engine first resolves a request to an L-function, with what its equation says. It
// then gathers evidence on the rank within work budgets, and runs the models. The headline
// root number and rank are the best of these, in that order, and say which they are.
// Models see only their own features, so a prediction may disagree with the headline.
package predict
