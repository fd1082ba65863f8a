package figure

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"
)

// Series is a run of points.
type Series struct {
	// Name is its entry in the page's key, if it is to have one.
	Name   string
	Colour Colour
	Style  Style
	X, Y   []float64
	// Low and High, if set, are the ends of an interval about each Y.
	Low, High []float64
}

// Panel is one plot.
type Panel struct {
	*plot.Plot
	key []keyEntry
	// err is the first fault of a series, which the page reports.
	err error
}

type keyEntry struct {
	name       string
	thumbnails []plot.Thumbnailer
}

// NewPanel returns an empty panel with a title and a name for each axis.
func NewPanel(title, x, y string) *Panel {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, x, y
	p.Title.TextStyle.Font.Size, p.Title.Padding = 11, 4
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font.Size, axis.Tick.Label.Font.Size, axis.Tick.Length = 10, 9, 4
		axis.Color, axis.Tick.Color, axis.Tick.Marker = Grey, Grey, plot.TickerFunc(roundTicks)
	}
	p.Y.Label.Padding = 4
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = gridGrey, gridGrey
	p.Add(grid)
	return &Panel{Plot: p}
}

// Rule draws a grey line across the panel at the height y, and keeps it in view.
func (p *Panel) Rule(y float64) {
	rule := plotter.NewFunction(func(float64) float64 { return y })
	rule.Color, rule.Width, rule.Samples = Grey, 0.5, 2
	p.Add(rule)
	p.Y.Min, p.Y.Max = min(p.Y.Min, y), max(p.Y.Max, y)
}

// Show adds a series and widens the axes to hold it. An empty one is left out.
func (p *Panel) Show(s Series) {
	if len(s.X) == 0 || p.err != nil {
		return
	}
	if err := p.show(s); err != nil {
		p.err = fmt.Errorf("drawing %q in %q: %w", s.Name, p.Title.Text, err)
	}
}

func (p *Panel) show(s Series) error {
	if n := len(s.X); len(s.Y) != n || len(s.Low) != len(s.High) || s.Low != nil && len(s.Low) != n {
		return fmt.Errorf("its columns are not all of length %d", n)
	}
	line, marks, err := plotter.NewLinePoints(zip(s.X, s.Y))
	if err != nil {
		return err
	}
	line.LineStyle, marks.GlyphStyle = s.Style.line(s.Colour), s.Colour.glyph()
	if s.Low != nil {
		interval, err := s.interval()
		if err != nil {
			return err
		}
		p.Add(interval)
	}
	entry := keyEntry{name: s.Name}
	sample := &plotter.Scatter{GlyphStyle: marks.GlyphStyle}
	if sample.Radius = 2.5; s.Style == Dots {
		marks.Radius, marks.Shape, sample.Shape = 1, draw.CircleGlyph{}, draw.CircleGlyph{}
	} else {
		p.Add(line)
		entry.thumbnails = append(entry.thumbnails, line)
	}
	if s.Style.marked() {
		p.Add(marks)
		entry.thumbnails = append(entry.thumbnails, sample)
	}
	if s.Name != "" {
		p.key = append(p.key, entry)
	}
	return nil
}

func (s Style) marked() bool { return s != Line && s != Dashed }

func (s Series) interval() (plot.Plotter, error) {
	if s.Style.marked() {
		return s.errorBars()
	}
	upper := zip(s.X, s.High)
	slices.Reverse(upper)
	band, err := plotter.NewPolygon(append(zip(s.X, s.Low), upper...))
	if err != nil {
		return nil, err
	}
	band.Color, band.Width = s.Colour.withAlpha(48), 0
	return band, nil
}

func (s Series) errorBars() (plot.Plotter, error) {
	errs := make(plotter.YErrors, len(s.Y))
	for i, y := range s.Y {
		errs[i].Low, errs[i].High = y-s.Low[i], s.High[i]-y
	}
	bars, err := plotter.NewYErrorBars(struct {
		plotter.XYs
		plotter.YErrors
	}{zip(s.X, s.Y), errs})
	if err != nil {
		return nil, err
	}
	bars.Color, bars.Width, bars.CapWidth = s.Colour, 0.6, 3
	return bars, nil
}

func zip(x, y []float64) plotter.XYs {
	points := make(plotter.XYs, len(x))
	for i := range points {
		points[i] = plotter.XY{X: x[i], Y: y[i]}
	}
	return points
}
