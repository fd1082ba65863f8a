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

// Read is [Settings.Read] for a file that speaks for itself.
func Read(r io.Reader) iter.Seq2[Row, error] { return Settings{}.Read(r) }

// Read streams the rows of a file of curves, in any shape that docs/inputs.md
// lists. A bad row comes with its own Err, and the rest go on. An error beside
// the row concerns the whole file, and is the last thing yielded.
func (s Settings) Read(r io.Reader) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		rd := reader{Settings: s, yield: yield}
		if err := rd.readFile(r, true); err != nil {
			rd.fail(err)
		}
	}
}

func (r *reader) readFile(file io.Reader, mayUnpack bool) error {
	in := bufio.NewReaderSize(file, readBuffer)
	magic, err := start(in)
	if err != nil {
		return err
	}
	if mayUnpack {
		if contents, err := r.unpack(magic, in); err != nil {
			return err
		} else if contents != nil {
			return r.readFile(contents, false)
		}
	}
	if name := binaryFormat(magic); name != "" {
		return badinput.Malformedf("the file is %s", name)
	}
	if strings.HasPrefix(magic, parquetfile.Magic) {
		r.readParquet(file, in)
	} else {
		r.src = newSource(in)
		r.readText()
	}
	return nil
}

// reader is the state of one Read.
type reader struct {
	Settings
	src     *source
	yield   func(Row, error) bool
	stopped bool
	// note waits for the next row.
	note string

	preamble
	// class is what the last class line of Stein and Watkins said of its curves.
	class Known
	// lastClass and lastRank are those of the last line of Cremona's that had a rank.
	lastClass string
	lastRank  int
	// program is set once the file has assigned a list, as an LMFDB download does.
	program  *program
	download download
}

func (r *reader) emit(row Row) {
	if r.stopped || r.src != nil && r.src.err != nil {
		return
	}
	row.Note, r.note = r.note, ""
	r.stopped = !r.yield(row, nil)
}

func (r *reader) addNote(note string) {
	if r.note != "" && note != "" {
		r.note += "; "
	}
	r.note += note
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
		r.noteTitle(l)
		r.noteComment(text)
	case r.readDownloadLine(l, text):
	case r.program != nil:
		// The code after the data is not for us, but a curve added there still counts.
		if row, ok := r.lineRow(l); ok && isCurve(row) {
			r.emit(row)
		}
	case r.Columns != "":
		r.readNamedLine(l)
	case !r.started:
		r.readPreambleLine(l)
	default:
		if row, ok := r.lineRow(l); ok {
			r.emit(r.unnamed(row))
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
	return strings.HasPrefix(text, "#") && !hashCell().MatchString(text) || strings.HasPrefix(text, "//") || strings.HasPrefix(text, `\\`) || strings.HasPrefix(text, "```")
}

// pattern is a regular expression that is compiled when it is first used, so that
// no command pays at start for shapes that its file does not have.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
