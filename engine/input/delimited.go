package input

import (
	"slices"
	"strings"

	"github.com/rootnum/rootnum/internal/badinput"
)

// maxCellLines is how many lines the quoted cells of one row may span.
const maxCellLines = 32

// hashCell is a first cell that only looks like a comment: #12, or a spreadsheet's #N/A.
var hashCell = pattern(`^#(?:\d+|N/A|[A-Z/0]+[!?])[\t;,|]`)

// header is the layout of a delimited table.
type header struct {
	*layout
	delimiter byte
}

// headerOf reads a line as a header. It returns nil if no column holds curves.
func headerOf(text string) (best *header, err error) {
	for _, delimiter := range []byte(delimiters) {
		names, _ := split(text, delimiter, true)
		l, layoutErr := newLayout(names)
		// A title such as "Elliptic curve data" is no header.
		if l == nil || delimiter == ' ' && 2*len(l.used) <= l.width || best != nil && len(l.used) <= len(best.used) {
			continue
		}
		best, err = &header{l, delimiter}, layoutErr
	}
	return best, err
}

// describedHeader takes columns that a comment named, if the first row fits them.
func describedHeader(described *layout, first string) *header {
	if described == nil || described.width == 1 {
		return nil
	}
	for _, delimiter := range []byte(delimiters) {
		cells, _ := split(first, delimiter, true)
		// With tabs, as the LMFDB writes, even a mistyped first row is taken for one.
		if len(cells) == described.width && (isCurve(described.row(cells)) || delimiter == '\t' && !isProse(first)) {
			return &header{described, delimiter}
		}
	}
	return nil
}

// readTable reads the rest of the file as a table, after the lines in queue.
func (r *reader) readTable(h *header, queue ...line) {
	// ahead makes the queue longer than i, if the file has the lines.
	ahead := func(i int) bool {
		if i == len(queue) {
			if _, ok := r.src.head(); ok {
				queue = append(queue, r.src.readLine())
			}
		}
		return i < len(queue)
	}
	var used int
	for ; !r.stopped && ahead(0); queue = slices.Delete(queue, 0, used) {
		l := queue[0]
		used = 1
		if text := trim(l.text); l.err == nil && (isBlank(text) || isComment(text) && !hashCell().MatchString(text)) {
			continue
		}
		cells, state := h.split(l.text)
		for joined, n := l.text, 1; state == openQuote && n < maxCellLines && ahead(n) && len(joined)+len(queue[n].text) < readBuffer; n++ {
			joined += "\n" + queue[n].text
			longer, longerState := h.split(joined)
			if longerState == wellQuoted && len(longer) == h.width {
				cells, state, used = longer, wellQuoted, n+1
			} else if longerState != openQuote {
				break
			}
		}
		row := h.row(cells)
		row.Line = l.number
		if l.err != nil {
			row.Err = l.err
		} else if state == openQuote {
			row.Err = badinput.Malformedf("a quotation mark is never closed")
		}
		// Tables joined end to end each bring a header.
		if row.Err != nil || row.LFunction == nil && !strings.ContainsAny(row.Curve, "[=") {
			if next, err := headerOf(l.text); next != nil && err == nil && (len(next.used) > 1 || next.width == h.width) {
				h = next
				continue
			}
		}
		r.emit(row)
	}
}

// split prefers plain CSV, and looks at brackets when that gives the wrong number of cells.
func (h *header) split(text string) ([]string, quoting) {
	cells, state := split(text, h.delimiter, false)
	if len(cells) != h.width {
		return split(text, h.delimiter, true)
	}
	return cells, state
}
