package table

import (
	"bufio"
	"io"
	"slices"
	"strings"
)

// csvWriter gives each entry of the vector a column. It formats numbers straight
// into one buffer, where encoding/csv would need a string for each.
type csvWriter struct {
	out     *bufio.Writer
	schema  Schema
	started bool
	// held are failures that came before any vector had shown its length.
	held []Record
	line []byte
}

func newCSVWriter(w io.Writer, schema Schema) *csvWriter {
	if schema.Length == 0 {
		schema.Length = len(schema.Labels)
	}
	return &csvWriter{out: bufio.NewWriterSize(w, bufferSize), schema: schema}
}

func (w *csvWriter) Write(r Record) error {
	if !w.started {
		if w.schema.Vector != "" && w.schema.Length == 0 && r.length() == 0 && len(w.held) < maxHeld {
			w.held = append(w.held, Record{Scalars: slices.Clone(r.Scalars)})
			return nil
		}
		w.schema.Length = max(w.schema.Length, r.length())
		if err := w.start(); err != nil {
			return err
		}
	}
	if r.length() > w.schema.Length {
		return errLength(r.length(), w.schema.Length)
	}
	line := w.line[:0]
	for _, value := range r.Scalars {
		line = append(appendCell(line, scalarText(value)), ',')
	}
	for i := range w.schema.Length {
		if i < r.length() {
			line = r.appendEntry(line, i)
		}
		line = append(line, ',')
	}
	return w.endLine(line)
}

func (w *csvWriter) start() error {
	w.started = true
	var line []byte
	for _, name := range w.schema.headings(w.schema.Length) {
		line = append(appendCell(line, name), ',')
	}
	err := w.endLine(line)
	for i := 0; i < len(w.held) && err == nil; i++ {
		err = w.Write(w.held[i])
	}
	return err
}

func (w *csvWriter) endLine(line []byte) error {
	w.line = append(line[:max(len(line)-1, 0)], '\n')
	_, err := w.out.Write(w.line)
	return err
}

func (w *csvWriter) Close() error {
	if !w.started {
		if err := w.start(); err != nil {
			return err
		}
	}
	return w.out.Flush()
}

func appendCell(line []byte, text string) []byte {
	text = Printable(text)
	if needsGuard(text) {
		text = "'" + text
	}
	// A spreadsheet may take a semicolon for the separator, and start a formula after it.
	if !strings.ContainsAny(text, `,;"`) {
		return append(line, text...)
	}
	line = append(line, '"')
	line = append(line, strings.ReplaceAll(text, `"`, `""`)...)
	return append(line, '"')
}
