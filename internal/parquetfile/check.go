package parquetfile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"math/bits"

	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/rootnum/rootnum/internal/badinput"
)

// The Parquet library allocates whatever a file's counts and sizes claim, and Go
// cannot recover from running out of memory. So every such claim is checked here
// first, following the layout in the parquet-format specification.
const (
	maxFooterBytes = 32 << 20
	// maxFooterItems bounds the structures in the footer's lists.
	maxFooterItems = 1 << 18
	// maxHeaderBytes bounds the header of a page.
	maxHeaderBytes = 64 << 10
	// maxPageBytes bounds the decoded pages, one a column, that are open at once.
	maxPageBytes = 256 << 20
)

const oldDictionary = format.PlainDictionary //nolint:staticcheck // Files are still written with it.

var errClaim = errors.New("a size does not match the data")

func checkFooter(in io.ReaderAt, size int64) error {
	var tail [8]byte
	if n, _ := in.ReadAt(tail[:], size-int64(len(tail))); n < len(tail) || string(tail[4:]) != Magic {
		return errors.New("it is cut short")
	}
	length := int64(binary.LittleEndian.Uint32(tail[:]))
	if length > min(size, maxFooterBytes) {
		return errClaim
	}
	footer := make([]byte, length)
	if _, err := in.ReadAt(footer, size-int64(len(tail))-length); err != nil {
		return err
	}
	var metadata format.FileMetaData
	if _, err := decodeThrift(footer, &metadata); err != nil {
		return err
	}
	groups := len(metadata.RowGroups)
	for _, element := range metadata.Schema {
		if element.NumChildren.V > 0 {
			groups++
		}
	}
	if len(metadata.Schema) > 1<<14 || len(metadata.Schema)*groups > 4*maxFooterItems {
		return badinput.Limitf("the Parquet file has too many columns or row groups")
	}
	return nil
}

// decodeThrift decodes the structure at the start of data, once a dry run has seen
// that every list and string in it is really there. It returns the length.
func decodeThrift(data []byte, into any) (int, error) {
	protocol := new(thrift.CompactProtocol)
	walk := thriftWalk{Reader: protocol.NewReaderFromBytes(data)}
	if err := walk.skip(thrift.STRUCT, 0); err != nil {
		return 0, err
	}
	return walk.BytesRead(), thrift.Unmarshal(protocol, data[:walk.BytesRead()], into)
}

type thriftWalk struct {
	thrift.Reader
	items int
}

func (w *thriftWalk) skip(t thrift.Type, depth int) (err error) {
	const maxDepth = 16
	if depth > maxDepth {
		return errClaim
	}
	switch t {
	case thrift.TRUE, thrift.FALSE, thrift.I8:
		_, err = w.ReadInt8()
	case thrift.I16, thrift.I32, thrift.I64:
		_, err = w.ReadInt64()
	case thrift.DOUBLE:
		_, err = w.ReadFloat64()
	case thrift.BINARY:
		_, err = w.ReadBytes()
	case thrift.LIST:
		var list thrift.List
		if list, err = w.ReadList(); list.Type == thrift.STRUCT {
			w.items += int(list.Size)
		}
		for i := int32(0); i < list.Size && err == nil; i++ {
			err = w.skip(list.Type, depth+1)
		}
	case thrift.STRUCT:
		for err == nil && w.items <= maxFooterItems {
			var field thrift.Field
			if field, err = w.ReadField(); err != nil || field.Type == thrift.STOP {
				return err
			}
			// A field's type holds its value if that is a boolean.
			if field.Type != thrift.TRUE && field.Type != thrift.FALSE {
				err = w.skip(field.Type, depth+1)
			}
		}
		fallthrough
	default:
		if err == nil {
			err = errClaim
		}
	}
	return err
}

// checkPages checks every page that the used leaves have in a row group.
func (file *File) checkPages(group int, used []int) error {
	room := maxPageBytes
	for _, i := range used {
		chunk := file.Metadata().RowGroups[group].Columns[i].MetaData
		if chunk.Codec != file.Metadata().RowGroups[0].Columns[i].MetaData.Codec {
			return errors.New("a column changes its compression")
		}
		start := chunk.DataPageOffset
		if chunk.DictionaryPageOffset != 0 {
			start = chunk.DictionaryPageOffset
		}
		in := bufio.NewReaderSize(io.NewSectionReader(file.File, start, chunk.TotalCompressedSize), maxHeaderBytes)
		largest := 0
		for {
			head, _ := in.Peek(maxHeaderBytes)
			if len(head) == 0 {
				break
			}
			var header format.PageHeader
			length, err := decodeThrift(head, &header)
			if err != nil {
				return err
			}
			values := max(0, header.DataPageHeader.V.NumValues, header.DataPageHeaderV2.V.NumValues, header.DictionaryPageHeader.V.NumValues)
			width := max(8, file.Leaves[i].width)
			largest = max(largest, int(max(header.CompressedPageSize, header.UncompressedPageSize)), int(values)*width)
			if header.CompressedPageSize < 0 || header.UncompressedPageSize < 0 || int64(header.CompressedPageSize) > file.Size() {
				return errClaim
			}
			if largest > room {
				return badinput.Limitf("the Parquet file's pages take more than %d bytes; write it with smaller pages or row groups", maxPageBytes)
			}
			page := make([]byte, length+int(header.CompressedPageSize))
			if _, err := io.ReadFull(in, page); err != nil {
				return err
			}
			if err := checkPage(header, page[length:], chunk.Codec, file.Leaves[i]); err != nil {
				return err
			}
		}
		room -= largest
	}
	return nil
}

// checkPage sees that no stream in a page decodes to more than its header says.
// Like the library, it runs under guard, and may panic on a bad offset.
func checkPage(header format.PageHeader, data []byte, codec format.CompressionCodec, leaf Leaf) (err error) {
	var levels [][]byte
	v1, v2 := header.DataPageHeader.V, header.DataPageHeaderV2.V
	count, encoding := v1.NumValues, v1.Encoding
	if header.Type == format.DataPageV2 {
		count, encoding = v2.NumValues, v2.Encoding
		for _, length := range []int32{v2.RepetitionLevelsByteLength, v2.DefinitionLevelsByteLength} {
			levels, data = append(levels, data[:length]), data[length:]
		}
		if v2.IsCompressed.Valid && !v2.IsCompressed.V {
			codec = format.Uncompressed
		}
	}
	if data, err = decompress(data, codec, int(header.UncompressedPageSize)); err != nil || header.Type == format.DictionaryPage {
		if e := header.DictionaryPageHeader.V.Encoding; err == nil && e != format.Plain && e != oldDictionary {
			err = errEncoding(e)
		}
		return err
	}
	// Repetition levels come first, then definition levels, each as wide as its highest.
	widths := [2]int{bits.Len(uint(leaf.Depth)), bits.Len(uint(leaf.definitions))}
	for i, width := range widths {
		if header.Type != format.DataPageV2 {
			if levels = append(levels, nil); width == 0 {
				continue
			}
			if e := [2]format.Encoding{v1.RepetitionLevelEncoding, v1.DefinitionLevelEncoding}[i]; e != format.RLE {
				return errEncoding(e)
			}
			end := 4 + int(binary.LittleEndian.Uint32(data))
			levels[i], data = data[4:end], data[end:]
		}
		if width > 0 && !runsFit(levels[i], width, count) {
			return errClaim
		}
	}
	fits := true
	switch {
	case len(data) == 0, encoding == format.Plain, encoding == format.ByteStreamSplit:
	case encoding == format.RLEDictionary, encoding == oldDictionary:
		fits = runsFit(data[1:], int(data[0]), count)
	case encoding == format.DeltaBinaryPacked, encoding == format.DeltaLengthByteArray:
		// The header is the block size, the miniblocks in a block, and the number of values.
		var n uint64
		for range 3 {
			var length int
			n, length = binary.Uvarint(data)
			data = data[length:]
		}
		fits = n <= uint64(max(count, 0))
	default:
		return errEncoding(encoding)
	}
	if !fits {
		return errClaim
	}
	return nil
}

func errEncoding(e format.Encoding) error {
	return badinput.Malformedf("Parquet's %v encoding is not read; write the file with plain or dictionary encoding", e)
}

// runsFit reports whether a run-length stream holds about count values and no more.
func runsFit(data []byte, width int, count int32) bool {
	// Some writers pad the last bit-packed run to a whole block.
	const padding = 1 << 12
	for left := uint64(max(count, 0)) + padding; len(data) > 0; {
		header, length := binary.Uvarint(data)
		run, size := header>>1, (width+7)/8
		if length <= 0 || run > left {
			return false
		}
		if header&1 == 1 {
			run, size = 8*run, int(run)*width
		}
		// The library reads no value for an empty run, so the two of us would part ways.
		if run > left || run == 0 && len(bytes.Trim(data, "\x00")) > 0 {
			return false
		}
		if run == 0 {
			break
		}
		left, data = left-run, data[min(length+size, len(data)):]
	}
	return true
}

// decompress gives at most size bytes.
func decompress(data []byte, codec format.CompressionCodec, size int) ([]byte, error) {
	var in io.Reader
	switch codec {
	case format.Uncompressed:
		return data, nil
	case format.Snappy:
		if n, err := snappy.DecodedLen(data); err != nil || n > size {
			return nil, errClaim
		}
		return snappy.Decode(nil, data)
	case format.Gzip:
		unzipped, err := gzip.NewReader(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		in = unzipped
	case format.Zstd:
		decoder, err := zstd.NewReader(bytes.NewReader(data), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxPageBytes))
		if err != nil {
			return nil, err
		}
		defer decoder.Close()
		in = decoder
	default:
		return nil, badinput.Malformedf("Parquet's %v compression is not read; write the file with Snappy, Zstandard or gzip", codec)
	}
	plain, err := io.ReadAll(io.LimitReader(in, int64(size)+1))
	if err == nil && len(plain) > size {
		err = errClaim
	}
	return plain, err
}
