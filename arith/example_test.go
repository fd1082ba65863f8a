package arith_test

import (
	"context"
	"fmt"
	"math/big"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/dirichlet"
	"github.com/rootnum/rootnum/arith/elliptic"
)

func Example() {
	curve, _ := elliptic.FromInt64([5]int64{0, 0, 1, -1, 0})
	l := arith.Elliptic(curve, big.NewInt(37))
	fmt.Println(l.Traces(context.Background(), 13))
	product, _ := l.EulerProduct(context.Background(), 10)
	fmt.Println(product.Dirichlet()[1:])
	// Output:
	// [-2 -3 -2 -1 -5 -2] <nil>
	// [1 -2 -3 2 -2 6 -1 0 6 4]
}

func ExampleLFunction_Times() {
	curve, _ := elliptic.FromInt64([5]int64{0, 0, 1, -1, 0})
	chi, _ := dirichlet.NewQuadratic(-3)
	l, _ := arith.Elliptic(curve, big.NewInt(37)).Times(chi)
	coefficients, _ := l.Coefficients(context.Background(), 7)
	fmt.Printf("degree %d, conductor %v: %.3f\n", l.Degree(), l.Conductor(), coefficients)
	// Output: degree 3, conductor 111: [-2.414 -1.732 -1.894 0.622]
}

func ExampleFromCoefficients() {
	l, _ := arith.FromCoefficients(2, big.NewInt(37), []float64{-2, -3, -2, -1})
	fmt.Println(l.Traces(context.Background(), 10))
	fmt.Println(l.Require(20))
	// Output:
	// [-2 -3 -2 -1] <nil>
	// needs 8 coefficients (a_p for p <= 20) but has 4
}

// Many curves share one table for each prime, and later questions find their a_p ready.
func ExamplePrefetch() {
	var ls []*arith.LFunction
	var bounds []uint64
	for b := range int64(1000) {
		curve, _ := elliptic.FromInt64([5]int64{0, 0, 1, -1, b})
		ls, bounds = append(ls, arith.Elliptic(curve, nil)), append(bounds, 1000)
	}
	fmt.Println(arith.Prefetch(context.Background(), ls, bounds))
	fmt.Println(ls[0].Traces(context.Background(), 13))
	// Output:
	// <nil>
	// [-2 -3 -2 -1 -5 -2] <nil>
}
