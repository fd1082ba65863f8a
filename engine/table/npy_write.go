package table

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"github.com/rootnum/rootnum/internal/durable"
)

// The .npy format is described in the documentation of numpy.lib.format.
const (
	npyMagic     = "\x93NUMPY"
	npyAlignment = 64
)

var npyElements = [...]string{Int32: "<i4", Float32: "<f4", Int16: "<i2"}

func (c Column) npyType() string {
	return [...]string{Text: fmt.Sprintf("|S%d", c.Width), Int: "<i8", Float: "<f8"}[c.Kind]
}

// npyHeader has the same length whatever the number of rows, so that it can be
// written again in place.
func npyHeader(s Schema, rows int64) []byte {
	descr, shape := "'"+npyElements[s.Element]+"'", fmt.Sprintf("(%d, %d)", rows, s.Length)
	if len(s.Columns) > 0 {
		var fields []string
		for _, column := range s.Columns {
			fields = append(fields, fmt.Sprintf("('%s', '%s')", column.Name, column.npyType()))
		}
		if s.Vector != "" {
			fields = append(fields, fmt.Sprintf("('%s', %s, (%d,))", s.Vector, descr, s.Length))
		}
		descr, shape = "["+strings.Join(fields, ", ")+"]", fmt.Sprintf("(%d,)", rows)
	}
	dict := fmt.Sprintf("{'descr': %s, 'fortran_order': False, 'shape': %s, }", descr, shape)
	const prefix, countDigits = len(npyMagic) + 4, 19
	longest := prefix + len(dict) - len(fmt.Sprint(rows)) + countDigits
	length := (longest/npyAlignment+1)*npyAlignment - prefix
	header := binary.LittleEndian.AppendUint16([]byte(npyMagic+"\x01\x00"), uint16(length))
	return fmt.Appendf(header, "%-*s\n", length-1, dict)
}

type npyWriter struct {
	schema Schema
	rows   int64
	row    []byte
	out    *bufio.Writer
	// file gets the array from offset on. It is the destination if that can seek,
	// and otherwise the spool.
	file        io.WriteSeeker
	offset      int64
	spool       *os.File
	destination io.Writer
}

func newNPYWriter(destination io.Writer, schema Schema) (*npyWriter, error) {
	for _, column := range schema.Columns {
		if column.Kind == Text && column.Width <= 0 {
			return nil, fmt.Errorf("text column %q needs a width in .npy", column.Name)
		}
	}
	for _, name := range append(schema.columnNames(), schema.Vector) {
		if strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' || r == '\'' || r == '\\' }) {
			return nil, fmt.Errorf("%q cannot name a field in .npy", name)
		}
	}
	w := &npyWriter{schema: schema, destination: destination}
	if file, ok := destination.(io.WriteSeeker); ok {
		if offset, err := file.Seek(0, io.SeekCurrent); err == nil {
			w.file, w.offset = file, offset
		}
	}
	if w.file == nil {
		spool, err := durable.Scratch()
		if err != nil {
			return nil, err
		}
		w.file, w.spool = spool, spool
	}
	w.out = bufio.NewWriterSize(w.file, bufferSize)
	return w, nil
}

func (w *npyWriter) Write(r Record) error {
	if r.length() != w.schema.Length {
		return errors.New(".npy cannot hold a missing vector")
	}
	row := w.row[:0]
	if w.rows == 0 {
		// Until Close, the header claims more than any file holds, so that a file cut
		// short by a crash does not open as a small, valid array.
		row = npyHeader(w.schema, math.MaxInt64)
	}
	for i, column := range w.schema.Columns {
		text, _ := r.Scalars[i].(string)
		switch value := r.Scalars[i].(type) {
		case int64:
			row = binary.LittleEndian.AppendUint64(row, uint64(value))
		case float64:
			row = binary.LittleEndian.AppendUint64(row, math.Float64bits(value))
		default:
			if column.Kind != Text {
				return fmt.Errorf(".npy cannot hold a missing %q", column.Name)
			}
			if len(text) > column.Width {
				return fmt.Errorf("%q is longer than its %d bytes in .npy", column.Name, column.Width)
			}
			row = append(append(row, text...), make([]byte, column.Width-len(text))...)
		}
	}
	if w.schema.Element == Int16 {
		for _, n := range r.Ints {
			row = binary.LittleEndian.AppendUint16(row, uint16(n))
		}
	} else {
		for _, n := range r.Ints {
			row = binary.LittleEndian.AppendUint32(row, uint32(n))
		}
	}
	for _, x := range r.Floats {
		row = binary.LittleEndian.AppendUint32(row, math.Float32bits(x))
	}
	w.row = row
	w.rows++
	_, err := w.out.Write(row)
	return err
}

func (w *npyWriter) Close() error {
	err := w.finishHeader()
	if w.spool == nil {
		return err
	}
	if err == nil {
		_, err = io.Copy(w.destination, io.NewSectionReader(w.spool, 0, math.MaxInt64))
	}
	return errors.Join(err, w.spool.Close())
}

func (w *npyWriter) finishHeader() error {
	if err := w.out.Flush(); err != nil {
		return err
	}
	end, err := w.file.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	if _, err := w.file.Seek(w.offset, io.SeekStart); err != nil {
		return err
	}
	if _, err := w.file.Write(npyHeader(w.schema, w.rows)); err != nil {
		return err
	}
	if newEnd, err := w.file.Seek(0, io.SeekEnd); err != nil {
		return err
	} else if w.rows > 0 && newEnd > end {
		return errors.New(".npy cannot be written to a file opened for appending")
	}
	return nil
}
