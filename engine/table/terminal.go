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

const (
	// maxHeld bounds the rows that wait while the widths are learnt.
	maxHeld = 200
	// maxColumnWidth keeps one long curve from pushing every other row's cells aside.
	maxColumnWidth = 48
)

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
	cells := make([]string, len(r.Scalars))
	for i, value := range r.Scalars {
		switch value := value.(type) {
		case string:
			cells[i] = Printable(value)
		case int64:
			cells[i] = strconv.FormatInt(value, 10)
		case float64:
			cells[i] = strconv.FormatFloat(value, 'g', 6, 64)
		}
	}
	if w.widths != nil {
		return w.writeRow(cells)
	}
	if w.held = append(w.held, cells); len(w.held) < maxHeld {
		return nil
	}
	return w.start()
}

func (w *terminalWriter) start() error {
	headings := w.schema.columnNames()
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
		padding := strings.Repeat(" ", max(w.widths[i]-displayWidth(cell), 0))
		if w.schema.Columns[i].Kind == Text {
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
