package input

import (
	"math"
	"math/big"
	"strings"

	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/internal/badinput"
)

// The values below are read from text, so that a JSON member and a table's cell
// mean the same.

func positive(text string) (*big.Int, error) {
	n, err := notation.Integer(text)
	if err == nil && n.Sign() <= 0 {
		return nil, badinput.Malformedf("%s is not positive", badinput.Excerpt(text))
	}
	return n, err
}

func bounded[T int | int64 | uint64](text string, least, most int64) (T, error) {
	n, err := notation.Integer(text)
	switch {
	case err != nil:
		return 0, err
	case n.Cmp(big.NewInt(least)) < 0:
		return 0, badinput.Malformedf("%s is below %d", badinput.Excerpt(text), least)
	case n.Cmp(big.NewInt(most)) > 0:
		return 0, badinput.Limitf("%s is above %d", badinput.Excerpt(text), most)
	}
	return T(n.Int64()), nil
}

func character(text string) (int64, error) {
	d, err := bounded[int64](text, -math.MaxInt64, math.MaxInt64)
	if err == nil && d == 0 {
		return 0, badinput.Malformedf("0 is not the discriminant of a character")
	}
	return d, err
}

// listOf reads a flat list in square brackets, whose entries may be quoted.
func listOf[T any](text string, entry func(string) (T, error)) ([]T, error) {
	if len(text) < 2 || text[0] != '[' || text[len(text)-1] != ']' {
		return nil, badinput.Malformedf("expected a list in square brackets, not %s", badinput.Excerpt(text))
	}
	list := []T{}
	if text = strings.TrimSpace(text[1 : len(text)-1]); text == "" {
		return list, nil
	}
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.TrimSpace(item); len(item) > 1 && item[0] == '"' && item[len(item)-1] == '"' {
			item = item[1 : len(item)-1]
		}
		value, err := entry(item)
		if err != nil {
			return nil, err
		}
		list = append(list, value)
	}
	return list, nil
}

func positives(text string) ([]*big.Int, error) {
	if strings.Count(text, ",") >= maxListed {
		return nil, errLongList()
	}
	return listOf(text, positive)
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
