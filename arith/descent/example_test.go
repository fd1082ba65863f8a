package descent_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rootnum/rootnum/arith/descent"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/integer"
)

// Which of these primes is the area of a right triangle with rational sides?
func Example() {
	ctx, budget := context.Background(), descent.Budget(100_000_000)
	for _, n := range []int64{3, 17, 41} {
		curve, err := elliptic.FromInt64([5]int64{0, 0, 0, -n * n, 0})
		if err != nil {
			log.Fatal(err)
		}
		global, err := curve.Global(ctx, nil, integer.DefaultBudget)
		if err != nil {
			log.Fatal(err)
		}
		d := descent.New(global)
		bound, err := d.Pairing(ctx, budget)
		if err != nil {
			log.Fatal(err)
		}
		points, err := d.Search(ctx, bound.Rank, budget)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%d: %d <= rank <= %d\n", n, len(points), bound.Rank)
	}
	// Output:
	// 3: 0 <= rank <= 0
	// 17: 0 <= rank <= 0
	// 41: 2 <= rank <= 2
}
