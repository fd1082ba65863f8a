package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/big"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/rootnum/rootnum/arith/family"
	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/internal/badinput"
)

// maxFamilyFile holds a family and sections of the longest text that notation takes.
const maxFamilyFile = (1 + notation.MaxSections) * notation.MaxLength

// Family is a curve over Q(t) and its sections, as text.
type Family struct {
	Equation string
	Sections []string
}

// Len returns the length of all its text.
func (f Family) Len() int { return len(f.Equation) + len(strings.Join(f.Sections, "")) }

// ReadFamily reads a file with a JSON object, whose keys are "family" and optionally "sections".
func ReadFamily(r io.Reader) (f Family, err error) {
	data, err := io.ReadAll(io.LimitReader(newSource(r).in, maxFamilyFile+1))
	if err != nil {
		return f, err
	} else if len(data) > maxFamilyFile {
		return f, badinput.Limitf("a family's file is longer than %d bytes", maxFamilyFile)
	}
	err = decodeMembers(data, func(m member) (err error) {
		known, err := f.set(m)
		if !known {
			err = badinput.Malformedf(`unknown key; a family's file has "family" and "sections"`)
		}
		return err
	})
	if err == nil && f.Equation == "" {
		err = badinput.Malformedf(`the object lacks "family"`)
	}
	return f, err
}

// decodeMembers gives set each member of an object, and names the key of the first that it refuses.
func decodeMembers(data []byte, set func(member) error) error {
	members, err := objectMembers(data)
	for _, m := range members {
		if err := set(m); err != nil {
			return fmt.Errorf("%s: %w", badinput.Excerpt(m.key), err)
		}
	}
	return err
}

func (f *Family) set(m member) (known bool, err error) {
	switch m.key {
	case "family":
		f.Equation, err = decodeCurve(m.value)
	case "sections":
		f.Sections, err = decodeSections(m.value)
	default:
		return false, nil
	}
	return true, err
}

// decodeSections reads an array of which each entry is an x or a pair.
func decodeSections(value json.RawMessage) (sections []string, err error) {
	if value = json.RawMessage(trim(textOf(value))); !json.Valid(value) || value[0] != '[' {
		return nil, badinput.Malformedf("expected an array, with an x or a pair [x,y] for each section")
	}
	for rest := bytes.TrimSpace(value[1 : len(value)-1]); len(rest) > 0 && len(sections) <= notation.MaxSections; {
		var entry json.RawMessage
		entry, rest = cutJSON(rest, ',')
		sections = append(sections, textOf(entry))
	}
	return sections, nil
}

func decodeValues(value json.RawMessage) (string, error) {
	if text := textOf(value); text != "" {
		return text, nil
	}
	return "", badinput.Malformedf("expected a value of t, such as 3/8")
}

type parsedFamily struct {
	Family
	parsed *family.Family
}

// lastFamily spares a file that repeats its family on each line from checking the sections again.
var lastFamily atomic.Pointer[parsedFamily]

// Parse reads the family, and checks its sections. The equation may be the text of a family's file.
func (f Family) Parse() (*family.Family, error) {
	if strings.HasPrefix(f.Equation, "{") {
		file, err := ReadFamily(strings.NewReader(f.Equation))
		if err != nil {
			return nil, fmt.Errorf("family: %w", err)
		}
		f = Family{file.Equation, append(file.Sections, f.Sections...)}
	}
	if last := lastFamily.Load(); last != nil && last.Equation == f.Equation && slices.Equal(last.Sections, f.Sections) {
		return last.parsed, nil
	}
	parsed, err := notation.ParseFamily(f.Equation, f.Sections...)
	if err != nil {
		return nil, fmt.Errorf("family: %w", err)
	}
	lastFamily.Store(&parsedFamily{f, parsed})
	return parsed, nil
}

// checkSubject refuses a request that is not about exactly one thing.
func (r *Request) checkSubject() error {
	switch isFamily := r.Family.Equation != ""; {
	case isFamily && (r.Curve != "" || r.LFunction != nil), !isFamily && (r.Curve == "") == (r.LFunction == nil):
		return badinput.Malformedf(`a request needs exactly one of "curve", "family" and "lfunction"`)
	case isFamily && r.T == "":
		return badinput.Malformedf(`"family" needs "t"`)
	case !isFamily && (r.T != "" || r.Family.Sections != nil):
		return badinput.Malformedf(`"t" and "sections" go with "family"`)
	}
	return nil
}

func (r *Request) parseFamily() (*family.Family, family.Values, error) {
	values, err := notation.ParseValues(r.T)
	if err != nil {
		return nil, nil, fmt.Errorf("t: %w", err)
	}
	f, err := r.Family.Parse()
	return f, values, err
}

// Specialise turns a request about a family at one t into one about that fibre. It leaves
// any other request alone.
func (r *Request) Specialise() error {
	if r.Family.Equation == "" {
		return nil
	}
	f, values, err := r.parseFamily()
	if err != nil {
		return err
	} else if values.Len() > 1 {
		return badinput.Malformedf("t has %d values, and this reply has room for one; a streamed batch takes a list or range", values.Len())
	}
	return r.SetFibre(f, values[0].First)
}

// SetFibre makes the request one about the fibre at t, with the sections among its points.
// If there is no fibre, the error matches [family.ErrNoFibre].
func (r *Request) SetFibre(f *family.Family, t *big.Rat) error {
	r.Family, r.T = Family{}, t.RatString()
	// The fibre is read like any curve, but one far too long for that is not even computed.
	const bitsPerDigit = 4
	if f.Degree()*max(t.Num().BitLen(), t.Denom().BitLen()) > 2*bitsPerDigit*notation.MaxDigits {
		return badinput.Limitf("the fibre would have numbers of more than %d digits", notation.MaxDigits)
	}
	fibre, err := f.Fibre(t)
	if err != nil {
		return err
	}
	r.Curve, r.Points = fibre.String(), slices.Clip(r.Points)
	for _, p := range fibre.Points() {
		r.Points = append(r.Points, Point{X: p.X, Y: p.Y})
	}
	return nil
}

// Fibres replaces each row about a family by a row for each of its values of t. More than
// limit of those in all is an error.
func Fibres(rows iter.Seq2[Row, error], limit int64) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		left := limit
		for row, err := range rows {
			var (
				f      *family.Family
				values family.Values
			)
			if err == nil && row.Err == nil && row.Family.Equation != "" {
				f, values, row.Err = row.parseFamily()
			}
			if row.Err == nil && values.Len() > left {
				err = badinput.Limitf("there are more than %d values of t", limit)
			}
			if f == nil || err != nil {
				if !yield(row, err) || err != nil {
					return
				}
				continue
			}
			left -= values.Len()
			// Without a line, the row is the command's own, and stands for no line of a file.
			row.optional = row.Line == 0 || strings.Contains(row.T, "..") || len(values) > 1
			for t := range values.All() {
				fibre := row
				if fibre.Err = fibre.SetFibre(f, t); !yield(fibre, nil) {
					return
				}
				row.Note = ""
			}
		}
	}
}

// Skippable reports a singular fibre among those of a list or range, which is no fault.
func (row *Row) Skippable() bool { return row.optional && errors.Is(row.Err, family.ErrNoFibre) }
