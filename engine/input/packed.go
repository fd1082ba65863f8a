package input

import (
	"bufio"
	"compress/bzip2"
	"compress/flate"
	"compress/gzip"
	"errors"
	"io"
	"strings"

	"github.com/rootnum/rootnum/internal/badinput"
)

const (
	gzipMagic  = "\x1f\x8b"
	bzip2Magic = "BZh"
	// A tar archive starts with the name of a file, and has its mark at this offset.
	tarOffset, tarMagic = 257, "ustar"
)

// start shows the first bytes of a file: enough for any magic number but tar's, which
// is seen only if it has arrived, since a dialogue over a pipe must not wait for it.
func start(in *bufio.Reader) (string, error) {
	if _, err := in.Peek(4); err != nil && err != io.EOF { // An EOF that is wrapped reports a failure.
		return "", err
	}
	text, err := in.Peek(min(in.Buffered(), tarOffset+len(tarMagic)))
	return string(text), err
}

// unpack returns the contents of a compressed file, or nil if it is not one.
func (s Settings) unpack(magic string, in io.Reader) (io.Reader, error) {
	switch {
	case strings.HasPrefix(magic, gzipMagic):
		contents, err := gzip.NewReader(in)
		return &unpacked{contents: contents, limit: s.MaxUnpacked}, unpackingError(err)
	case strings.HasPrefix(magic, bzip2Magic):
		return &unpacked{contents: bzip2.NewReader(in), limit: s.MaxUnpacked}, nil
	}
	return nil, nil
}

type unpacked struct {
	contents    io.Reader
	size, limit int64
}

func (u *unpacked) Read(p []byte) (int, error) {
	n, err := u.contents.Read(p)
	if u.size += int64(n); u.limit > 0 && u.size > u.limit {
		return 0, badinput.Limitf("the file unpacks to more than %d bytes", u.limit)
	}
	return n, unpackingError(err)
}

// unpackingError tells damage to the file from a failure to fetch it.
func unpackingError(err error) error {
	_, badFlate := errors.AsType[flate.CorruptInputError](err)
	_, badBzip2 := errors.AsType[bzip2.StructuralError](err)
	if badFlate || badBzip2 || errors.Is(err, gzip.ErrHeader) || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, io.ErrUnexpectedEOF) {
		return badinput.Malformedf("the compressed file is damaged or cut short: %v", err)
	}
	return err
}

// binaryFormat names the files that are often mistaken for tables of curves.
func binaryFormat(magic string) string {
	for prefix, name := range map[string]string{
		"PK\x03\x04":       "a workbook or a zip archive; save it as CSV, or unpack it",
		"\xd0\xcf\x11\xe0": "a workbook; save it as CSV",
		gzipMagic:          "compressed twice; unpack it first",
		"\xfd7zX":          "compressed with xz; unpack it first",
		"\x28\xb5\x2f\xfd": "compressed with Zstandard; unpack it first",
		"7z\xbc\xaf":       "a 7-Zip archive; unpack it first",
		"\x93NUM":          "a NumPy array; save it as CSV or Parquet, with named columns",
		"ARROW1":           "Arrow or Feather; save it as Parquet",
		"%PDF":             "a PDF; copy its curves into a text file",
	} {
		if strings.HasPrefix(magic, prefix) {
			return name
		}
	}
	switch first := magic[:min(len(magic), 4)]; {
	case strings.HasSuffix(magic, "\x00"+tarMagic):
		return "a tar archive; unpack it first"
	case strings.Contains(first, "\x00") && !strings.HasPrefix(first, "\xff\xfe") && !strings.HasPrefix(first, "\xfe\xff"):
		return "not text, or is UTF-16 with no byte-order mark; save it as UTF-8"
	}
	return ""
}
