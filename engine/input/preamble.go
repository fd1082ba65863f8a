package input

import (
	"errors"
	"fmt"
	"slices"
	"strings"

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
	if header, err := headerOf(strings.Trim(text, "#/\\ \t[]")); header != nil && err == nil {
		r.described = header.layout
	}
}

func (r *reader) readPreambleLine(l line) {
	header, err := headerOf(l.text)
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
		r.emit(row)
	}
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
	var titles []string
	bad := slices.DeleteFunc(r.held, func(l line) bool {
		text := trim(l.text)
		if isTitle == nil || l.err != nil || !isTitle(text) {
			return false
		}
		titles = append(titles, fmt.Sprintf("line %d, %s, was taken as a title", l.number, badinput.Excerpt(text)))
		return true
	})
	r.note, r.held = strings.Join(titles, "; "), nil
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
		if filled > 1 && len(names) == len(cells) && !slices.ContainsFunc(names, notation.IsPlainInteger) && (delimiter != ' ' || slices.ContainsFunc(cells, notation.IsPlainInteger)) {
			r.failAt(header.number, badinput.Malformedf("no column of %s holds curves; %s", badinput.Excerpt(header.text), curveColumns))
		}
	}
}
