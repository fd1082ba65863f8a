package table

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
)

// maxRowBytes bounds what the header of a .npy file can make a reader allocate.
const maxRowBytes = 256 << 20

func openNPY(file io.ReaderAt, size int64) (*Records, error) {
	prefix := make([]byte, len(npyMagic)+4)
	if _, err := file.ReadAt(prefix, 0); err != nil || prefix[len(npyMagic)] != 1 {
		return nil, errors.New("not a .npy file of version 1")
	}
	dict := make([]byte, binary.LittleEndian.Uint16(prefix[len(prefix)-2:]))
	if n, _ := file.ReadAt(dict, int64(len(prefix))); n < len(dict) {
		return nil, errors.New("the .npy header is cut short")
	}
	schema, rows, ok := parseNPYHeader(string(dict))
	if !ok {
		return nil, errors.New("the .npy file is not an int16, int32 or float32 matrix, or a structured array as rootnum writes")
	}
	rowSize := 4 * int64(schema.Length)
	if schema.Element == Int16 {
		rowSize /= 2
	}
	for _, column := range schema.Columns {
		rowSize += int64(column.npySize())
	}
	start := int64(len(prefix) + len(dict))
	switch {
	case rowSize > maxRowBytes:
		return nil, fmt.Errorf("a .npy row is longer than %d bytes", maxRowBytes)
	case rows > size/max(rowSize, 1) || rows*rowSize != size-start:
		return nil, errors.New("the .npy file is unfinished or damaged: its size does not match its header")
	}
	all := func(yield func(Record, error) bool) {
		in := bufio.NewReaderSize(io.NewSectionReader(file, start, size-start), bufferSize)
		row := make([]byte, min(rowSize, size))
		for range rows {
			if _, err := io.ReadFull(in, row); err != nil {
				yield(Record{}, err)
				return
			}
			if !yield(decodeNPYRow(schema, row), nil) {
				return
			}
		}
	}
	return &Records{Schema: schema, Len: rows, all: all}, nil
}

func (c Column) npySize() int {
	if c.Kind == Text {
		return c.Width
	}
	return 8
}

func parseNPYHeader(dict string) (s Schema, rows int64, ok bool) {
	dictPattern := regexp.MustCompile(`^\{'descr': (?:'(<[if][24])'|\[(.+)\]), 'fortran_order': False, 'shape': \((\d{1,19}),(?: (\d{1,9}))?\), \} *\n$`)
	fieldPattern := regexp.MustCompile(`^\('([^']+)', '(<[if][248]|\|S([1-9]\d{0,8}))'(?:, \((\d{1,9}),\))?\)(?:, |$)`)
	m := dictPattern.FindStringSubmatch(dict)
	if m == nil {
		return s, 0, false
	}
	matrixType, fields, matrixLength := m[1], m[2], m[4]
	rows, err := strconv.ParseInt(m[3], 10, 64)
	if err != nil || (matrixType == "") != (matrixLength == "") {
		return s, 0, false
	}
	if matrixType != "" {
		fields = "('values', '" + matrixType + "', (" + matrixLength + ",))"
	}
	for fields != "" {
		field := fieldPattern.FindStringSubmatch(fields)
		if field == nil || s.Vector != "" {
			return s, 0, false
		}
		fields = fields[len(field[0]):]
		name, dtype, isVector := field[1], field[2], field[4] != ""
		width, _ := strconv.Atoi(field[3])
		s.Length, _ = strconv.Atoi(field[4])
		switch element := slices.Index(npyElements[:], dtype); {
		case isVector && element >= 0:
			s.Vector, s.Element = name, Element(element)
		case !isVector && dtype == "<i8":
			s.Columns = append(s.Columns, Column{Name: name, Kind: Int})
		case !isVector && dtype == "<f8":
			s.Columns = append(s.Columns, Column{Name: name, Kind: Float})
		case !isVector && width > 0:
			s.Columns = append(s.Columns, Column{Name: name, Kind: Text, Width: width})
		default:
			return s, 0, false
		}
	}
	return s, rows, true
}

func decodeNPYRow(s Schema, row []byte) (r Record) {
	for _, column := range s.Columns {
		var value any
		switch column.Kind {
		case Text:
			value = string(bytes.TrimRight(row[:column.Width], "\x00"))
		case Int:
			value = int64(binary.LittleEndian.Uint64(row))
		case Float:
			value = math.Float64frombits(binary.LittleEndian.Uint64(row))
		}
		r.Scalars, row = append(r.Scalars, value), row[column.npySize():]
	}
	r.allocate(s.Element, s.Length)
	for i := range r.Ints {
		if s.Element == Int16 {
			r.Ints[i] = int32(int16(binary.LittleEndian.Uint16(row[2*i:])))
		} else {
			r.Ints[i] = int32(binary.LittleEndian.Uint32(row[4*i:]))
		}
	}
	for i := range r.Floats {
		r.Floats[i] = math.Float32frombits(binary.LittleEndian.Uint32(row[4*i:]))
	}
	return r
}
