package figure

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func threePanels(y float64) Page {
	page := Page{Title: "a < b", Columns: 2}
	for _, style := range []Style{Line, Dashed, LinePoints} {
		panel := NewPanel("panel", "x", "y")
		panel.Rule(1)
		panel.Show(Series{Name: "shared", Colour: Blue, Style: style, X: []float64{1, 2}, Y: []float64{1, y}, Low: []float64{0, 1}, High: []float64{2, 4}})
		panel.Show(Series{Name: "absent"})
		page.Panels = append(page.Panels, panel)
	}
	return page
}

func TestSaveWritesTheFormatOfTheName(t *testing.T) {
	for name, magic := range map[string]string{"a.svg": "<?xml", "a.PNG": "\x89PNG", "a.pdf": "%PDF"} {
		path := filepath.Join(t.TempDir(), name)
		if err := threePanels(3).Save(path); err != nil {
			t.Fatal(err)
		}
		if data, _ := os.ReadFile(path); !bytes.HasPrefix(data, []byte(magic)) {
			t.Errorf("%s starts %.8q", name, data)
		}
	}
	if err := threePanels(3).Save(filepath.Join(t.TempDir(), "a.txt")); err == nil {
		t.Error("saved a picture as .txt")
	}
}

func TestTheKeyNamesEachDrawnSeriesOnce(t *testing.T) {
	var svg strings.Builder
	if err := threePanels(3).Write(&svg, "svg"); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]int{">shared<": 1, ">absent<": 0, ">panel<": 3, ">a &lt; b<": 1} {
		if got := strings.Count(svg.String(), text); got != want {
			t.Errorf("%s appears %d times, want %d", text, got, want)
		}
	}
}

func TestABadSeriesIsAnError(t *testing.T) {
	ragged := NewPanel("", "", "")
	ragged.Show(Series{X: []float64{1, 2}, Y: []float64{1}})
	for _, page := range []Page{{}, threePanels(math.NaN()), {Panels: []*Panel{ragged}}} {
		if err := page.Write(new(bytes.Buffer), "svg"); err == nil {
			t.Errorf("drew %+v", page)
		}
	}
}

func TestTicksAreRound(t *testing.T) {
	for want, ends := range map[string][2]float64{
		"0 2000 4000 6000": {0, 7993}, "0 0.2 0.4 0.6 0.8 1": {0, 1}, "-0.2 -0.15 -0.1 -0.05 0 0.05": {-0.21, 0.06}, "0 0.5 1": {-0.1, 1.3},
	} {
		var labels []string
		for _, tick := range roundTicks(ends[0], ends[1]) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%v: got %s, want %s", ends, got, want)
		}
	}
}
