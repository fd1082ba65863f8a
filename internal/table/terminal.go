package table

import (
	"bufio"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// maxColumnWidth keeps one long curve from pushing every other row's cells aside.
const maxColumnWidth = 48

// terminalWriter aligns columns to the first maxHeld rows, then streams. A wider
// cell is never cut: it shifts the rest of its own row.
type terminalWriter struct {
	out    *bufio.Writer
	schema Schema
	held   [][]string
	// widths is nil until the heading is written.
	widths []int
}

func newTerminalWriter(w io.Writer, schema Schema) *terminalWriter {
	return &terminalWriter{out: bufio.NewWriterSize(w, bufferSize), schema: schema}
}

func (w *terminalWriter) Write(r Record) error {
	cells := make([]string, 0, len(r.Scalars)+r.length())
	for _, value := range r.Scalars {
		if x, ok := value.(float64); ok {
			value = strconv.FormatFloat(x, 'g', 6, 64)
		}
		cells = append(cells, Printable(scalarText(value)))
	}
	for i := range r.length() {
		cells = append(cells, string(r.appendEntry(nil, i)))
	}
	if w.widths != nil {
		return w.writeRow(cells)
	}
	w.schema.Length = max(w.schema.Length, r.length())
	if w.held = append(w.held, cells); len(w.held) < maxHeld && len(w.held)*len(cells) < bufferSize {
		return nil
	}
	return w.start()
}

func (w *terminalWriter) start() error {
	headings := w.schema.headings(w.schema.Length)
	for i, name := range headings {
		headings[i] = Printable(name)
	}
	rows := append([][]string{headings}, w.held...)
	w.held, w.widths = nil, make([]int, len(headings))
	for _, row := range rows {
		for i, cell := range row {
			if n := displayWidth(cell); n <= maxColumnWidth {
				w.widths[i] = max(w.widths[i], n)
			}
		}
	}
	for _, row := range rows {
		if err := w.writeRow(row); err != nil {
			return err
		}
	}
	return nil
}

func (w *terminalWriter) writeRow(cells []string) error {
	var line strings.Builder
	for i, cell := range cells {
		padding := ""
		if i < len(w.widths) {
			padding = strings.Repeat(" ", max(w.widths[i]-displayWidth(cell), 0))
		}
		if i < len(w.schema.Columns) && w.schema.Columns[i].Kind == Text {
			line.WriteString(cell + padding + "  ")
		} else {
			line.WriteString(padding + cell + "  ")
		}
	}
	_, err := w.out.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	return err
}

func (w *terminalWriter) Close() error {
	if w.widths == nil {
		if err := w.start(); err != nil {
			return err
		}
	}
	return w.out.Flush()
}

func displayWidth(text string) (columns int) {
	for _, r := range text {
		if r < utf8.RuneSelf {
			columns++
		} else if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns += 2
		} else if !unicode.Is(unicode.Mn, r) {
			columns++
		}
	}
	return columns
}
