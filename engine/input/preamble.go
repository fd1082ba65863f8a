package input

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/internal/badinput"
)

// maxTitles is how many lines may come before the header or the first curve.
const maxTitles = 16

// preamble holds the first lines until a header or a curve shows what they were.
type preamble struct {
	started bool
	held    []line
	// described is the last comment that named columns, as in the LMFDB's text form.
	described *layout
}

var (
	// curveLike finds the traces that even a mistyped curve leaves.
	curveLike = pattern(`(?i)[\[({]\W*\d+\W*,|\d *\]|\b[xy] *(?:[\^²³=]|\*\*)|\by2\b|^[ xy\d+*()-]+=|defined by|\d\W+-?\d+\W+-?\d+\W+-?\d+\W+-?\d+$`)
	// wordy is a letter and a number, such as Z1, or text with a word that is not part of a label.
	wordy = pattern(`^\pL\d*$|(?:^|[^\pL\d.])\pL{3,}(?:$|[^\pL\d])`)
)

// hasNoCurve tells a title above a header, and isProse one above bare curves,
// where a mistyped first row is likelier.
func hasNoCurve(text string) bool {
	return len(text) < headSize && !strings.ContainsAny(text, "^²") && (!strings.ContainsAny(text, "[]") || !curveLike().MatchString(text))
}

func isProse(text string) bool {
	return len(text) < headSize && !strings.ContainsAny(text, "[]{}") && !curveLike().MatchString(text) && wordy().MatchString(text)
}

// isCurve reports whether a row is clearly meant as a curve, even an unusable one.
func isCurve(row Row) bool {
	if row.Err != nil {
		return false
	}
	_, err := notation.Parse(row.Curve)
	return !errors.Is(err, badinput.ErrMalformed)
}

func (r *reader) noteComment(text string) {
	if r.started || len(text) > headSize {
		return
	}
	if header, err := r.headerOf(strings.Trim(text, "#/\\ \t[]")); header != nil && err == nil {
		r.described = header.layout
	}
}

func (r *reader) readPreambleLine(l line) {
	header, err := r.headerOf(l.text)
	if err != nil {
		r.failAt(l.number, err)
		return
	}
	if header != nil {
		r.endPreamble(hasNoCurve)
		r.readTable(header)
		return
	}
	if header := describedHeader(r.described, l.text); header != nil {
		r.endPreamble(hasNoCurve)
		r.readTable(header, l)
		return
	}
	row, isRow := r.lineRow(l)
	if countsColumns(l.text) {
		r.failAt(l.number, badinput.Malformedf("%s may be a header or a curve; write a header above it, or %s", badinput.Excerpt(l.text), nameColumns))
	}
	if isRow && !isCurve(row) {
		if r.held = append(r.held, l); len(r.held) > maxTitles || len(l.text) > headSize {
			r.endPreamble(nil)
		}
		return
	}
	// Bare numbers under names that we do not know may be anything.
	if len(r.held) > 0 && !strings.ContainsAny(l.text, "[=") {
		r.refuseUnknownHeader(r.held[len(r.held)-1], l)
	}
	r.endPreamble(isProse)
	if isRow {
		r.emit(r.unnamed(row))
	}
}

// countsColumns is true of 0,1,2,..., which pandas writes above columns that have no
// names, and of the primes 2,3,5,...
func countsColumns(text string) bool {
	cells := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(delimiters+`"`, r) })
	counts, primes := len(cells) > 1, len(cells) > 2
	for i := 0; i < len(cells) && (counts || primes); i++ {
		counts = counts && cells[i] == strconv.Itoa(i)
		primes = primes && cells[i] == strconv.FormatUint(integer.NthPrime(i+1), 10)
	}
	return counts || primes
}

// readNamedLine starts a table whose columns the user has named, at the first line that has as many.
func (r *reader) readNamedLine(l line) {
	named, err := r.tableLayout(nil)
	if err != nil {
		r.fail(err)
		return
	}
	for _, delimiter := range []byte(delimiters + ":") {
		h := &header{layout: named, delimiter: delimiter, settled: true, given: true}
		cells, _ := h.split(l.text)
		if len(cells) < h.width || !isBlank(strings.Join(cells[h.width:], "")) {
			continue
		}
		row := h.row(cells)
		isRow := isCurve(row) || row.LFunction != nil
		// 0,1 is also a curve, and with a name for each column there is no need of a header.
		isHeader := len(cells) > 2 && countsColumns(l.text) || !isRow && hasNoCurve(l.text) && !slices.ContainsFunc(cells, notation.IsPlainInteger)
		if isHeader && len(r.note) < headSize {
			r.addNote(fmt.Sprintf("line %d, %s, was taken as a header", l.number, badinput.Excerpt(l.text)))
		} else {
			r.readTable(h, l)
		}
		return
	}
	if text := trim(l.text); l.err == nil && (isProse(text) || !strings.ContainsAny(text, "0123456789")) && len(r.note) < headSize {
		r.addNote(titleNote(l))
	} else {
		r.failAt(l.number, cmp.Or(l.err, badinput.Malformedf("%s does not have the %d columns that are named", badinput.Excerpt(text), named.width)))
	}
}

func titleNote(l line) string {
	return fmt.Sprintf("line %d, %s, was taken as a title", l.number, badinput.Excerpt(trim(l.text)))
}

// endPreamble settles the held lines: titles go into a note, and the rest are bad
// rows. With no isTitle, nothing followed that they could be the title of.
func (r *reader) endPreamble(isTitle func(string) bool) {
	if r.started {
		return
	}
	r.started = true
	for i := 1; isTitle == nil && i < len(r.held); i++ {
		r.refuseUnknownHeader(r.held[i-1], r.held[i])
	}
	bad := slices.DeleteFunc(r.held, func(l line) bool {
		text := trim(l.text)
		if isTitle == nil || l.err != nil || !isTitle(text) {
			return false
		}
		r.addNote(titleNote(l))
		return true
	})
	r.held = nil
	for _, l := range bad {
		r.emit(singleLineRow(l))
	}
}

// refuseUnknownHeader stops at a table whose header names no curves, since every
// row of it would otherwise fail, or worse, be misread.
func (r *reader) refuseUnknownHeader(header, first line) {
	if !hasNoCurve(header.text) || !strings.ContainsAny(first.text, "0123456789") {
		return
	}
	for _, delimiter := range []byte(delimiters) {
		names, _ := split(header.text, delimiter, true)
		cells, _ := split(first.text, delimiter, true)
		filled := len(slices.DeleteFunc(slices.Clone(names), isBlank))
		// Other numbers among the names are likelier to be a mistyped row.
		numbers := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !notation.IsPlainInteger(name) })
		isHeader := len(numbers) == 0 || countsColumns(strings.Join(numbers, ","))
		if filled > 1 && len(names) == len(cells) && isHeader && (delimiter != ' ' || slices.ContainsFunc(cells, notation.IsPlainInteger)) {
			r.failAt(header.number, r.errNoCurveColumn(header.text))
		}
	}
}
