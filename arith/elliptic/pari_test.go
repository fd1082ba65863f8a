package elliptic_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/internal/testenv"
)

// pariFunctions print what describeLocal and describeGlobal do.
const pariFunctions = `
kodaira(k) = if(k == 1, "I0", k > 4, Str("I", k - 4), k < -4, Str("I", -k - 4, "*"), Str(["I0", "II", "III", "IV"][abs(k)], if(k < 0, "*", "")));
at(E, p) = my(l = elllocalred(E, p)); Str(" ", p, ":", kodaira(l[2]), ",", l[1], ",", l[4], ",", ellrootno(E, p), ",", if(l[1], ellap(E, p), 0));
whole(a) = my(E = ellminimalmodel(ellinit(a)), g = ellglobalred(E)); print("[", strjoin(E[1..5], ","), "] ", g[1], " ", ellrootno(E), concat([at(E, p) | p <- g[4][,1]~]));
part(a, p) = print(at(ellinit(a), p));
`

func describeLocal(l elliptic.Local) string {
	return fmt.Sprintf(" %v:%v,%d,%d,%d,%d", l.Prime, l.Kodaira, l.ConductorExponent, l.Tamagawa, l.RootNumber, l.Reduction.Trace())
}

func describeGlobal(g *elliptic.Global) string {
	var text strings.Builder
	fmt.Fprint(&text, g.Minimal, " ", g.Conductor, " ", g.RootNumber)
	for _, l := range g.Bad {
		text.WriteString(describeLocal(l))
	}
	return text.String()
}

// A model is a Weierstrass equation with rational coefficients.
type model [5]*big.Rat

func (a model) String() string {
	return fmt.Sprintf("[%s,%s,%s,%s,%s]", a[0].RatString(), a[1].RatString(), a[2].RatString(), a[3].RatString(), a[4].RatString())
}

func rat(n int64) *big.Rat { return big.NewRat(n, 1) }

func ratPower(x *big.Rat, n int) *big.Rat {
	z := rat(1)
	for range n {
		z.Mul(z, x)
	}
	return z
}

func product(factors ...*big.Rat) *big.Rat {
	z := rat(1)
	for _, x := range factors {
		z.Mul(z, x)
	}
	return z
}

func sum(terms ...*big.Rat) *big.Rat {
	z := rat(0)
	for _, x := range terms {
		z.Add(z, x)
	}
	return z
}

// changed applies the change of coordinates (1/u, r, s, t).
func (a model) changed(u, r, s, t *big.Rat) model {
	minus := rat(-1)
	b := model{
		sum(a[0], s, s),
		sum(a[1], r, r, r, product(minus, s, sum(a[0], s))),
		sum(a[2], product(r, a[0]), t, t),
		sum(a[3], product(r, sum(a[1], a[1], r, r, r)), product(minus, s, sum(a[2], t, t)), product(minus, a[0], sum(t, product(r, s)))),
		sum(a[4], product(r, sum(a[3], product(r, sum(a[1], r)))), product(minus, t, sum(a[2], t, product(r, a[0])))),
	}
	for i, weight := range []int{1, 2, 3, 4, 6} {
		b[i].Mul(b[i], ratPower(u, weight))
	}
	return b
}

// fromInvariants returns a model with the given c4 and c6.
func fromInvariants(c4, c6 *big.Rat) model {
	return model{rat(0), rat(0), rat(0), product(c4, big.NewRat(-1, 48)), product(c6, big.NewRat(-1, 864))}
}

// randomModel favours what is rare among random equations: high powers of small
// primes, twists, zero coefficients, and coordinates far from the minimal ones.
func randomModel(random *rand.Rand) model {
	signed := func(n int64) int64 { return random.Int64N(2*n+1) - n }
	smallPrime := func() *big.Rat { return rat([]int64{2, 2, 2, 3, 3, 5, 7, 11, 13, 101}[random.IntN(10)]) }
	var a model
	for i := range a {
		a[i] = rat(signed([]int64{2, 5, 5, 30, 200}[i]))
	}
	for range random.IntN(3) {
		p := smallPrime()
		for i, weight := range []int{1, 2, 3, 4, 6} {
			a[i].Mul(a[i], ratPower(p, random.IntN(weight+1)))
		}
	}
	if c, err := elliptic.New(a); err == nil && random.IntN(2) == 0 {
		d := rat(signed(60) | 1<<random.IntN(2))
		a = fromInvariants(product(new(big.Rat).SetInt(c.C4()), d, d), product(new(big.Rat).SetInt(c.C6()), d, d, d))
	}
	fraction := func() *big.Rat { return big.NewRat(signed(50), 1+random.Int64N(12)*random.Int64N(2)) }
	u := product(ratPower(smallPrime(), random.IntN(4)), big.NewRat(1+random.Int64N(30), 1+random.Int64N(30)*random.Int64N(2)))
	return a.changed(u, fraction(), fraction(), fraction())
}

// comparison collects our answers beside the gp commands that should print them.
type comparison struct{ commands, answers []string }

func (c *comparison) add(command, answer string) {
	c.commands, c.answers = append(c.commands, command), append(c.answers, strings.TrimSpace(answer))
}

func (c *comparison) check(t *testing.T) {
	t.Helper()
	lines := testenv.GP(t, pariFunctions+strings.Join(c.commands, "\n"))
	if len(lines) != len(c.answers) {
		t.Fatalf("gp printed %d lines for %d curves", len(lines), len(c.answers))
	}
	wrong := 0
	for i, line := range lines {
		if strings.TrimSpace(line) != c.answers[i] {
			if wrong++; wrong <= 10 {
				t.Errorf("%s\n got %s\nwant %s", c.commands[i], c.answers[i], line)
			}
		}
	}
	t.Logf("%d of %d differ from PARI", wrong, len(lines))
}

// wildCases lists, for each Kodaira symbol, the valuations of the minimal discriminant
// that occur with additive, potentially good reduction at 2 and at 3.
var wildCases = map[int64]map[string][]int{
	2: {"II": {4, 6, 7}, "III": {4, 6, 8, 9}, "IV": {4}, "I0*": {8, 9, 10}, "I1*": {8}, "I2*": {10, 12, 13}, "I3*": {11, 12},
		"I4*": {12, 14}, "I5*": {15}, "I6*": {16}, "I7*": {17}, "I8*": {18}, "IV*": {8}, "III*": {10, 12, 14, 15}, "II*": {11, 12, 14}},
	3: {"II": {3, 4, 5}, "III": {3}, "IV": {5, 6, 7}, "I0*": {6}, "IV*": {9, 10, 11}, "III*": {9}, "II*": {11, 12, 13}},
}

// coverage is the set of local cases that a test has met.
type coverage map[string]bool

func (c coverage) add(l elliptic.Local) {
	c[fmt.Sprintf("%v %v %d", l.Prime, l.Kodaira, l.DiscriminantExponent)] = true
}

func (c coverage) require(t *testing.T, p int64) {
	for symbol, valuations := range wildCases[p] {
		for _, v := range valuations {
			if !c[fmt.Sprintf("%d %s %d", p, symbol, v)] {
				t.Errorf("no curve had type %s at %d with valuation %d", symbol, p, v)
			}
		}
	}
}

func checkRandomModels(t *testing.T, seed uint64, count int) coverage {
	met := coverage{}
	random := rand.New(rand.NewPCG(seed, 0))
	var against comparison
	for len(against.answers) < count {
		a := randomModel(random)
		c, err := elliptic.New(a)
		if err != nil {
			continue
		}
		g, err := c.Global(t.Context(), nil, integer.DefaultBudget)
		if err != nil {
			t.Fatalf("%v: %v", a, err)
		}
		if m, err := c.Minimal(t.Context(), nil, integer.DefaultBudget); err != nil || m.String() != g.Minimal.String() {
			t.Fatalf("%v: Minimal = %v, %v; want %v", a, m, err, g.Minimal)
		}
		for _, l := range g.Bad {
			met.add(l)
			if got, want := describeLocal(c.Local(l.Prime)), describeLocal(l); got != want {
				t.Fatalf("%v: Local gives%s, and on the minimal model%s", a, got, want)
			}
		}
		against.add(fmt.Sprintf("whole(%v)", a), describeGlobal(g))
	}
	against.check(t)
	return met
}

func TestRandomModelsAgainstPARI(t *testing.T) { checkRandomModels(t, 1, 1500) }

func TestManyRandomModelsAgainstPARI(t *testing.T) {
	met := checkRandomModels(t, 2, testenv.Long(t, 20_000, 100_000))
	met.require(t, 2)
	met.require(t, 3)
}

// checkLocalCases compares the local data at p on each triple of valuations of c4,
// c6 and the discriminant, with the given number of random unit parts for each.
func checkLocalCases(t *testing.T, p int64, samples int) {
	random := rand.New(rand.NewPCG(uint64(p), 3))
	term := func(v int) *big.Rat {
		return product(rat((random.Int64N(1<<20)-1<<19)*p+1+random.Int64N(p-1)), ratPower(rat(p), v))
	}
	var against comparison
	met := coverage{}
	add := func(c4, c6 *big.Rat) {
		a := fromInvariants(c4, c6)
		if c, err := elliptic.New(a); err == nil {
			l := c.Local(big.NewInt(p))
			met.add(l)
			against.add(fmt.Sprintf("part(%v, %d)", a, p), describeLocal(l))
		}
	}
	// Valuations repeat with period (4, 6, 12), so these ranges hold every case.
	for range samples {
		for v := range 6 {
			add(term(v), rat(0))
			add(rat(0), term(v))
			for larger := range 9 {
				add(term(v%4), term(larger))
				add(term(larger), term(v))
			}
		}
		// The discriminant's valuation is free when c4^3 and c6^2 nearly cancel.
		for depth := 1; depth <= 18; depth++ {
			for v := range 2 {
				d := term(v)
				add(product(d, d, sum(rat(1), term(depth))), product(d, d, d))
			}
		}
	}
	met.require(t, p)
	against.check(t)
}

// With 1,500 samples, each of the 64 classes mod 16 of two odd parts is all but sure to occur.
func TestLocalCasesAgainstPARI(t *testing.T) {
	for p, samples := range testenv.Size(
		map[int64]int{2: 48, 3: 16, 5: 4, 7: 4, 1009: 2, 1<<40 + 15: 2},
		map[int64]int{2: 1500, 3: 500, 5: 50, 7: 50, 11: 50, 13: 50, 1009: 50, 1<<40 + 15: 50},
	) {
		checkLocalCases(t, p, samples)
	}
}
