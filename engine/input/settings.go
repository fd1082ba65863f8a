package input

import (
	"strings"

	"github.com/rootnum/rootnum/internal/badinput"
)

// Refusals name each setting as the command line and the query of a batch spell it.
const (
	nameColumns = "name its columns with --columns (columns= over HTTP), such as a1,a2,a3,a4,a6,rank"
	pickColumn  = "choose with --curve-column (curve_column= over HTTP)"
	// curveColumns is the advice for a table in which no curve was found.
	curveColumns = "name the columns curve, ainvs, a1,a2,a3,a4,a6, A,B or f,h, or " + pickColumn
)

// Settings say what a file does not. The zero value suits a file that speaks for itself.
type Settings struct {
	// Columns names a table's columns in order, parted by commas, where it has no
	// header or in place of the one that it has.
	Columns string
	// CurveColumn is the column that holds the curve, or, parted by commas, the two
	// of A,B or f,h, or the five of the a-invariants.
	CurveColumn string
	// MaxUnpacked, if not 0, bounds what a compressed file may unpack to, in bytes.
	MaxUnpacked int64
}

// NamesColumns reports whether the settings make sense only for a table.
func (s Settings) NamesColumns() bool { return s.Columns != "" || s.CurveColumn != "" }

func nameList(text string) (names []string) {
	if text != "" {
		names, _ = split(text, ',', false)
	}
	return names
}

// tableLayout is the layout of a file that is known to be a table, with the given
// names of its own or none.
func (s Settings) tableLayout(names []string) (*layout, error) {
	if given := nameList(s.Columns); given != nil {
		if names != nil && len(names) != len(given) {
			return nil, badinput.Malformedf("%d columns are named, and the file has %d", len(given), len(names))
		}
		names = given
	}
	l, err := s.newLayout(names)
	if l == nil && err == nil {
		err = s.errNoCurveColumn(strings.Join(names, ","))
	}
	return l, err
}

func (s Settings) errNoCurveColumn(header string) error {
	if s.CurveColumn != "" {
		return badinput.Malformedf("%s is not one, two or five of the columns of %s", badinput.Excerpt(s.CurveColumn), badinput.Excerpt(header))
	}
	return badinput.Malformedf("no column of %s holds curves; %s", badinput.Excerpt(header), curveColumns)
}

// unnamed refuses a row that has no columns to choose from, if one was chosen.
func (s Settings) unnamed(row Row) Row {
	if s.CurveColumn != "" && row.Err == nil {
		row.Err = badinput.Malformedf("no header above the row has the column %s", badinput.Excerpt(s.CurveColumn))
	}
	return row
}
