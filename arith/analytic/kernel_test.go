package analytic

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

func TestThetaKernelOfGenusOneIsTheExponential(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100000 {
		x := math.Exp2(minOctave + (8-minOctave)*random.Float64())
		if got, want := thetaKernel(1).at(x), math.Exp(-x); math.Abs(got-want) > roundingLevel/20 {
			t.Fatalf("at %v: got %v, want %v", x, got, want)
		}
	}
}

func TestKernelsAgreeWithPARI(t *testing.T) {
	const points = "[2^-30, 1/1000, 3/10, 1, 4, 17, 40]"
	for _, test := range []struct {
		genus, order int
		formula      string
	}{
		{1, 0, "exp(-x)/x"},
		{1, 1, "eint1(x)/x"},
		{1, 4, "intnum(u=0, log(150/x), exp(-x*exp(u)+u)*u^4/4!, 2)"},
		{2, -1, "2*besselk(0,2*sqrt(x))"},
		{2, 0, "2*besselk(1,2*sqrt(x))/sqrt(x)"},
		{2, 1, "2*besselk(0,2*sqrt(x))/x"},
		{2, 2, "intnum(u=0, log(2000/x), 2*besselk(0,2*sqrt(x*exp(u))))/x"},
	} {
		numbers := gpNumbers(t, fmt.Sprintf("foreach(%s, x, out(x); out(%s))", points, test.formula))
		for i := 0; i < len(numbers); i += 2 {
			x, want := numbers[i], numbers[i+1]
			if got := taylorKernel(test.genus, test.order).at(x); math.Abs(got-want) > roundingLevel/3*max(want, 1/max(x, 1)) {
				t.Errorf("genus %d, order %d at %v: got %v, want %v", test.genus, test.order, x, got, want)
			}
		}
	}
}

func BenchmarkBuildKernel(b *testing.B) {
	for b.Loop() {
		buildKernel(curveKernels[1].gamma, 1, minOctave)
	}
}
