package genus2search

import (
	"bytes"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rootnum/rootnum/arith/genus2"
	"github.com/rootnum/rootnum/internal/testenv"
	"github.com/rootnum/rootnum/trainer/dataset/genus2table"
)

func randomForm(random *rand.Rand, bound int64) form {
	var f [7]int64
	for i := range f {
		f[i] = random.Int64N(2*bound+1) - bound
	}
	return formOf(f, [4]int64{random.Int64N(2), random.Int64N(2), random.Int64N(2), random.Int64N(2)})
}

func TestDiscriminantAgainstBigIntegers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 2000 {
		g := randomForm(random, []int64{2, 12, 40, maxCoefficient/4 - 1}[i%4])
		f, h, _ := g.equation()
		want := new(big.Int)
		if c, err := genus2.FromInt64(f[:], h[:]); err == nil {
			want = c.Discriminant()
		}
		got, exact := g.discriminant()
		if gap := new(big.Int).Sub(want, big.NewInt(got)); exact != want.IsInt64() || gap.Sign() != 0 && gap.TrailingZeroBits() < 64 {
			t.Fatalf("%v: %d (exact %t), want %v", g, got, exact, want)
		}
		if again, _ := g.reduced().discriminant(); exact && again != got {
			t.Fatalf("%v: reduction changed the discriminant from %d to %d", g, got, again)
		}
	}
}

func TestScanVisitsWhatTheSievePasses(t *testing.T) {
	for _, centre := range blockCentres(500, 3) {
		var got, want []form
		scanBlock(centre, func(g form) { got = append(got, g) })
		for i := range int64(width * height * (2*radius2 + 1)) {
			g := centre.plus(4, form{i%width - radius0, i/width%height - radius1, i/width/height - radius2})
			if d, _ := g.discriminant(); smallRadicals().passes(d) {
				want = append(want, g)
			}
		}
		if len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("block %v: %d forms, want %d", centre, len(got), len(want))
		}
	}
}

func encoded(t *testing.T, table genus2table.Table) []byte {
	var buffer bytes.Buffer
	if err := table.Write(&buffer); err != nil {
		t.Fatal(err)
	}
	return buffer.Bytes()
}

func next(t *testing.T, s *Search, table genus2table.Table, shard, shards int) genus2table.Table {
	t.Helper()
	table, err := s.next(t.Context(), table, shard, shards)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestShardsAndRestartsGiveTheSameTable(t *testing.T) {
	start := next(t, &Search{Blocks: 10}, genus2table.Table{}, 0, 1)
	start.Rows = genus2table.Sample(start.Rows, 8)
	whole := next(t, new(Search), start, 0, 1) // the table keeps its own number of blocks
	if len(whole.Rows) <= len(start.Rows) {
		t.Fatalf("a generation took %d rows to %d", len(start.Rows), len(whole.Rows))
	}
	var parts []genus2table.Table
	for _, shard := range []int{2, 0, 1} {
		part, err := genus2table.Decode(encoded(t, next(t, &Search{Blocks: 10}, start, shard, 3)))
		if err != nil {
			t.Fatal(err)
		}
		parts = append(parts, part)
	}
	merged, err := Merge(parts)
	if err != nil || !bytes.Equal(encoded(t, merged), encoded(t, whole)) {
		t.Errorf("merged shards have %d rows (%v), and one run has %d", len(merged.Rows), err, len(whole.Rows))
	}
	for name, wrong := range map[string][]genus2table.Table{"none": nil, "missing": parts[:2], "twice": {parts[0], parts[1], parts[1]}} {
		if _, err := Merge(wrong); err == nil {
			t.Errorf("%s: merged", name)
		}
	}
	if _, err := new(Search).next(t.Context(), parts[0], 0, 1); err == nil {
		t.Error("went on from a shard")
	}
}

func TestTheSearchGivesTheShippedTable(t *testing.T) {
	generations := testenv.Long(t, 1, 2)
	want, err := genus2table.Shipped()
	if err != nil {
		t.Fatal(err)
	}
	want = genus2table.Table{Generations: generations, Rows: slices.DeleteFunc(slices.Clone(want.Rows),
		func(r genus2table.Row) bool { return r.Generation >= generations })}
	var got genus2table.Table
	for range generations {
		got = next(t, new(Search), got, 0, 1)
	}
	if !bytes.Equal(encoded(t, got), encoded(t, want)) {
		t.Errorf("%d rows, but the shipped table has %d from those generations", len(got.Rows), len(want.Rows))
	}
}
