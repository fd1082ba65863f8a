package notation

import (
	"math/big"
	"strings"

	"github.com/rootnum/rootnum/arith/family"
	"github.com/rootnum/rootnum/internal/badinput"
)

// ParseValues reads values of t, such as "3/8,-2/377" or "-5..5,1/2". A range takes the
// integers from one end to the other.
func ParseValues(text string) (family.Values, error) {
	if len(text) > MaxLength {
		return nil, badinput.Limitf("the values of t are longer than %d bytes", MaxLength)
	}
	var values family.Values
	for item := range strings.SplitSeq(strings.Trim(plainSpelling(text), "[]"), ",") {
		if item = strings.Trim(item, ` "`); strings.Contains(item, "..") {
			first, last, err := ParseRange(item)
			if err != nil {
				return nil, err
			}
			values = append(values, family.Run{First: new(big.Rat).SetInt64(first), Count: last - first + 1})
			continue
		}
		t, err := Rational(item)
		if err != nil {
			return nil, err
		}
		values = append(values, family.Run{First: t, Count: 1})
	}
	return values, nil
}

// ParseRange reads the integers "first..last", or one integer.
func ParseRange(text string) (first, last int64, err error) {
	const limit = 1e18
	from, to, ok := strings.Cut(text, "..")
	if !ok {
		to = from
	}
	var ends [2]int64
	for i, end := range []string{from, to} {
		n, err := Integer(end)
		switch {
		case err != nil:
			return 0, 0, badinput.Malformedf("%s is not a range of integers, such as -100..100", badinput.Excerpt(text))
		case n.CmpAbs(big.NewInt(limit)) > 0:
			return 0, 0, badinput.Limitf("an end of the range %s is past 10^18", badinput.Excerpt(text))
		}
		ends[i] = n.Int64()
	}
	if ends[0] > ends[1] {
		return 0, 0, badinput.Malformedf("the range %s is empty: put the smaller end first", badinput.Excerpt(text))
	}
	return ends[0], ends[1], nil
}
