package figure

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Colour is one of Okabe and Ito's, which the colour-blind can tell apart, or a grey.
type Colour uint32

// The colours.
const (
	Black  Colour = 0x000000
	Grey   Colour = 0x8a8a8a
	Blue   Colour = 0x0072b2
	Red    Colour = 0xd55e00
	Green  Colour = 0x009e73
	Amber  Colour = 0xe69f00
	Purple Colour = 0xcc79a7

	gridGrey Colour = 0xe8e8e8
)

// Nth returns the colour of the i-th of several series that have none of their own.
func Nth(i int) Colour {
	colours := [...]Colour{Blue, Red, Green, Amber, Purple, Grey, Black}
	return colours[i%len(colours)]
}

// OfRootNumber returns the paper's colour for a root number.
func OfRootNumber(w int) Colour {
	if w > 0 {
		return Blue
	}
	return Red
}

// RGBA implements color.Color.
func (c Colour) RGBA() (r, g, b, a uint32) { return c.withAlpha(255).RGBA() }

func (c Colour) withAlpha(alpha uint8) color.NRGBA {
	return color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), alpha}
}

// glyph tells the marks of each colour apart on a page printed in black.
func (c Colour) glyph() draw.GlyphStyle {
	style := draw.GlyphStyle{Color: c, Radius: 1.8, Shape: draw.CircleGlyph{}}
	switch c {
	case Red:
		style.Shape = draw.BoxGlyph{}
	case Green:
		style.Shape = draw.PyramidGlyph{}
	case Amber:
		style.Shape = draw.RingGlyph{}
	}
	return style
}

// Style is how a series is drawn.
type Style int

// The styles.
const (
	Line       Style = iota // with any interval as a band
	Dashed                  // for a reference or a fit
	LinePoints              // with any interval as error bars
	Dots                    // small points, for thousands
)

func (s Style) line(c Colour) draw.LineStyle {
	if s == Dashed {
		return draw.LineStyle{Color: c, Width: 0.8, Dashes: []vg.Length{3, 2}}
	}
	return draw.LineStyle{Color: c, Width: 1.2}
}
