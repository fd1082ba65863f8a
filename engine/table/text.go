package table

import (
	"errors"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable makes a user's text safe to show on one line of a terminal: control
// characters, and those that reorder text, are spelt as escapes such as \x1b.
func Printable(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) || r == utf8.RuneError || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// needsGuard reports whether a spreadsheet could run text as a formula, in which
// case an apostrophe goes before it. Text that looks guarded already is guarded
// again, so that [Unguard] can undo it.
func needsGuard(text string) bool {
	text = strings.TrimLeftFunc(text, func(r rune) bool { return r == '\'' || unicode.IsSpace(r) })
	first, _ := utf8.DecodeRuneInString(text)
	if !strings.ContainsRune("=+-@＝＋－＠", first) {
		return false
	}
	return first != '-' || !isNumber(text)
}

// isNumber is true of decimal numbers and fractions of any size.
func isNumber(text string) bool {
	if top, bottom, isFraction := strings.Cut(text, "/"); isFraction {
		return isNumber(top) && bottom != "" && strings.Trim(bottom, "0123456789") == ""
	}
	_, err := strconv.ParseFloat(text, 64)
	return !errors.Is(err, strconv.ErrSyntax) && strings.Trim(text, "-+.eE0123456789") == ""
}

// Unguard returns a cell of CSV as it was before it was marked as text: by our
// apostrophe, or in the ways that keep a spreadsheet from rounding a number.
func Unguard(cell string) string {
	if len(cell) > 3 && strings.HasPrefix(cell, `="`) && strings.HasSuffix(cell, `"`) {
		return cell[2 : len(cell)-1]
	}
	if text, ok := strings.CutPrefix(cell, "'"); ok && (needsGuard(text) || isNumber(text)) {
		return text
	}
	return cell
}
