package input

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/rootnum/rootnum/arith/dirichlet"
	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/internal/badinput"
)

// A Twisting is what the twists of one curve or list have in common.
type Twisting struct {
	// Many marks the twists of a list or range, whose answers leave out what is only for show.
	Many bool
	// Base is the engine's, for what it has found out about the curve itself.
	Base atomic.Value
}

// TwistValues are discriminants, as runs of integers from one end to the other.
type TwistValues [][2]int64

// ParseTwists reads twists such as "-47" or "5,-400..400". A range stands for the fundamental
// discriminants in it, among which is 1, and a lone d for the discriminant of Q(sqrt d).
func ParseTwists(text string) (values TwistValues, err error) {
	if len(text) > notation.MaxLength {
		return nil, badinput.Limitf("the list is longer than %d bytes", notation.MaxLength)
	}
	for item := range strings.SplitSeq(strings.Trim(text, "[] "), ",") {
		item = strings.Trim(item, ` "`)
		if len(item) > 2 && item[0] == '0' && isDigit(item[1]) {
			return nil, errThousands(text)
		}
		first, last, err := notation.ParseRange(item)
		switch lone := !strings.Contains(item, ".."); {
		case lone && errors.Is(err, badinput.ErrMalformed):
			return nil, badinput.Malformedf("%s is neither an integer nor a range, such as -47 or -400..400", badinput.Excerpt(item))
		case err != nil:
			return nil, err
		case lone && first == 0:
			return nil, badinput.Malformedf("there is no twist by 0; the curve itself is its twist by 1")
		case lone:
			first = dirichlet.Discriminant(first)
			last = first
		default:
			for first <= last && !dirichlet.IsFundamental(first) {
				first++
			}
			if first > last {
				return nil, badinput.Malformedf("the range %s has no fundamental discriminant, such as -3, -4, 5, -7 or 8", badinput.Excerpt(item))
			}
		}
		values = append(values, [2]int64{first, last})
	}
	return values, nil
}

func errThousands(text string) error {
	return badinput.Malformedf("%s looks as if its thousands were marked; leave those commas out, or put a space after each comma of a list", badinput.Excerpt(text))
}

var markedThousands = pattern(`^[-−+]?\d{1,3}(,\d{3})+$`)

// twistCell refuses what a spreadsheet makes of one large number, and a list could be too.
func twistCell(text string) (string, error) {
	if markedThousands().MatchString(text) {
		return "", fmt.Errorf("twist: %w", errThousands(text))
	}
	return text, nil
}

// span counts the integers in the runs, up to 2^62.
func (v TwistValues) span() (n int64) {
	for _, run := range v {
		n = min(n+run[1]-run[0]+1, 1<<62)
	}
	return n
}

// All yields the discriminants in order.
func (v TwistValues) All() iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for _, run := range v {
			for d := run[0]; d <= run[1]; d++ {
				if (d == run[0] || dirichlet.IsFundamental(d)) && !yield(d) {
					return
				}
			}
		}
	}
}

// OneTwist returns the discriminant of a request's twist, or 0 if it has none.
func (r *Request) OneTwist() (int64, error) {
	if r.Twist == "" {
		return 0, nil
	} else if r.Twisting != nil {
		return strconv.ParseInt(r.Twist, 10, 64)
	}
	values, err := ParseTwists(r.Twist)
	if err != nil {
		return 0, fmt.Errorf("twist: %w", err)
	} else if values.span() > 1 {
		return 0, badinput.Malformedf("twist is a list or range, and this reply has room for one; a streamed batch takes more")
	}
	return values[0][0], nil
}

// TwistShown returns the discriminant that a row of output carries, or 0.
func (r *Request) TwistShown() int64 {
	d, _ := r.OneTwist() // the row's own error says what is wrong
	return d
}

func twistText(text string) (string, error) {
	_, err := ParseTwists(text)
	return text, err
}

// Twists replaces each row that has twists, or else those of the default, by a row for each.
// It is an error if lists and ranges span more than limit integers in all.
func Twists(rows iter.Seq2[Row, error], byDefault string, limit int64) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		var last Request
		left := limit
		for row, err := range rows {
			var values TwistValues
			if text := cmp.Or(row.Twist, byDefault); err == nil && row.Err == nil && text != "" {
				values, row.Err = ParseTwists(text)
			}
			many := values.span() > 1
			if many && values.span() > left {
				err = badinput.Limitf("the ranges of twists span more than %d integers", limit)
			}
			if values == nil || err != nil {
				if !yield(row, err) || err != nil {
					return
				}
				continue
			}
			if many {
				left -= values.span()
			}
			if many || row.Twist == "" {
				row.Known = Known{} // it is about the curve itself
			}
			if row.Twisting = last.Twisting; row.Twisting == nil || row.Twisting.Many != many || !sameBase(&row.Request, &last) {
				row.Twisting = &Twisting{Many: many}
			}
			last = row.Request
			for d := range values.All() {
				if row.Twist = strconv.FormatInt(d, 10); !yield(row, nil) {
					return
				}
				row.Note = ""
			}
		}
	}
}

// sameBase lets a file with a line for each twist share as much as a range does.
func sameBase(a, b *Request) bool {
	return a.Curve != "" && a.Curve == b.Curve && a.Effort == b.Effort && a.Conductor == b.Conductor && slices.Equal(a.BadPrimes, b.BadPrimes)
}

// findTwist finds the column of twists. Beside an equation under another name than a request's,
// it may only say where that equation came from.
func (f *finder) findTwist(curveColumn string) {
	switch {
	case curveColumn != "" && columnKey(curveColumn) != "curve":
	case curveColumn != "" || !f.hasEquation() || len(f.curve) > 0 && f.keys[f.curve[0]] == "curve" && f.long == nil && f.short == nil && f.pair == nil:
		f.twist = f.find("twist")
	case slices.Contains(f.keys, "twist"):
		f.err = badinput.Malformedf("the equation beside the column twist may be twisted already; name its column curve to have it twisted, or else %s", pickColumn)
	}
}
