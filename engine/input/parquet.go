package input

import (
	"fmt"
	"io"
	"math"
	"math/big"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/rootnum/rootnum/internal/durable"
	"github.com/rootnum/rootnum/internal/parquetfile"
)

// readParquet reads a file in place, and spools any other stream, because
// Parquet's index is at its end. The stream is original, with its start buffered.
func (r *reader) readParquet(original, buffered io.Reader) {
	if file, ok := original.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			r.readParquetAt(file, info.Size())
			return
		}
	}
	spool, err := durable.Scratch()
	if err != nil {
		r.fail(err)
		return
	}
	defer spool.Close()
	if size, err := io.Copy(spool, buffered); err != nil {
		r.fail(err)
	} else {
		r.readParquetAt(spool, size)
	}
}

func (r *reader) readParquetAt(in io.ReaderAt, size int64) {
	file, err := parquetfile.Open(in, size)
	if err != nil {
		r.fail(err)
		return
	}
	names := make([]string, len(file.Leaves))
	for i, leaf := range file.Leaves {
		names[i] = strings.Join(append([]string{leaf.Name}, leaf.Fields...), ".")
	}
	l, err := r.tableLayout(names)
	if err != nil {
		r.fail(err)
		return
	}
	used := slices.Clone(l.used)
	for _, i := range l.rivals {
		if leaf := file.Leaves[i]; leaf.Kind == parquet.ByteArray || leaf.Depth > 0 {
			used = append(used, i)
		}
	}
	number, cells := 0, make([]string, len(names))
	for columns, err := range file.Rows(used) {
		if err != nil {
			r.fail(err)
			return
		}
		for _, i := range used {
			cells[i] = parquetCell(file.Leaves[i], columns[i])
		}
		row := l.row(cells)
		number++
		row.Line = number
		if r.emit(row); r.stopped {
			return
		}
	}
}

// parquetCell spells a column's values in one row as a cell, with lists in brackets.
func parquetCell(leaf parquetfile.Leaf, values []parquet.Value) string {
	if len(values) == 0 || len(values) == 1 && values[0].IsNull() {
		return ""
	}
	if leaf.Depth == 0 {
		return trim(parquetScalar(leaf, values[0]))
	}
	var text strings.Builder
	for i, value := range values {
		opened := leaf.Depth
		if i > 0 {
			opened = max(leaf.Depth-value.RepetitionLevel(), 0)
			text.WriteString(strings.Repeat("]", opened) + ",")
		}
		if text.WriteString(strings.Repeat("[", opened) + parquetScalar(leaf, value)); text.Len() > maxLine {
			// Left unclosed, the list is refused.
			return text.String()
		}
	}
	return text.String() + strings.Repeat("]", leaf.Depth)
}

func parquetScalar(leaf parquetfile.Leaf, value parquet.Value) string {
	if value.IsNull() {
		return ""
	}
	var n *big.Int
	switch leaf.Kind {
	case parquet.Float:
		return floatText(float64(value.Float()), 32, 1<<24)
	case parquet.Double:
		return floatText(value.Double(), 64, 1<<53)
	case parquet.Int32:
		if n = big.NewInt(int64(value.Int32())); leaf.Unsigned {
			n.SetUint64(uint64(value.Uint32()))
		}
	case parquet.Int64:
		if n = big.NewInt(value.Int64()); leaf.Unsigned {
			n.SetUint64(value.Uint64())
		}
	case parquet.ByteArray, parquet.FixedLenByteArray:
		data := value.ByteArray()
		switch {
		case leaf.UUID && len(data) == 16:
			return fmt.Sprintf("%x-%x-%x-%x-%x", data[:4], data[4:6], data[6:8], data[8:10], data[10:])
		case leaf.Decimal != nil && len(data) <= headSize:
		case utf8.Valid(data):
			return string(data)
		default:
			return fmt.Sprintf("%#x", data)
		}
		// A decimal is big-endian, in two's complement.
		if n = new(big.Int).SetBytes(data); len(data) > 0 && data[0] >= 0x80 {
			n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data))))
		}
	default:
		return value.String()
	}
	return decimalText(n, leaf.Decimal)
}

// floatText gives an exponent to any number that may have lost digits, so that it
// is refused as rounded where an integer is wanted.
func floatText(x float64, bits int, exactBelow float64) string {
	if math.Abs(x) >= exactBelow {
		return strconv.FormatFloat(x, 'E', -1, bits)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

func decimalText(n *big.Int, decimal *format.DecimalType) string {
	if decimal == nil || decimal.Scale == 0 {
		return n.String()
	}
	const maxScale = 76
	if decimal.Scale < 0 || decimal.Scale > maxScale {
		return n.String() + "E" + strconv.Itoa(-int(decimal.Scale))
	}
	return new(big.Rat).SetFrac(n, new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(decimal.Scale)), nil)).RatString()
}
