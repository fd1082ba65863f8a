package frontier

import (
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/feature"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/arith/rank"
	"github.com/rootnum/rootnum/arith/resonance"
	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/predict"
	"github.com/rootnum/rootnum/engine/serving"
	"github.com/rootnum/rootnum/engine/store"
	"github.com/rootnum/rootnum/internal/testenv"
	"github.com/rootnum/rootnum/trainer/dataset"
	"github.com/rootnum/rootnum/trainer/dataset/population"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// shipped measures the embedded models.
func shipped(t *testing.T, curves int) Survey {
	catalog := must(serving.NewCatalog(store.Open(t.TempDir())))
	return Survey{Engine: predict.NewEngine(catalog, configs.Budget{Factoring: 1, Analytic: 1}), Curves: curves, CostlyCurves: 1, Seed: 3}
}

func TestRootNumbersAtTheLastOfThePapersWindows(t *testing.T) {
	s := shipped(t, 0)
	examples := must(s.paperCurves(t.Context(), window(15), 30))
	scores := must(s.run(t.Context(), "", examples, trial{model: rootModel, bound: paperBound}, trial{model: rootModel, bound: dataset.UpTo(30)}))
	if got := scores[0]; got.Rows != 30 || got.StrictAccuracy != 1 {
		t.Errorf("with the paper's a_p:\n%v", got)
	}
	if got := scores[1]; got.Abstained != 30 || got.wrong() != 0 || got.StrictAccuracy != 0 {
		t.Errorf("with ten a_p, want every answer unknown:\n%v", got)
	}
}

func TestWrongConductorIsSeldomBelieved(t *testing.T) {
	model := shipped(t, 0).Engine.Catalog.Models().Named(rootModel)
	believed := 0
	for _, c := range must(population.Mix{Kinds: population.Seen(), MinDigits: 6, MaxDigits: 10, Seed: 3}.Draw(t.Context(), 30)) {
		wrong := new(big.Int).Mul(c.L.Conductor(), big.NewInt(137))
		l := arith.Elliptic(c.L.Elliptic(), wrong.Quo(wrong, big.NewInt(100))).Truncate(10000)
		if must(model.Infer(t.Context(), l, feature.Given{Effort: 5}, nil)).Value != nil {
			believed++
		}
	}
	if believed > 3 {
		t.Errorf("%d of 30 got an answer", believed)
	}
}

func TestRanksOfTwistsAndAtLowConductor(t *testing.T) {
	s := shipped(t, 0)
	twists := must(population.Mix{Kinds: []population.Kind{population.Twists}, MinDigits: 5, MaxDigits: 7, Seed: 3}.Draw(t.Context(), 60))
	examples := population.Examples(twists)
	if err := population.LabelRanks(t.Context(), examples, ""); err != nil {
		t.Fatal(err)
	}
	for _, result := range must(s.run(t.Context(), "", examples, trial{model: rankModel, bound: dataset.UpTo(2000)}, trial{model: signedModel, bound: dataset.UpTo(2000)})) {
		if result.StrictAccuracy < 0.98 {
			t.Error(result)
		}
	}
	for degree := 2; degree <= 4; degree++ {
		examples := must(dataset.Band{Degree: degree, Max: 3000, Rows: 20}.Examples())
		if wrong := must(s.lowErrors(t.Context(), examples)); wrong != [4]int{} {
			t.Errorf("in degree %d the errors are %v", degree, wrong)
		}
	}
}

func TestLargeTorsionIsOutOfTheRankModelsRange(t *testing.T) {
	card := shipped(t, 0).Engine.Catalog.Models().Named(signedModel).Card
	// These have 9, 10 and 5 torsion points.
	for model, want := range map[string]serving.Breach{
		"[1,-1,1,-14,29]": serving.LargeTorsion, "[1,0,0,-45,81]": serving.LargeTorsion, "[0,-1,1,-10,-20]": serving.None,
	} {
		global := must(must(notation.Parse(model)).Elliptic.Global(t.Context(), nil, integer.DefaultBudget))
		if got := must(serving.NewScope(arith.Elliptic(global.Minimal, global.Conductor)).Breach(t.Context(), &card.Range)); got != want {
			t.Errorf("%s: breach %v, want %v", model, got, want)
		}
	}
}

// The curves are Andrej Dujella's. No model was trained on them.
func TestHighRankNeverGetsAConfidentLowRank(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(string(must(os.ReadFile(testenv.Reference(t, "high_rank.tsv"))))), "\n")[1:]
	models, checked, stride := shipped(t, 0).Engine.Catalog.Models(), 0, testenv.Size(20, 1)
	for some := range slices.Chunk(lines, stride) {
		fields := strings.Split(some[0], "\t")
		curve, rank := must(notation.Parse(fields[0])).Elliptic, must(strconv.Atoi(fields[1]))
		if rank < population.HighRank {
			continue
		}
		global, err := curve.Global(t.Context(), nil, integer.DefaultBudget/100)
		if err != nil {
			continue
		}
		checked++
		l := arith.Elliptic(global.Minimal, global.Conductor)
		for _, name := range []string{rankModel, signedModel} {
			for _, bound := range []uint64{1000, 1 << 15} {
				p := must(models.Named(name).Infer(t.Context(), l.Truncate(bound), feature.Given{RootNumber: global.RootNumber, Effort: 5}, nil))
				if low := slices.Max(p.Probabilities[:population.HighRank]); low >= 0.9 {
					t.Errorf("%s gives %v from p <= %d, at rank %d and N = %v", name, p.Probabilities, bound, rank, global.Conductor)
				}
			}
		}
	}
	t.Logf("checked %d curves of %d", checked, len(lines))
	if checked == 0 {
		t.Error("no conductor was found")
	}
}

func TestWrongConductorsGetNoSign(t *testing.T) {
	s := shipped(t, 6)
	for i, m := range mistakes {
		c := must(s.countMisfits(t.Context(), m, rand.New(rand.NewPCG(s.Seed, uint64(i)))))
		if c.outcomes[resonance.DoesNotFit] != s.Curves || c.named != 1 {
			t.Errorf("%s: got %+v", m.name, c)
		}
	}
}

func TestTrueConductorsPassTheCheck(t *testing.T) {
	if table := must(shipped(t, 0).checkedTable(t.Context(), "", []checkedRow{{16, 0, 10}})); !strings.Contains(strings.ReplaceAll(table, " ", ""), "|10^16|10|10|0|0|") {
		t.Error(table)
	}
}

func TestTheIntervalModelErrsAboutAsOftenAsItStates(t *testing.T) {
	model := shipped(t, 0).Engine.Catalog.Models().Named(intervalModel)
	mix := population.Mix{Kinds: population.UnseenByRank(), MinDigits: 10, MaxDigits: 12, Seed: 3}
	got := must(auditMix(t.Context(), model, mix, testenv.Size(150, 3000), []rank.Step{{}, {Pair: true, Search: 2e6}}))
	if got.answered < got.open/2 || got.open < 30 || got.unchecked > 0 || float64(got.wrong) > 2*got.stated+1 {
		t.Errorf("got %+v", got)
	}
}

// The a_p of each look like those of the other even rank. The ranks are from PARI's ellrank.
func TestHardListsGetNoConfidentWrongRank(t *testing.T) {
	lists := shipped(t, 0).Engine.Catalog.Models().Named(rankModel)
	for model, truth := range map[string]int{"[-3002243^2,0]": 0, "[0,0,0,-16904443,0]": 2, "[0,-432*3013193^2]": 0} {
		global := must(must(notation.Parse(model)).Elliptic.Global(t.Context(), nil, integer.DefaultBudget))
		p := must(lists.Infer(t.Context(), arith.Elliptic(global.Minimal, global.Conductor), feature.Given{}, nil))
		if p.Probabilities[truth] < 0.05 {
			t.Errorf("%s has rank %d, and got %v", model, truth, p.Probabilities)
		}
	}
}
