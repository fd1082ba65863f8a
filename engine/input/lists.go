package input

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	"github.com/rootnum/rootnum/internal/badinput"
)

// maxLabelBytes bounds the one thing that a reader holds for a whole file: old
// LMFDB downloads list all the labels before the first curve.
const maxLabelBytes = 64 << 20

// program is what an LMFDB download for Sage, Magma, PARI or Oscar has assigned so far.
type program struct {
	columns []string
	// labels are the unused labels, each ending in a newline.
	labels []byte
}

var (
	listOpener = pattern(`^(?:(\w+)\s*:?=\s*)?\{?\[\*?`)
	// manyCurves is what follows the bracket of a list of curves, and of no single
	// curve: an object, an entry of PARI's tables, curves as strings, two sets of
	// a-invariants, or three of [A,B].
	manyCurves = pattern(`^\s*(?:\\?\s*$|\{|\[\s*"\d+[a-z]|"[\[yY][^"]*[,=]|"\d+\.?[a-z]+\d*"\s*(?:,\s*"|\])|` +
		`\[(?:[^\[\],]+,){4}[^\[\],]+\]\s*(?:\]\s*$|,\s*$|,\s*\[(?:[^\[\],]+,){4})|(?:\[[^\[\]]+\]\s*,\s*){2}\[|\[\s*\[|<|(?i:\w*curve|ellinit)\()`)
)

// opensList returns the name of a list of curves that starts the line, and the
// length of its opening, or 0 if there is none.
func opensList(text []byte) (name string, length int) {
	// Most lines are told apart without a search.
	before, after, found := bytes.Cut(text, []byte("["))
	isAssigned := bytes.IndexByte(before, '=') >= 0
	if !found || !isAssigned && len(after) > 0 && (after[0] == '-' || isDigit(after[0])) {
		return "", 0
	}
	m := listOpener().FindSubmatch(text)
	if m == nil {
		return "", 0
	}
	name, length = string(m[1]), len(m[0])
	if name == "columns" || name == "labels" || name == "data" || name == "traces" && bytes.HasPrefix(text[length:], []byte("[")) || manyCurves().Match(text[length:]) {
		return name, length
	}
	return "", 0
}

func (r *reader) readNamedList(name string) {
	if name == "" {
		r.readData(new(program))
		return
	}
	if r.program == nil {
		r.program = new(program)
	}
	p := r.program
	switch name {
	case "columns":
		p.columns = nil
		r.readList(false, func(l line) {
			if p.columns = append(p.columns, unquoted(l.text)); len(p.columns) > maxListed || len(l.text) > headSize {
				r.failAt(l.number, badinput.Limitf("the list of columns is too long"))
			}
		})
	case "labels":
		p.labels = nil
		r.readList(false, func(l line) {
			if p.labels = append(append(p.labels, unquoted(l.text)...), '\n'); len(p.labels) > maxLabelBytes {
				r.failAt(l.number, badinput.Limitf("the list of labels is longer than %d bytes", maxLabelBytes))
			}
		})
	default:
		if name == "traces" && len(p.labels) > 0 {
			r.readTraces(p)
		} else {
			r.readData(p)
		}
	}
}

// listLayout is the layout of rows that are lists, or nil if nothing names their columns.
func (s Settings) listLayout(columns []string) (*layout, error) {
	if columns == nil && s.Columns == "" {
		return nil, nil
	}
	return s.tableLayout(columns)
}

func (r *reader) readData(p *program) {
	l, err := r.listLayout(p.columns)
	if err != nil {
		r.failAt(r.src.line, err)
		return
	}
	hasLabels := l == nil && len(p.labels) > 0
	r.readList(false, func(element line) {
		if !hasLabels {
			r.emitElement(element, l)
			return
		}
		label, rest, ok := bytes.Cut(p.labels, []byte("\n"))
		if p.labels = rest; !ok {
			r.failAt(element.number, badinput.Malformedf("there are more curves than labels, so they may not match"))
		}
		row := r.elementRow(element, nil)
		row.setID(string(label))
		r.emit(row)
	})
	if l == nil && len(p.labels) > 0 {
		r.failAt(r.src.line, badinput.Malformedf("there are more labels than curves, so they may not match"))
	}
	*p = program{}
}

// readList streams the elements of a list whose opening bracket has been read.
// Only a list inside something else may be followed by a comma.
func (r *reader) readList(nested bool, each func(line)) {
	start := r.src.line
	for !r.stopped {
		next, ok := r.src.skipSpace()
		switch {
		case !ok:
			r.failAt(start, cmp.Or(r.src.err, badinput.Malformedf("the list that opens here is never closed; the file may be cut short")))
		case next == ',' || next == '*':
			r.src.skip(1)
		case next == '#' || next == '/' || next == '\\':
			r.src.readLine()
		case next == ']':
			r.src.skip(1)
			rest, _ := r.src.head()
			if nested {
				return
			}
			if !bytes.HasPrefix(rest, []byte(",")) {
				r.src.skip(len(rest) - len(bytes.TrimLeft(rest, "};")))
				return
			}
			r.emit(Row{Line: r.src.line, Err: badinput.Malformedf("a bracket closes that was never opened")})
		default:
			l, _ := r.src.readValue("", nil)
			each(l)
		}
	}
}

func (r *reader) emitElement(element line, l *layout) { r.emit(r.elementRow(element, l)) }

// sevenNumbers is a sextic by itself, but in a list of rows it may as well be a curve and two labels.
var sevenNumbers = pattern(`^\[(?:[^\[\],]+,){6}[^\[\],]+\]$`)

// elementRow reads an element of a list, by a layout if its columns have names.
func (s Settings) elementRow(element line, l *layout) Row {
	if opensObject([]byte(element.text[:min(len(element.text), 16)])) {
		return s.objectRow(element, "")
	}
	text := unquoted(element.text)
	if l == nil {
		row := Row{Line: element.number, Request: Request{Curve: text}, Err: element.err}
		if strings.Count(text, ",") == 6 && sevenNumbers().MatchString(text) {
			row.Err = badinput.Malformedf("7 numbers may be a sextic, which --columns f says, or a row of a table; %s", nameColumns)
		}
		return s.unnamed(row)
	}
	cells := cellsOf(trim(element.text))
	if l.width == 1 && len(cells) != 1 {
		cells = []string{text}
	}
	row := l.row(cells)
	if len(cells) != l.width {
		row.Err = badinput.Malformedf("the entry has %d values for %d columns", len(cells), l.width)
	}
	row.Line, row.Err = element.number, cmp.Or(element.err, row.Err)
	return row
}

// cellsOf cuts up a list in JSON or in code, or a tuple.
func cellsOf(list string) (cells []string) {
	if len(list) < 2 || !strings.Contains("[<(", list[:1]) {
		return []string{unquoted(list)}
	}
	inner := strings.Trim(list[1:len(list)-1], "*")
	if json.Valid([]byte(list)) {
		for rest := bytes.TrimSpace([]byte(inner)); len(rest) > 0; {
			var value []byte
			value, rest = cutJSON(rest, ',')
			cells = append(cells, cellOf(value))
		}
	} else {
		cells, _ = split(inner, ',', true)
	}
	for i, cell := range cells {
		// Magma and GAP have no null, so the LMFDB writes an empty list.
		if cell == "[]" || cell == "None" || cell == "nothing" || cell == "null" {
			cells[i] = ""
		}
	}
	return cells
}

// unquoted trims an element of a list, which in Magma may carry the star of the list's end.
func unquoted(element string) string {
	if element = strings.TrimSuffix(trim(element), "*"); strings.IndexAny(element, `"[`) == 0 {
		return textOf(json.RawMessage(element))
	}
	return element
}
