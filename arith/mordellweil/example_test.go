package mordellweil_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/mordellweil"
)

func Example() {
	ctx := context.Background()
	curve, err := elliptic.FromInt64([5]int64{0, 0, 0, -34 * 34, 0})
	if err != nil {
		log.Fatal(err)
	}
	group := mordellweil.New(curve)
	if err := group.Search(ctx, 2, 10_000_000); err != nil {
		log.Fatal(err)
	}
	if err := group.Saturate(ctx, 30); err != nil {
		log.Fatal(err)
	}
	regulator, err := group.Regulator(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("torsion %v, rank at least %d, regulator %.6f\n", group.Torsion().Structure, group.Rank(), regulator)
	// Output: torsion [2 2], rank at least 2, regulator 7.099675
}
