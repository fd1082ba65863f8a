package input

import "strings"

// delimiters are tried in this order. A space stands for any run of spaces and tabs.
const delimiters = "\t;,| "

const (
	usualCells = 8
	// maxCells bounds what a line of nothing but delimiters can make us allocate.
	maxCells = 1 << 20
)

// quoting says how well a line kept to the rules of CSV.
type quoting int

const (
	wellQuoted quoting = iota
	// strayQuote means that text followed a closing quote.
	strayQuote
	// openQuote means that the last cell may go on in the next line.
	openQuote
)

// split cuts a line into trimmed cells. Unlike encoding/csv it works a line at a
// time, so that a bad row cannot spoil the next, and with brackets set it keeps an
// unquoted [0,0,1,-1,0] in one cell.
func split(text string, delimiter byte, brackets bool) (cells []string, state quoting) {
	isDelimiter := func(b byte) bool { return b == delimiter || delimiter == ' ' && b == '\t' }
	padding := " "
	if delimiter != '\t' {
		padding, text = " \t", trim(text)
	}
	cells = make([]string, 0, usualCells)
	for len(cells) <= maxCells {
		text = strings.TrimLeft(text, padding)
		end, cell := -1, ""
		if strings.HasPrefix(text, `"`) {
			closing := closingQuote(text)
			if closing < 0 {
				return append(cells, text), openQuote
			}
			after := text[closing+1:]
			if delimiter != ' ' {
				after = strings.TrimLeft(after, padding)
			}
			if after == "" || isDelimiter(after[0]) {
				end, cell = len(text)-len(after), strings.ReplaceAll(text[1:closing], `""`, `"`)
			} else {
				state = strayQuote
			}
		}
		if end < 0 {
			if end = cellEnd(text, isDelimiter, brackets); end < 0 {
				brackets = false
				end = cellEnd(text, isDelimiter, false)
			}
			cell = text[:end]
		}
		if cells = append(cells, trim(cell)); end == len(text) {
			break
		}
		text = text[end+1:]
	}
	return cells, state
}

// closingQuote finds the quote that ends the one at the start of text, or returns -1.
func closingQuote(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] != '"' {
			continue
		}
		if i++; i == len(text) || text[i] != '"' {
			return i - 1
		}
	}
	return -1
}

// cellEnd finds the end of an unquoted cell, or returns -1 if a bracket stays open.
func cellEnd(text string, isDelimiter func(byte) bool, brackets bool) int {
	depth := 0
	for i := range len(text) {
		switch b := text[i]; {
		case depth == 0 && isDelimiter(b):
			return i
		case !brackets:
		case b == '[' || b == '(' || b == '{':
			depth++
		case depth > 0 && (b == ']' || b == ')' || b == '}'):
			depth--
		}
	}
	if depth > 0 {
		return -1
	}
	return len(text)
}
