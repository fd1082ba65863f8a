package descent

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/rootnum/rootnum/arith/cremona"
	"github.com/rootnum/rootnum/arith/descent/internal/three"
	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/internal/exact"
	"github.com/rootnum/rootnum/internal/testenv"
)

func congruent(n int64) string {
	return fmt.Sprintf("0,0,0,%v,0", new(big.Int).Mul(big.NewInt(n), big.NewInt(-n)))
}

// highRank has rank 6, by ellrank.
var highRank = congruent(6611719866)

func TestKnownRanks(t *testing.T) {
	for _, c := range []struct {
		curve        string
		points, rank int
	}{
		{congruent(3002243), 0, 0},
		{congruent(21748686), 0, 1},
		{congruent(157), 1, 1},
		{highRank, 6, 6},
		{"0,0,0,-16904443,0", 2, 2},
		{"0,0,0,877,0", 1, 1}, // Bremner and Cassels
		{"0,0,0,0,-3922271447867568", 0, 0},
		{"0,0,1,-79,342", 5, 5},
		{"1,0,0,-209811944511283096494753999485,26653992551590286206010035905960909459942897", 15, 15},
		{"0,1,1,-2,0", 2, 2},
		{"0,-1,1,-929,-10595", 0, 0}, // 571a, whose Sha has order 4
		{"1,-9547/20144,-9547/20144,0,0", 0, 1},
	} {
		g := parse(t, c.curve)
		d := New(g)
		bound := must(d.Pairing(t.Context(), unlimited))(t)
		points := must(d.Search(t.Context(), c.points, 5_000_000_000))(t)
		if bound.Rank != c.rank || len(points) != c.points || bound.AssumesGRH != (!d.HasTwoTorsion() && bound.Method != ByIsogeny) {
			t.Errorf("%s: %+v and %d points, want rank %d and %d points", c.curve, bound, len(points), c.rank, c.points)
		}
		for _, p := range points {
			if !g.Minimal.Contains(p) {
				t.Errorf("%s: %v is not on the minimal model", c.curve, p)
			}
		}
	}
}

// x^3 + y^3 = p has rank 0 for p = 2 or 5 modulo 9, and at most 1 for 4, 7 or 8 (Sylvester, Selmer).
func TestPrimeCubeSums(t *testing.T) {
	want := map[uint64]int{2: 0, 5: 0, 4: 1, 7: 1, 8: 1}
	for _, p := range integer.Primes(3_000_000, 3_003_000) {
		bound := must(New(parse(t, fmt.Sprintf("0,0,0,0,-%d", 432*p*p))).Isogeny(t.Context(), unlimited))(t)
		if rank, known := want[p%9]; known && bound != (Bound{Rank: rank, Method: ByIsogeny}) {
			t.Errorf("%d: %+v, want rank %d", p, bound, rank)
		}
	}
}

// checkClass holds every step to the rank, and reports whether the bounds met.
func checkClass(t *testing.T, class cremona.Class, curve *elliptic.Curve) bool {
	d, previous := New(globalOf(t, curve)), math.MaxInt
	for _, step := range []func(context.Context, Budget) (Bound, error){d.Isogeny, d.Selmer, d.Pairing} {
		bound, err := step(t.Context(), unlimited)
		if err != nil || bound.Rank < class.Rank || bound.Rank > previous || bound.Method != "" && (bound.Rank-class.Rank)%2 != 0 {
			t.Fatalf("%s has rank %d, and %v has the bound %+v: %v", class.Label(), class.Rank, curve, bound, err)
		}
		previous = bound.Rank
	}
	points, err := d.Search(t.Context(), class.Rank+1, 2_000_000)
	if err != nil || len(points) > class.Rank {
		t.Fatalf("%s has rank %d, and %v has the points %v: %v", class.Label(), class.Rank, curve, points, err)
	}
	return len(points) == d.Bound().Rank
}

func TestCremonaSample(t *testing.T) {
	classes := cremona.Classes(cremona.MaxConductor)
	tried, settled := 0, 0
	for i := 0; i < len(classes); i += 1 + i/100 {
		curves := classes[i].Curves()
		if tried++; checkClass(t, classes[i], curves[i%len(curves)]) {
			settled++
		}
	}
	if settled < tried*97/100 {
		t.Errorf("only %d of %d classes are settled", settled, tried)
	}
}

// Curves with a 3-isogeny have many cases at 3, and are too few in the sample above.
func TestThreeIsogenyBounds(t *testing.T) {
	tried, sharp := 0, 0
	for _, class := range cremona.Classes(testenv.Size(1000, cremona.MaxConductor)) {
		for _, curve := range class.Curves() {
			rank, ok := three.Bound(curve, New(globalOf(t, curve)).primes)
			if !ok {
				continue
			}
			if tried++; rank == class.Rank {
				sharp++
			} else if rank < class.Rank || (rank-class.Rank)%2 != 0 {
				t.Fatalf("%s has rank %d, and %v has the bound %d", class.Label(), class.Rank, curve, rank)
			}
		}
	}
	if t.Logf("%d of %d bounds are sharp", sharp, tried); sharp <= tried/2 {
		t.Fail()
	}
}

func TestAllOfCremona(t *testing.T) {
	limit := testenv.Long(t, 1000, 499_999)
	if _, err := os.Stat(cremona.ElldataDir); err != nil {
		testenv.Missing(t, "PARI's elldata")
	}
	tried, settled := 0, 0
	for class, err := range cremona.ReadElldata(os.DirFS(cremona.ElldataDir), limit) {
		if err != nil {
			t.Fatal(err)
		}
		curves := class.Curves()
		if tried++; checkClass(t, class, curves[tried%len(curves)]) {
			settled++
		}
	}
	t.Logf("%d of %d classes are settled", settled, tried)
}

func TestPairingIsAlternatingAndBilinear(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, curve := range []string{
		congruent(17 * 89 * 257),
		"0,0,0,-16904443,0",
		"0,0,0,17,0",
		"0,-1,1,-929,-10595",
		"0,0,1,-79,342",
		"1,0,0,-1920800,-1024800150",
	} {
		group := must(New(parse(t, curve)).Group(t.Context(), unlimited))(t)
		pair := func(a, b Class) int { return must(group.Pair(t.Context(), a, b))(t) }
		ones := 0
		for range 60 {
			size := Class(1) << group.Dimension()
			a, b, c := Class(random.Uint64())%size, Class(random.Uint64())%size, Class(random.Uint64())%size
			if pair(a, a) != 0 || pair(a, b) != pair(b, a) || pair(a^b, c) != pair(a, c)^pair(b, c) {
				t.Fatalf("%s: the pairing fails on %d, %d and %d", curve, a, b, c)
			}
			ones += pair(a, b)
		}
		if kernel := must(group.Kernel(t.Context(), unlimited))(t); (ones > 0) != (len(kernel) < group.RankBound()) {
			t.Errorf("%s: %d pairs are not 0, and the kernel is %v", curve, ones, kernel)
		}
		if _, err := group.Covering(t.Context(), 1<<group.Dimension()); err == nil {
			t.Errorf("%s: a class outside the group has a covering", curve)
		}
	}
}

func TestStepsStopAtTheirBudgetAndResume(t *testing.T) {
	g := parse(t, highRank)
	whole, pieces := New(g), New(g)
	want := must(whole.Pairing(t.Context(), unlimited))(t)
	const piece = 1_000_000
	for calls := 1; ; calls++ {
		before := pieces.Work()
		got, err := pieces.Pairing(t.Context(), piece)
		if spent := pieces.Work() - before; spent > piece || spent == 0 {
			t.Fatalf("call %d spent %d", calls, spent)
		}
		if !errors.Is(err, ErrBudget) {
			if err != nil || got != want || calls == 1 || pieces.Work() != whole.Work() {
				t.Fatalf("after %d calls: %+v, %v, want %+v", calls, got, err, want)
			}
			break
		}
	}
	if points := must(New(g).Search(t.Context(), 6, 0))(t); len(points) != 0 {
		t.Errorf("no work found %v", points)
	}
	for calls := 0; len(must(pieces.Search(t.Context(), 6, piece))(t)) < 6; calls++ {
		if calls == 1000 {
			t.Fatal("the search makes no progress")
		}
	}
}

// Where b has many primes and a^2 - 4b few, one of the two curves has a huge Selmer group.
func TestGroupsTooLargeToListStillBound(t *testing.T) {
	b := big.NewInt(1)
	for _, p := range integer.Primes(3, 400) {
		b.Mul(b, new(big.Int).SetUint64(p))
	}
	a, discriminant := big.NewInt(-1), new(big.Int)
	for !discriminant.ProbablyPrime(0) {
		a.Add(a, big.NewInt(2))
		discriminant = exact.Add(exact.Mul(a, a), exact.Times(4, b))
	}
	d := New(parse(t, fmt.Sprintf("0,%v,0,%v,0", exact.Times(-2, a), discriminant)))
	group := must(d.Group(t.Context(), unlimited))(t)
	if _, err := group.Kernel(t.Context(), unlimited); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a group of dimension %d gives %v", group.Dimension(), err)
	}
	if bound := must(d.Pairing(t.Context(), unlimited))(t); bound.Rank > 5 {
		t.Errorf("the other curve's bound is not used: %+v", bound)
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := New(parse(t, highRank)).Search(ctx, 6, unlimited); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestIncludedPointsCount(t *testing.T) {
	g := parse(t, highRank)
	e, found := g.Minimal, must(New(g).Search(t.Context(), 6, unlimited))(t)
	torsion := elliptic.Point{X: new(big.Rat), Y: new(big.Rat)}
	given := []elliptic.Point{{}, torsion, found[0], e.Add(found[0], torsion), e.Mul(found[1], 3), e.Add(found[0], found[1])}
	d := New(g)
	if err := d.Include(t.Context(), given, unlimited); err != nil {
		t.Fatal(err)
	}
	if points := must(d.Search(t.Context(), 6, 0))(t); len(points) != 2 {
		t.Errorf("%d of the given points count, want 2", len(points))
	}
	if points := must(d.Search(t.Context(), 6, unlimited))(t); len(points) != 6 {
		t.Errorf("%d points in all, want 6", len(points))
	}
	if d.Include(t.Context(), []elliptic.Point{{X: big.NewRat(1, 1), Y: big.NewRat(1, 1)}}, unlimited) == nil {
		t.Error("a point off the curve is taken")
	}
}

// Every Selmer rank is held to the root number as it is found, and every point to its class.
// High powers of small primes reach the rare cases of the local conditions.
func TestSmoothCoefficients(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	smooth := func() *big.Int {
		n := big.NewInt(1 - 2*random.Int64N(2))
		for p, most := range []int{2: 14, 3: 7, 5: 4, 7: 3, 13: 2, 409: 2} {
			if most > 0 && random.IntN(3) > 0 {
				n.Mul(n, integer.Power(big.NewInt(int64(p)), random.IntN(most+1)))
			}
		}
		return n
	}
	for i := range testenv.Size(200, 20_000) {
		zero, m, n := new(big.Int), smooth(), smooth()
		e, err := elliptic.FromBig([][5]*big.Int{
			{zero, m, zero, n, zero},
			{zero, exact.Times(2, m), zero, exact.Sub(exact.Mul(m, m), n), zero},
			{zero, exact.Add(m, n), zero, exact.Mul(m, n), zero},
			{zero, zero, zero, zero, m},
		}[i%4])
		if err != nil {
			continue
		}
		d := New(globalOf(t, e))
		bound, err := d.Pairing(t.Context(), unlimited)
		points, searchErr := d.Search(t.Context(), bound.Rank, 1_000_000)
		if err != nil || searchErr != nil || len(points) > d.Bound().Rank {
			t.Fatalf("%v: %+v and %d points: %v, %v", e, d.Bound(), len(points), err, searchErr)
		}
	}
}
