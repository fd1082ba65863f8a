package input

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/engine/table"
	"github.com/rootnum/rootnum/internal/badinput"
)

const curveColumns = "name the columns curve, ainvs, a1,a2,a3,a4,a6, A,B or f,h"

// layout says which cell of a row means what. Delimited text, JSON records,
// LMFDB downloads and Parquet all go through it.
type layout struct {
	names []string
	width int
	// used lists the columns that mean something to us.
	used []int

	// Each of these lists columns from the most preferred.
	id, label, curve                 []int
	conductor, rootNumber, rank      []int
	rootBasis, rankBasis, relation   []int
	character, badPrimes, degree, ap []int
	// invariants are a1, a2, a3, a4, a6 or A, B, and pair is f, h.
	invariants, pair []int
}

// columnKey reduces a heading to its letters and digits, so that "Root number"
// and root_number are one name. The LMFDB wraps each in =HYPERLINK("url", "name").
func columnKey(name string) string {
	if len(name) > headSize {
		return ""
	}
	// N is a conductor, but n is a counter or the parameter of a family.
	if name == "n" {
		return ""
	}
	if name = strings.ToLower(name); strings.Contains(name, "hyperlink(") {
		name = name[strings.LastIndexAny(name, ",;")+1:]
	} else if strings.ContainsAny(name, ",;\t[=") {
		return ""
	}
	return strings.Map(func(r rune) rune {
		if '₀' <= r && r <= '₉' {
			return '0' + r - '₀'
		}
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, name)
}

// newLayout returns nil if no column holds curves, and an error with the layout
// if it is ambiguous.
func newLayout(names []string) (*layout, error) {
	l := &layout{names: names, width: len(names)}
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = columnKey(name)
	}
	var err error
	find := func(wanted ...string) (columns []int) {
		for _, key := range wanted {
			if i := slices.Index(keys, key); i >= 0 {
				if slices.Contains(keys[i+1:], key) {
					err = badinput.Malformedf("two columns are named %s; rename one", badinput.Excerpt(names[i]))
				}
				columns = append(columns, i)
			}
		}
		l.used = append(l.used, columns...)
		return columns
	}
	l.curve = find("curve", "ainvs", "ainvariants", "weierstrasscoefficients", "eqn", "equation", "weierstrassequation", "minimalequation", "minimalmodel")
	long, short, pair := find("a1", "a2", "a3", "a4", "a6"), find("a", "b"), find("f", "h")
	switch {
	case len(long) == 5, len(long) == 2 && keys[long[0]] == "a4":
		l.invariants = long
	case len(short) == 2:
		l.invariants = short
		// With an a5 they are the coefficients of the L-series, and not of the equation.
		if len(long) > 0 && !slices.Contains(keys, "a5") {
			err = badinput.Malformedf("column %s beside A and B may be part of the equation; name them a1,a2,a3,a4,a6, or rename it", badinput.Excerpt(names[long[0]]))
		}
	case len(pair) > 0 && keys[pair[0]] == "f":
		l.pair = pair
	}
	l.id = find("id")
	l.label = find("label", "lmfdblabel", "lmfdbcurvelabel", "cremonalabel", "clabel", "name", "lmfdbiso", "class")
	l.conductor = find("conductor", "cond", "n")
	if !l.hasEquation() {
		l.degree, l.ap = find("degree"), find("ap")
	}
	l.rootNumber, l.rootBasis = find("rootnumber", "rootno", "w"), find("rootnumberbasis", "rootbasis")
	l.rank, l.rankBasis, l.relation = find("analyticrank", "rank", "mwrank"), find("rankbasis"), find("relation")
	l.character, l.badPrimes = find("character"), find("badprimes")

	// Beside an incomplete set of coefficients, a label is only a name.
	byLabel := len(l.label) > 0 && len(long)+len(short) == 0 && slices.ContainsFunc(l.label, func(i int) bool {
		return keys[i] != "name" && keys[i] != "class"
	})
	if !l.hasEquation() && !l.hasCoefficients() && !byLabel {
		return nil, nil
	}
	return l, err
}

func (l *layout) hasEquation() bool { return len(l.curve)+len(l.invariants)+len(l.pair) > 0 }

func (l *layout) hasCoefficients() bool {
	return len(l.ap) > 0 && len(l.degree) > 0 && len(l.conductor) > 0
}

// rowCells is the cells of one row.
type rowCells []string

// text returns the first of the columns that is not empty, as it was before a
// spreadsheet's guards were put on it.
func (cells rowCells) text(columns ...int) string {
	for _, i := range columns {
		if i < len(cells) && cells[i] != "" {
			return table.Unguard(cells[i])
		}
	}
	return ""
}

// value is like text, but passes over the usual ways of saying that there is none.
func (cells rowCells) value(columns ...int) string {
	for _, i := range columns {
		switch text := cells.text(i); strings.ToLower(text) {
		case "", "-", "?", "na", "n/a", "#n/a", "nan", "none", "null", "nothing", "unknown", `\n`:
		default:
			return text
		}
	}
	return ""
}

func (l *layout) row(cells rowCells) (row Row) {
	label := cells.text(l.label...)
	row.Curve, row.Err = l.curveOf(cells)
	// Beside the coefficients, a column named curve may hold names.
	if name := cells.text(l.curve...); label == "" && name != row.Curve && !isEquation(name) {
		label = name
	}
	row.setID(cells.text(l.id...))
	row.setLabel(label)

	extra := len(cells) > l.width && slices.ContainsFunc(cells[l.width:], func(cell string) bool { return cell != "" })
	// Empty cells may be left off the end, unless a lost one would shift the coefficients.
	if extra || len(cells) < l.width && l.invariants != nil {
		row.Err = badinput.Malformedf("the row has %d cells where the header has %d", len(cells), l.width)
	}
	if l.invariants != nil && isTotal(cells[0]) {
		row.Err = badinput.Malformedf("the row is a spreadsheet's %s, not a curve", badinput.Excerpt(cells[0]))
	}
	row.Err = cmp.Or(row.Err, l.setKnown(&row, cells), l.setQuestion(&row, cells))
	return row
}

func isTotal(cell string) bool {
	return strings.EqualFold(cell, "total") || strings.EqualFold(cell, "grand total") || strings.EqualFold(cell, "sum")
}

func isEquation(text string) bool { return strings.ContainsAny(text, "[{(=,") }

func (l *layout) curveOf(cells rowCells) (string, error) {
	for _, i := range l.curve {
		if text := cells.text(i); isEquation(text) {
			return text, nil
		}
	}
	switch {
	case cells.text(l.invariants...) != "":
		return l.invariantsOf(cells)
	case cells.text(l.pair...) != "":
		return "[" + cells.text(l.pair[0]) + "," + cmp.Or(cells.text(l.pair[1:]...), "[]") + "]", nil
	case cells.text(l.curve...) != "":
		return cells.text(l.curve...), nil
	case l.hasCoefficients() && cells.text(l.ap...) != "":
		return "", nil
	case !l.hasEquation() && cells.text(l.label...) != "":
		return cells.text(l.label...), nil
	}
	return "", badinput.Malformedf("the row has no curve")
}

// invariantsOf checks each cell by itself, so that 1,234 cannot become two
// coefficients, nor a date a fraction.
func (l *layout) invariantsOf(cells rowCells) (string, error) {
	text := make([]byte, 0, 64)
	for _, i := range l.invariants {
		cell := cells.text(i)
		if cell == "" {
			return "", badinput.Malformedf("column %s is empty", badinput.Excerpt(l.names[i]))
		}
		if !notation.IsPlainInteger(cell) {
			number, err := notation.Rational(cell)
			if err != nil {
				return "", fmt.Errorf("column %s: %w", badinput.Excerpt(l.names[i]), err)
			}
			cell = number.RatString()
		}
		text = append(append(text, ','), cell...)
	}
	text[0] = '['
	return string(append(text, ']')), nil
}

func (l *layout) setKnown(row *Row, cells rowCells) (err error) {
	// What rootnum only predicted is no label.
	established := func(value, basis []int) string {
		if b := strings.ToLower(cells.value(basis...)); b == "" || b == "exact" || b == "numerical" {
			return cells.value(value...)
		}
		return ""
	}
	rank := established(l.rank, l.rankBasis)
	if relation := cells.value(l.relation...); rank != "" && (relation == ">=" || relation == "≥") {
		rank = relation + rank
	}
	row.Known, err = knownOf(cells.value(l.conductor...), established(l.rootNumber, l.rootBasis), rank)
	return err
}

// setQuestion reads the columns other than the curve that are part of the request.
func (l *layout) setQuestion(row *Row, cells rowCells) (err error) {
	if text := cells.value(l.character...); text != "" {
		if row.Character, err = character(text); err != nil {
			return fmt.Errorf("character: %w", err)
		}
	}
	if text := cells.value(l.badPrimes...); text != "" {
		if row.BadPrimes, err = positives(text); err != nil {
			return fmt.Errorf("bad primes: %w", err)
		}
	}
	if row.Curve != "" || row.Err != nil {
		row.claimGenus2Conductor()
		return nil
	}
	c := &Coefficients{Conductor: row.Known.Conductor}
	if c.Degree, err = bounded[int](cells.text(l.degree...), 1, math.MaxInt32); err != nil {
		return fmt.Errorf("degree: %w", err)
	}
	if c.AP, err = reals(cells.text(l.ap...)); err != nil {
		return fmt.Errorf("ap: %w", err)
	}
	if c.Conductor == nil {
		return badinput.Malformedf("coefficients need a conductor")
	}
	row.LFunction = c
	return nil
}
