package resonance_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/genus2"
	"github.com/rootnum/rootnum/arith/resonance"
)

// The odd part of the conductor of y^2 = -x^6 + x^3 - x^2 - 3x - 1 is 395777.
func ExampleFind() {
	curve, err := genus2.FromInt64([]int64{-1, -3, -1, 1, 0, 0, -1}, nil)
	if err != nil {
		log.Fatal(err)
	}
	open := []resonance.OpenPrime{{Prime: 2}}
	found, err := resonance.Find(context.Background(), arith.Genus2(curve, nil, nil), big.NewInt(395777), open, resonance.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(found.Outcome == resonance.Fits, found.Conductor, found.RootNumber)
	// Output: true 101318912 -1
}
