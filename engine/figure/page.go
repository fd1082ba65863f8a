package figure

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/rootnum/rootnum/internal/durable"
)

const (
	margin vg.Length = 12
	// headLine is the height of the title, and of the key.
	headLine vg.Length = 20
)

const pngDPI = 144

// Page is a grid of panels. Its key, along the top, has each name of a series once.
type Page struct {
	Title  string
	Panels []*Panel
	// Columns is how many panels stand side by side; zero is all.
	Columns int
	// Width and Height are those of one panel; zero is 3.6 by 2.6 inches.
	Width, Height vg.Length
}

// FormatOf returns the format that a file's name asks for, if a page can be written in it.
func FormatOf(path string) (string, error) {
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if formats := []string{"svg", "png", "pdf"}; !slices.Contains(formats, format) {
		return "", fmt.Errorf("the name of a picture ends in one of %v, and %q does not", formats, path)
	}
	return format, nil
}

// Save replaces a file with the page, in the format of the file's name.
func (p Page) Save(path string) error {
	format, err := FormatOf(path)
	if err != nil {
		return err
	}
	return durable.Write(path, func(w io.Writer) error { return p.Write(w, format) })
}

// Write draws the page as svg, png or pdf.
func (p Page) Write(w io.Writer, format string) error {
	if len(p.Panels) == 0 {
		return errors.New("there is nothing to draw")
	}
	columns := min(cmp.Or(p.Columns, len(p.Panels)), len(p.Panels))
	grid := make([][]*plot.Plot, (len(p.Panels)+columns-1)/columns)
	for row := range grid {
		grid[row] = make([]*plot.Plot, columns)
	}
	for i, panel := range p.Panels {
		if panel.err != nil {
			return panel.err
		}
		grid[i/columns][i%columns] = panel.Plot
	}
	key, head := p.key(), margin
	for _, present := range []bool{p.Title != "", len(key) > 0} {
		if present {
			head += headLine
		}
	}
	canvas, err := newCanvas(vg.Length(columns)*cmp.Or(p.Width, 3.6*vg.Inch), vg.Length(len(grid))*cmp.Or(p.Height, 2.6*vg.Inch)+head, format)
	if err != nil {
		return err
	}
	sheet := draw.New(canvas)
	sheet.SetColor(color.White)
	sheet.Fill(sheet.Path())
	p.drawHead(sheet, key)
	tiles := plot.Align(grid, draw.Tiles{Rows: len(grid), Cols: columns, PadX: margin, PadY: margin, PadTop: head, PadBottom: margin, PadLeft: margin, PadRight: margin}, sheet)
	for i, panel := range p.Panels {
		panel.Draw(tiles[i/columns][i%columns])
	}
	_, err = canvas.WriteTo(w)
	return err
}

func newCanvas(width, height vg.Length, format string) (vg.CanvasWriterTo, error) {
	if format == "png" {
		return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(pngDPI))}, nil
	}
	return draw.NewFormattedCanvas(width, height, format)
}

func (p Page) key() (key []keyEntry) {
	for _, panel := range p.Panels {
		for _, entry := range panel.key {
			if !slices.ContainsFunc(key, func(e keyEntry) bool { return e.name == entry.name }) {
				key = append(key, entry)
			}
		}
	}
	return key
}

// drawHead centres the title, and under it the key in one row.
func (p Page) drawHead(sheet draw.Canvas, key []keyEntry) {
	const thumbnail, space, between vg.Length = 20, 4, 14
	style := p.Panels[0].Title.TextStyle
	at := vg.Point{X: sheet.Center().X, Y: sheet.Max.Y - margin/2 - headLine/2}
	style.Font.Size, style.YAlign = 13, draw.YCenter
	if p.Title != "" {
		sheet.FillText(style, at, p.Title)
		at.Y -= headLine
	}
	style.Font.Size, style.XAlign = 10, draw.XLeft
	width := func(entry keyEntry) vg.Length { return thumbnail + space + style.Width(entry.name) + between }
	at.X += between / 2
	for _, entry := range key {
		at.X -= width(entry) / 2
	}
	for _, entry := range key {
		box := draw.Canvas{Canvas: sheet.Canvas, Rectangle: vg.Rectangle{Min: at.Sub(vg.Point{Y: space}), Max: at.Add(vg.Point{X: thumbnail, Y: space})}}
		for _, t := range entry.thumbnails {
			t.Thumbnail(&box)
		}
		sheet.FillText(style, at.Add(vg.Point{X: thumbnail + space}), entry.name)
		at.X += width(entry)
	}
}
