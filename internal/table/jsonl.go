package table

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math"
)

// jsonlWriter writes an object for each record, without the scalars that are nil.
type jsonlWriter struct {
	out *bufio.Writer
	// keys has the columns' names and then the vector's, each quoted and with its colon.
	keys []string
	line []byte
}

func newJSONLWriter(w io.Writer, schema Schema) *jsonlWriter {
	keys := append(schema.headings(0), schema.Vector)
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
	for _, x := range r.Floats {
		if math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) {
			return fmt.Errorf("JSON cannot hold %v", x)
		}
	}
	if r.length() > 0 {
		line = append(append(line, w.keys[len(r.Scalars)]...), '[')
		for i := range r.length() {
			line = append(r.appendEntry(line, i), ',')
		}
		line = append(line[:len(line)-1], "],"...)
	}
	w.line = append(line[:max(len(line)-1, 1)], "}\n"...)
	_, err := w.out.Write(w.line)
	return err
}

func (w *jsonlWriter) Close() error { return w.out.Flush() }
