package input

import (
	"slices"
	"strings"

	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/internal/badinput"
)

var (
	// N class number [a-invariants] rank and more. With nothing more, the number is no rank.
	cremonaLine = pattern(`^(\d+)\s+([a-zA-Z]+)\s+(\d+)\s+(\[[^\]]*\])(?:\s+(\d+)\s+\S.*|\s.*)?$`)
	// N [bad primes] rank L-value ..., then for each curve [a-invariants] (orders) Sha torsion.
	steinWatkinsClass = pattern(`^(\d+)\s+\[[\d,]+\]\s+(\d+)\s+\d*\.\d+(?:\s|$)`)
	steinWatkinsCurve = pattern(`^(\[[^\]]*\])\s+[\[(][\d,]*[\])]\s+\w+\s+\w+$`)
	// discriminant:conductor:hash:[f,h]:sign:Igusa invariants:root number:...
	sutherlandLine = pattern(`^-?\d+:(?:(\d+):(?:\d+:)?)?(\[[^:]*\])(?::[-+]?1:\[[^:]*\]:([-+]?1)(?::|$)|:|$)`)
	// Dujella's lists head each part with its torsion group.
	torsionHeading = pattern(`^Z\d+(?: ?x ?Z\d+)?$`)

	magmaStart        = pattern(`(?i)^(?:hyper)?elliptic curve defined by`)
	magmaContinuation = pattern(`(?i)^[\s\dxy^*+\-/()=\\]*(?:over)?\s*(?:rational)?\s*(?:field)?\s*$`)
)

// lineRow reads a line that has no header above it. Some lines hold no row.
func (r *reader) lineRow(l line) (row Row, ok bool) {
	text := trim(l.text)
	// Neither the commonest line nor one that is too long for a curve is searched further.
	if len(text) > notation.MaxLength || len(text) > 0 && text[0] == '[' && text[len(text)-1] == ']' {
		return Row{Line: l.number, Request: Request{Curve: text}}, true
	}
	class := r.class
	r.class = Known{}
	if curve, ok := bareNumbers(text); ok {
		return Row{Line: l.number, Request: Request{Curve: curve}}, true
	}
	if m := steinWatkinsClass().FindStringSubmatch(text); m != nil {
		row.Line = l.number
		r.class, row.Err = knownOf(m[1], "", m[2])
		return row, row.Err != nil
	}
	if m := steinWatkinsCurve().FindStringSubmatch(text); m != nil {
		r.class = class
		return Row{Line: l.number, Request: Request{Curve: m[1]}, Known: class}, true
	}
	if torsionHeading().MatchString(text) {
		return row, false
	}
	if magmaStart().MatchString(text) {
		l.text = r.joinWrapped(text)
	}
	return singleLineRow(l), true
}

// joinWrapped adds the lines onto which Magma has wrapped a curve.
func (r *reader) joinWrapped(first string) string {
	text, last := []byte(first), first
	hasEquals := strings.Contains(first, "=")
	for len(text) <= maxLine && !strings.Contains(strings.ToLower(last), "field") {
		head, ok := r.src.head()
		if !ok || !magmaContinuation().Match(head) || hasEquals && slices.Contains(head, '=') {
			break
		}
		last = trim(r.src.readLine().text)
		hasEquals = hasEquals || strings.Contains(last, "=")
		text = append(append(text, '\n'), last...)
	}
	return string(text)
}

func singleLineRow(l line) Row {
	row := Row{Line: l.number, Err: l.err}
	if l.err != nil || len(l.text) > notation.MaxLength {
		row.Curve = l.text
		return row
	}
	text, _, _ := strings.Cut(l.text, " #")
	text = strings.Trim(trim(text), ",; \t")
	if m := cremonaLine().FindStringSubmatch(text); m != nil {
		row.Curve = m[4]
		row.Known, row.Err = knownOf(m[1], "", m[5])
		row.setID(m[1] + m[2] + m[3])
	} else if m := sutherlandLine().FindStringSubmatch(text); m != nil {
		row.Curve = m[2]
		row.Known, row.Err = knownOf(m[1], m[3], "")
		row.claimGenus2Conductor()
	} else {
		row.setCells(text)
	}
	return row
}

// bareNumbers puts brackets round a line of numbers that are parted in one way.
func bareNumbers(text string) (curve string, ok bool) {
	if strings.TrimLeft(text, "0123456789-,; \t+/.eE") != "" {
		return "", false
	}
	text = strings.Trim(text, ",;")
	for _, delimiter := range []byte(delimiters) {
		if strings.IndexByte(text, delimiter) < 0 {
			continue
		}
		// Two numbers with only a space between are likelier to be something else.
		cells, _ := split(text, delimiter, false)
		ok = len(cells) == 5 || len(cells) == 2 && delimiter != ' '
		return "[" + strings.Join(cells, ",") + "]", ok && !slices.ContainsFunc(cells, func(cell string) bool { return strings.ContainsAny(cell, ",; ") })
	}
	return "", false
}

// setCells reads the cells that need no header: a curve, or an id and a curve.
func (row *Row) setCells(text string) {
	row.Curve = text
	isList := func(cell string) bool { return strings.HasPrefix(cell, "[") && strings.HasSuffix(cell, "]") }
	for _, delimiter := range []byte(delimiters) {
		if delimiter != ' ' && strings.IndexByte(text, delimiter) < 0 {
			continue
		}
		switch cells, _ := split(text, delimiter, true); {
		case len(cells) == 2 && !strings.ContainsAny(cells[0], "[]()=^") && (isList(cells[1]) || delimiter != ' ' && strings.Contains(cells[1], "=")):
			row.Curve = cells[1]
			row.setID(strings.TrimSuffix(cells[0], ":"))
			return
		case len(cells) > 1 && delimiter != ' ' && slices.ContainsFunc(cells, isList):
			row.Err = badinput.Malformedf("the line has %d cells and no header above it; %s", len(cells), curveColumns)
			return
		}
	}
}
