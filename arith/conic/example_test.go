package conic_test

import (
	"fmt"
	"log"
	"math/big"

	"github.com/rootnum/rootnum/arith/conic"
)

// Write the prime 1000033 as a sum of two squares.
func ExampleForm_Point() {
	p := big.NewInt(1000033)
	form := conic.Diagonal(big.NewInt(1), big.NewInt(1), new(big.Int).Neg(p))
	point, err := form.Point([]*big.Int{p})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(point)
	// Output: [-408 913 -1]
}
