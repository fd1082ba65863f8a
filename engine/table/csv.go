package table

import (
	"bufio"
	"io"
	"strconv"
	"strings"
)

// csvWriter gives each entry of the vector a column. It formats numbers straight
// into one buffer, where encoding/csv would need a string for each.
type csvWriter struct {
	out    *bufio.Writer
	length int
	line   []byte
}

func newCSVWriter(w io.Writer, schema Schema) (*csvWriter, error) {
	writer := &csvWriter{out: bufio.NewWriterSize(w, bufferSize), length: schema.Length}
	_, err := writer.out.Write(CSVHeader(schema))
	return writer, err
}

func (w *csvWriter) Write(r Record) error {
	w.line = appendRecord(w.line[:0], r, w.length)
	_, err := w.out.Write(w.line)
	return err
}

// CSVHeader returns the first line of a table.
func CSVHeader(schema Schema) []byte {
	names := append(schema.columnNames(), schema.Labels...)
	for i := len(schema.Labels); i < schema.Length; i++ {
		names = append(names, schema.Vector+"_"+strconv.Itoa(i))
	}
	var line []byte
	for _, name := range names {
		line = append(appendCell(line, name), ',')
	}
	return endLine(line)
}

// CSVLine returns the line that a Writer would write for a record.
func CSVLine(r Record) []byte { return appendRecord(nil, r, r.length()) }

// appendRecord leaves empty the cells of a vector shorter than length.
func appendRecord(line []byte, r Record, length int) []byte {
	for _, value := range r.Scalars {
		switch value := value.(type) {
		case string:
			line = appendCell(line, value)
		case int:
			line = strconv.AppendInt(line, int64(value), 10)
		case int64:
			line = strconv.AppendInt(line, value, 10)
		case float64:
			line = strconv.AppendFloat(line, value, 'g', -1, 64)
		}
		line = append(line, ',')
	}
	for _, n := range r.Ints {
		line = append(strconv.AppendInt(line, int64(n), 10), ',')
	}
	for _, x := range r.Floats {
		line = append(strconv.AppendFloat(line, float64(x), 'g', -1, 32), ',')
	}
	for range length - r.length() {
		line = append(line, ',')
	}
	return endLine(line)
}

// endLine puts a line end in place of the last comma.
func endLine(line []byte) []byte { return append(line[:max(len(line)-1, 0)], '\n') }

func (w *csvWriter) Close() error { return w.out.Flush() }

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
