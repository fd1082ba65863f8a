// Package parquetfile reads the rows of a Parquet file that may come from anyone.
//
// The Parquet library trusts its input. Here a damaged or hostile file costs
// bounded memory, and gives an error that wraps [badinput.ErrMalformed] or
// [badinput.ErrLimit].
package parquetfile

import (
	"cmp"
	"errors"
	"io"
	"iter"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/rootnum/rootnum/internal/badinput"
)

// Magic starts and ends a Parquet file.
const Magic = "PAR1"

// maxRowBytes bounds what one row can make a reader allocate.
const maxRowBytes = 256 << 20

// File is a Parquet file whose footer has been checked.
type File struct {
	*parquet.File
	Leaves []Leaf
}

// Leaf describes a column of values, which lie Depth lists deep in the top-level
// field that it is named for.
type Leaf struct {
	Name string
	// Fields is the way down to it through structs.
	Fields []string
	Depth  int
	Kind   parquet.Kind
	// Unsigned, Short (signed, of 16 bits) and Decimal say how to read an integer.
	Unsigned, Short bool
	Decimal         *format.DecimalType
	UUID            bool

	// definitions is the highest definition level, and width the bytes of a fixed-length value.
	definitions, width int
}

// Open reads a file's footer.
func Open(in io.ReaderAt, size int64) (*File, error) {
	file := new(File)
	return file, guard(func() (err error) {
		if err := checkFooter(in, size); err != nil {
			return err
		}
		file.File, err = parquet.OpenFile(in, size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
		if err != nil {
			return err
		}
		for _, path := range file.Schema().Columns() {
			column, _ := file.Schema().Lookup(path...)
			leaf := Leaf{Name: path[0], Depth: column.MaxRepetitionLevel, definitions: column.MaxDefinitionLevel, Kind: column.Node.Type().Kind()}
			leaf.Fields = slices.DeleteFunc(slices.Clone(path[1:]), func(name string) bool { return leaf.Depth > 0 && isListLevel(name) })
			if leaf.Kind == parquet.FixedLenByteArray {
				leaf.width = column.Node.Type().Length()
			}
			if logical := column.Node.Type().LogicalType(); logical != nil {
				integer, isInteger := logical.Value.(*format.IntType)
				leaf.Unsigned = isInteger && !integer.IsSigned
				leaf.Short = isInteger && integer.IsSigned && integer.BitWidth == 16
				leaf.Decimal, _ = logical.Value.(*format.DecimalType)
				_, leaf.UUID = logical.Value.(*format.UUIDType)
			}
			file.Leaves = append(file.Leaves, leaf)
		}
		return nil
	})
}

// isListLevel is true of the names that writers give to the levels of a list.
func isListLevel(name string) bool {
	return slices.Contains([]string{"list", "element", "item", "array", "bag", "array_element"}, name)
}

// Rows streams the values that each row has in the used leaves, indexed by leaf.
// They last until the next row.
func (file *File) Rows(used []int) iter.Seq2[[][]parquet.Value, error] {
	return func(yield func([][]parquet.Value, error) bool) {
		row := make([][]parquet.Value, len(file.Leaves))
		cursors := make([]columnCursor, len(used))
		for g, group := range file.RowGroups() {
			err := guard(func() error {
				for k, i := range used {
					cursors[k] = columnCursor{in: parquet.NewColumnChunkValueReader(group.ColumnChunks()[i]), isList: file.Leaves[i].Depth > 0}
				}
				return file.checkPages(g, used)
			})
			next := func() (err error) {
				room := maxRowBytes
				for k := 0; k < len(used) && err == nil; k++ {
					row[used[k]], err = cursors[k].readRow(row[used[k]][:0], &room)
				}
				return err
			}
			for n := int64(0); n < group.NumRows() && err == nil; n++ {
				if err = guard(next); err == nil && !yield(row, nil) {
					return
				}
			}
			if err != nil {
				yield(nil, err)
				return
			}
		}
	}
}

// guard runs a step of the Parquet library, which can panic on a damaged file.
func guard(step func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = badinput.Malformedf("damaged Parquet file: %v", cause)
		}
	}()
	err = step()
	if err == nil || errors.Is(err, badinput.ErrLimit) || errors.Is(err, badinput.ErrMalformed) {
		return err
	}
	return badinput.Malformedf("damaged Parquet file: %.200q", err)
}

// columnCursor cuts a column's values into rows. The library's own reader of rows
// puts no bound on their size, and cannot leave out the columns that we ignore.
type columnCursor struct {
	in     parquet.ValueReader
	isList bool
	buffer [256]parquet.Value
	unread []parquet.Value
}

func (c *columnCursor) readRow(row []parquet.Value, room *int) ([]parquet.Value, error) {
	const valueBytes = 24
	for len(row) == 0 || c.isList {
		if len(c.unread) == 0 {
			n, err := c.in.ReadValues(c.buffer[:])
			if n == 0 && errors.Is(err, io.EOF) && len(row) > 0 {
				break
			}
			if n == 0 {
				return nil, cmp.Or(err, io.ErrNoProgress)
			}
			c.unread = c.buffer[:n]
		}
		value := c.unread[0]
		if len(row) > 0 && value.RepetitionLevel() == 0 {
			break
		}
		if kind := value.Kind(); kind == parquet.ByteArray || kind == parquet.FixedLenByteArray {
			*room -= len(value.ByteArray())
			value = value.Clone()
		}
		if *room -= valueBytes; *room < 0 {
			return nil, badinput.Limitf("a Parquet row takes more than %d bytes", maxRowBytes)
		}
		row, c.unread = append(row, value), c.unread[1:]
	}
	return row, nil
}
