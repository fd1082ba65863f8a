package quartic_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/quartic"
)

// The points of z^2 = x^4 + 3y^4 give points of y^2 = x^3 - 12x. The form is
// given after a substitution that hides it.
func Example() {
	curve, err := elliptic.FromInt64([5]int64{0, 0, 0, -12, 0})
	if err != nil {
		log.Fatal(err)
	}
	hidden := quartic.FromInt64(1, 0, 0, 0, 3).Transform(quartic.Matrix{big.NewInt(100), big.NewInt(31), big.NewInt(3), big.NewInt(1)})
	g, _ := hidden.Minimise([]*big.Int{big.NewInt(7)})
	g, _ = g.Reduce()
	fmt.Println(hidden, "becomes", g)
	points, err := quartic.NewSearch(g).Extend(context.Background(), 2)
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range points {
		fmt.Println(g.Cover(p, curve))
	}
	// Output:
	// [100000243,124000324,57660162,11916436,923524] becomes [1,0,0,0,3]
	// [0,0] true
	// [-3,-3] true
	// [-3,3] true
	// [-48/49,-1128/343] true
	// [-48/49,1128/343] true
}
