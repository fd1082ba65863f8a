package predict

import (
	"testing"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/input"
	"github.com/rootnum/rootnum/engine/serving"
	"github.com/rootnum/rootnum/engine/store"
)

func TestOnlyAProvenScoreMakesAModelTheDefault(t *testing.T) {
	for _, c := range []struct {
		validation  store.Metrics
		lFunctions  int
		wantDefault bool
	}{
		{store.Metrics{Rows: 1, Accuracy: 1, Interval: [2]float64{0.207, 1}}, 0, false},
		{store.Metrics{Rows: 500, Accuracy: 1, Interval: [2]float64{0.992, 1}, Matthews: 1}, 0, false},
		{store.Metrics{Rows: 5000, Accuracy: 1, Interval: [2]float64{0.999, 1}, Matthews: 1}, 200, false},
		{store.Metrics{Rows: 5000, Accuracy: 1, Interval: [2]float64{0.999, 1}}, 0, false}, // of one class
		{store.Metrics{Rows: 1000, Accuracy: 0.99, Interval: [2]float64{0.982, 0.995}, Matthews: 0.98}, 0, false},
		{store.Metrics{Rows: 5000, Accuracy: 1, Interval: [2]float64{0.999, 1}, Matthews: 1}, 5000, true},
	} {
		s := store.Open(t.TempDir())
		m, err := s.Current("cnn-d2-root-full-f3")
		if err != nil {
			t.Fatal(err)
		}
		m.Card.Name, m.Card.Metrics[store.Validation], m.Card.Data.ValidationLFunctions = "mine", c.validation, c.lFunctions
		if m, err = store.Seal(m.Card, m.ONNX); err != nil || s.Publish(m) != nil || s.Promote("mine", m.Card.Version) != nil {
			t.Fatal("it was not promoted: ", err)
		}
		catalog, err := serving.NewCatalog(s)
		if err != nil {
			t.Fatal(err)
		}
		a := ask(t, NewEngine(catalog, configs.Budget{Factoring: 1, Analytic: 1}), input.Request{Curve: "37a1"})
		if got := a.Predictions[0].Model; (got == "mine") != c.wantDefault {
			t.Errorf("%+v: the default is %s", c, got)
		}
	}
}
