package input

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/internal/badinput"
)

var (
	// highPower and longList are what a cell has that may be a curve, whatever its column is called.
	highPower = pattern(`(?i)x *(?:(?:\^|\*\*)\{?[3-9]|[³⁴⁵⁶])`)
	longList  = pattern(`^\[(?:[^,]+,){4}`)
	rationals = pattern(`(?i)^(?:q|qq|ℚ|rationals(?:\(\))?|rational ?field(?:\(\))?|1\.1\.1\.1)$`)
)

// candidate is a curve that some columns of a row may hold.
type candidate struct {
	text    string
	columns []int
}

// curveOf returns a row's curve. Columns that each hold one must hold the same.
func (l *layout) curveOf(cells rowCells) (string, error) {
	if field := cells.value(l.field...); field != "" && !rationals().MatchString(field) {
		return "", badinput.Malformedf("the field is %s, and the curve must be over Q", badinput.Excerpt(field))
	}
	found, err := l.candidates(make([]candidate, 0, 2), cells)
	switch {
	case len(found) > 1:
		return l.agreed(found)
	case len(found) == 1:
		return found[0].text, nil
	case err != nil:
		return "", err
	case cells.text(l.curve...) != "":
		return cells.text(l.curve...), nil
	case l.hasCoefficients() && cells.text(l.ap...) != "":
		return "", nil
	case !l.hasEquation() && cells.text(l.label...) != "":
		return cells.text(l.label...), nil
	}
	return "", badinput.Malformedf("the row has no curve")
}

// candidates adds the curves of a row, from the most preferred. The error is why
// its coefficients gave none.
func (l *layout) candidates(found []candidate, cells rowCells) (_ []candidate, err error) {
	for k, i := range l.curve {
		if l.ownOutput && k > 0 && cells.value(l.twist...) != "" {
			break // the minimal model is that of the twist, which the row asks for again
		}
		if text := asCurve(cells.text(i)); isEquation(text) {
			found = append(found, candidate{text, l.curve[k : k+1]})
			// In our own output, the minimal model that follows is known to be the same curve.
			if l.ownOutput {
				return found, nil
			}
		}
	}
	if l.pair != nil {
		// Two numbers in brackets would be read as [A,B].
		if f, h := cells.text(l.pair[0]), cells.value(l.pair[1:]...); strings.ContainsAny(f+h, "xX[") {
			found = append(found, candidate{"[" + f + "," + cmp.Or(h, "[]") + "]", l.pair})
		} else if f != "" {
			err = badinput.Malformedf("column %s is not a polynomial in x or a list of coefficients", badinput.Excerpt(l.names[l.pair[0]]))
		}
	}
	if cells.text(l.long...) != "" {
		var text string
		if text, err = l.invariantsOf(cells, l.long); err == nil {
			found = append(found, candidate{text, l.long})
		}
	}
	if cells.text(l.short...) == "" || err != nil && l.long != nil {
		return found, err
	}
	text, err := l.invariantsOf(cells, l.short)
	if err != nil {
		return found, err
	}
	found = append(found, candidate{text, l.short})
	for k, i := range l.rivals {
		text := cells.text(i)
		if strings.ContainsAny(text, "xX") && highPower().MatchString(text) ||
			l.names[l.short[0]] != "A" && strings.HasPrefix(text, "[") && longList().MatchString(text) && isCurve(Row{Request: Request{Curve: text}}) {
			found = append(found, candidate{asCurve(text), l.rivals[k : k+1]})
		}
	}
	return found, nil
}

func isEquation(text string) bool { return strings.ContainsAny(text, "[{(=,<") }

// asCurve makes a cell that is a polynomial f alone into the curve y^2 = f.
func asCurve(text string) string {
	if !strings.ContainsAny(text, "[=,yY") && strings.ContainsAny(text, "xX") && highPower().MatchString(text) {
		return "[" + text + "]"
	}
	return text
}

// agreed returns the first of several candidates, if the rest are the same curve.
func (l *layout) agreed(found []candidate) (string, error) {
	var first *candidate
	var curve notation.Curve
	for i, c := range found {
		other, err := notation.Parse(c.text)
		switch {
		// A column named curve may hold names, such as t=1/2.
		case errors.Is(err, badinput.ErrMalformed) && slices.Contains(l.curve, c.columns[0]) && !strings.ContainsAny(c.text, "[^²"):
		case first == nil:
			first, curve = &found[i], other
		case c.text != first.text && !sameCurve(curve, other):
			return "", badinput.Malformedf("%s and %s could each be the curve, and differ; %s", l.heading(first.columns), l.heading(c.columns), pickColumn)
		}
	}
	return cmp.Or(first, &found[0]).text, nil
}

func sameCurve(c, d notation.Curve) (same bool) {
	if c.Elliptic != nil && d.Elliptic != nil {
		_, same = c.Elliptic.IsomorphismTo(d.Elliptic)
	}
	return same || c.Genus2 != nil && d.Genus2 != nil && c.Genus2.String() == d.Genus2.String()
}

func (l *layout) heading(columns []int) string {
	names := make([]string, len(columns))
	for k, i := range columns {
		names[k] = l.names[i]
	}
	return badinput.Excerpt(strings.Join(names, ","))
}

// invariantsOf checks each cell by itself, so that 1,234 cannot become two
// coefficients, nor a date a fraction.
func (l *layout) invariantsOf(cells rowCells, columns []int) (string, error) {
	text := make([]byte, 0, 64)
	for _, i := range columns {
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
