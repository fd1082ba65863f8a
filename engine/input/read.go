package input

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"
	"sync"

	"github.com/rootnum/rootnum/internal/badinput"
	"github.com/rootnum/rootnum/internal/parquetfile"
)

// Read streams the rows of a file of curves, in any shape that docs/inputs.md
// lists. A bad row comes with its own Err, and the rest go on. An error beside
// the row concerns the whole file, and is the last thing yielded.
func Read(r io.Reader) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		rd := reader{yield: yield}
		in := bufio.NewReaderSize(r, readBuffer)
		magic, err := in.Peek(len(parquetfile.Magic))
		switch name := binaryFormat(string(magic)); {
		case err != nil && err != io.EOF:
			rd.fail(err)
		case string(magic) == parquetfile.Magic:
			rd.readParquet(r, in)
		case name != "":
			rd.fail(badinput.Malformedf("the file is %s", name))
		default:
			rd.src = newSource(in)
			rd.readText()
		}
	}
}

// binaryFormat names the files that are often mistaken for tables of curves.
func binaryFormat(magic string) string {
	for prefix, name := range map[string]string{
		"PK\x03\x04":       "a workbook or a zip archive; save it as CSV, or unpack it",
		"\xd0\xcf\x11\xe0": "a workbook; save it as CSV",
		"\x1f\x8b":         "compressed with gzip; unpack it first",
		"\x93NUM":          "a NumPy array; save it as CSV or Parquet, with named columns",
	} {
		if strings.HasPrefix(magic, prefix) {
			return name
		}
	}
	if strings.Contains(magic, "\x00") && !strings.HasPrefix(magic, "\xff\xfe") && !strings.HasPrefix(magic, "\xfe\xff") {
		return "not text, or is UTF-16 with no byte-order mark; save it as UTF-8"
	}
	return ""
}

// reader is the state of one Read.
type reader struct {
	src     *source
	yield   func(Row, error) bool
	stopped bool
	// note waits for the next row.
	note string

	preamble
	// class is what the last class line of Stein and Watkins said of its curves.
	class Known
	// program is set once the file has assigned a list, as an LMFDB download does.
	program *program
}

func (r *reader) emit(row Row) {
	if r.stopped || r.src != nil && r.src.err != nil {
		return
	}
	row.Note, r.note = r.note, ""
	r.stopped = !r.yield(row, nil)
}

func (r *reader) fail(err error) {
	if !r.stopped {
		r.yield(Row{}, err)
	}
	r.stopped = true
}

func (r *reader) failAt(line int, err error) { r.fail(fmt.Errorf("line %d: %w", line, err)) }

func (r *reader) readText() {
	for !r.stopped {
		head, ok := r.src.head()
		if !ok {
			break
		}
		text := bytes.TrimLeft(head, " \t\ufeff")
		indent := len(head) - len(text)
		// In a program, a brace alone opens a function.
		if opensObject(text) && (r.program == nil || bytes.Contains(text, []byte(`":`))) {
			r.src.skip(indent)
			r.src.indent = indent
			r.endPreamble(isProse)
			r.readObject()
		} else if name, length := opensList(text); length > 0 {
			r.src.skip(indent + length)
			r.src.indent = indent
			r.endPreamble(hasNoCurve)
			r.readNamedList(name)
		} else {
			r.readPlainLine()
		}
	}
	r.endPreamble(nil)
	if r.src.err != nil {
		r.fail(r.src.err)
	}
}

func (r *reader) readPlainLine() {
	l := r.src.readLine()
	text := trim(l.text)
	switch {
	case l.err == nil && isBlank(text):
	case isComment(text):
		r.noteComment(text)
	case r.program != nil:
		// The code after the data is not for us, but a curve added there still counts.
		if row, ok := r.lineRow(l); ok && isCurve(row) {
			r.emit(row)
		}
	case !r.started:
		r.readPreambleLine(l)
	default:
		if row, ok := r.lineRow(l); ok {
			r.emit(row)
		}
	}
}

// isBlank is true of a spreadsheet's empty row too, and of the rule under the header
// of a table in Markdown.
func isBlank(text string) bool {
	if text != "" && text[0] == '[' {
		return false
	}
	return strings.Trim(text, ` ,;|"`+"\t") == "" || strings.Trim(text, "-|+: ") == "" && strings.Contains(text, "--")
}

// isComment knows those of Sage, Magma and PARI, and the fences of Markdown.
func isComment(text string) bool {
	return strings.HasPrefix(text, "#") || strings.HasPrefix(text, "//") || strings.HasPrefix(text, `\\`) || strings.HasPrefix(text, "```")
}

// pattern is a regular expression that is compiled when it is first used, so that
// no command pays at start for shapes that its file does not have.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
