// Package nntest checks a network against finite differences and ONNX Runtime.
package nntest

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/rootnum/rootnum/onnx/ort"
	"github.com/rootnum/rootnum/trainer/nn"
)

// RandomRows returns normal features, whose classes go round in turn. The same
// arguments give the same rows.
func RandomRows(count, width, classes int) *nn.Matrix {
	random := rand.New(rand.NewPCG(uint64(count), uint64(width)))
	rows := &nn.Matrix{Columns: width, Features: make([]float32, count*width), Classes: make([]int, count)}
	for i := range rows.Features {
		rows.Features[i] = float32(random.NormFloat64())
	}
	for i := range rows.Classes {
		rows.Classes[i] = i % classes
	}
	return rows
}

// Network builds a network that takes all the rows as one batch. Its state is
// moved off the first values, whose zeros and ones would hide a fault.
func Network(t testing.TB, rows nn.Rows, layers ...nn.Layer) *nn.Network {
	t.Helper()
	network, err := nn.New(layers, rows.Width(), rows.Len())
	if err != nil {
		t.Fatal(err)
	}
	network.Init(1)
	random := rand.New(rand.NewPCG(2, 3))
	for _, values := range [][]float32{network.Weights, network.Statistics} {
		for i := range values {
			values[i] += 0.2 * (random.Float32() - 0.5)
		}
	}
	return network
}

// Near fails unless the values agree to the tolerance, absolutely or relatively.
func Near(t testing.TB, what string, got, want []float32, tolerance float64) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(tolerance, tolerance)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// CheckGradient compares the gradient in every weight with finite differences.
func CheckGradient(t testing.TB, network *nn.Network, rows nn.Rows, mode nn.Mode) {
	t.Helper()
	run := func() (float64, []float32) {
		loss, gradient, err := network.Gradient(rows, nn.Indices(rows.Len()), mode)
		if err != nil {
			t.Fatal(err)
		}
		return loss, gradient
	}
	loss, gradient := run()
	for i, got := range slices.Clone(gradient) {
		weight, best := network.Weights[i], math.Inf(1)
		// A step may cross the kink of a ReLU on one side, and a short one drown in rounding.
		for _, step := range []float32{1e-2, 2e-3, 4e-4} {
			network.Weights[i] = weight + step
			above, _ := run()
			network.Weights[i] = weight - step
			below, _ := run()
			for _, rise := range []float64{(above - below) / 2, above - loss, loss - below} {
				best = min(best, math.Abs(rise/float64(step)-float64(got)))
			}
		}
		network.Weights[i] = weight
		if !(best <= 1e-4+0.01*math.Abs(float64(got))) {
			t.Errorf("the gradient in weight %d is %g, which is %g from its finite difference", i, got, best)
		}
	}
}

// CheckONNX compares the exported graph with the network's own forward pass.
func CheckONNX(t testing.TB, network *nn.Network, rows *nn.Matrix) {
	t.Helper()
	session, err := ort.NewSession(network.ONNX("test"), rows.Width(), network.Classes())
	if err != nil {
		t.Fatal(err)
	}
	got, err := session.Run(rows.Features)
	if err != nil {
		t.Fatal(err)
	}
	want, err := network.Probabilities(t.Context(), rows)
	if err != nil {
		t.Fatal(err)
	}
	Near(t, "ONNX Runtime's probabilities", got, want, 1e-5)
}
