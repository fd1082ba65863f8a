package table

import (
	"bufio"
	"encoding/json"
	"io"
)

// jsonlWriter writes an object for each record, without the scalars that are nil.
type jsonlWriter struct {
	out *bufio.Writer
	// keys has the columns' names, each quoted and with its colon.
	keys []string
	line []byte
}

func newJSONLWriter(w io.Writer, schema Schema) *jsonlWriter {
	keys := schema.columnNames()
	for i, key := range keys {
		quoted, _ := json.Marshal(key) // A string always encodes.
		keys[i] = string(quoted) + ":"
	}
	return &jsonlWriter{out: bufio.NewWriterSize(w, bufferSize), keys: keys}
}

func (w *jsonlWriter) Write(r Record) error {
	line := append(w.line[:0], '{')
	for i, value := range r.Scalars {
		if value == nil {
			continue
		}
		text, err := json.Marshal(value)
		if err != nil {
			return err
		}
		line = append(append(append(line, w.keys[i]...), text...), ',')
	}
	w.line = append(line[:max(len(line)-1, 1)], "}\n"...)
	_, err := w.out.Write(w.line)
	return err
}

func (w *jsonlWriter) Close() error { return w.out.Flush() }
