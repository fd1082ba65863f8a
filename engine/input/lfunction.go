package input

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/arith/notation"
	"github.com/rootnum/rootnum/internal/badinput"
)

// maxOpenPrimes is far more than a search can settle.
const maxOpenPrimes = 16

// Coefficients is an L-function given by its conductor and a_p for p = 2, 3, 5, ... Without
// Gamma, its Degree says which kind of curve it belongs to. [arith.List] explains the rest.
type Coefficients struct {
	Degree    int
	Conductor *big.Int
	// AP and Large are the two parts of an [arith.Numbers]. AP may be NaN at an open prime.
	AP    []float64
	Large map[int]*big.Int

	Gamma      []int
	Weight     int
	Analytic   bool
	Factors    map[uint64]arith.Numbers
	OpenPrimes []uint64
}

// Size is about how many bytes c takes.
func (c *Coefficients) Size() int {
	const perEntry = 64 // of a map, with what it points to
	size := 0
	add := func(x arith.Numbers) {
		size += perEntry + 8*len(x.Values)
		for _, n := range x.Large {
			size += perEntry + n.BitLen()/8
		}
	}
	add(arith.Numbers{Values: c.AP, Large: c.Large})
	for _, factor := range c.Factors {
		add(factor)
	}
	return size
}

func decodeCoefficients(data json.RawMessage) (*Coefficients, error) {
	members, err := objectMembers(data)
	if err != nil {
		return nil, err
	}
	c, hasWeight := new(Coefficients), false
	for _, m := range members {
		if err := c.set(m.key, textOf(m.value)); err != nil {
			return nil, fmt.Errorf("%s: %w", badinput.Excerpt(m.key), err)
		}
		hasWeight = hasWeight || m.key == "weight"
	}
	if err := c.complete(hasWeight); err != nil {
		return nil, err
	}
	return c, nil
}

// set reads one key of an L-function, from a JSON member or a table's cell.
func (c *Coefficients) set(key, text string) (err error) {
	switch key {
	case "degree":
		c.Degree, err = bounded[int](text, 1, math.MaxInt32)
	case "conductor":
		c.Conductor, err = positive(text)
	case "ap":
		var ap arith.Numbers
		ap, err = numbers(text)
		c.AP, c.Large = ap.Values, ap.Large
	case "gamma":
		c.Gamma, err = gammaShifts(text)
	case "weight":
		c.Weight, err = bounded[int](text, 0, arith.MaxWeight)
	case "euler_factors":
		c.Factors, err = eulerFactors(text)
	case "open_primes":
		if strings.Count(text, ",") >= maxOpenPrimes {
			return badinput.Limitf("there are more than %d", maxOpenPrimes)
		}
		c.OpenPrimes, err = listOf(text, between[uint64](2, math.MaxInt64))
	default:
		err = badinput.Malformedf("unknown key; an L-function has conductor, ap, gamma, weight, degree, euler_factors and open_primes")
	}
	return err
}

// complete refuses keys that are missing or at odds, and fills in the degree.
func (c *Coefficients) complete(hasWeight bool) error {
	for i, a := range c.AP {
		if math.IsNaN(a) && !slices.Contains(c.OpenPrimes, integer.NthPrime(i+1)) {
			return badinput.Malformedf(`ap: the entry at p = %d is "null", which only one of open_primes may be`, integer.NthPrime(i+1))
		}
	}
	switch {
	case c.Conductor == nil || c.AP == nil || c.Degree == 0 && c.Gamma == nil && !hasWeight:
		return badinput.Malformedf("an L-function needs conductor and ap, with gamma and weight or else a degree")
	case hasWeight != (c.Gamma != nil):
		return badinput.Malformedf("gamma and weight go together, as PARI's Vga and k - 1: [0,1] and k - 1 for a newform of weight k")
	case c.Gamma != nil && c.Degree != 0 && c.Degree != len(c.Gamma):
		return badinput.Malformedf("the degree is %d, but there are %d gamma shifts", c.Degree, len(c.Gamma))
	case c.Gamma != nil:
		c.Degree = len(c.Gamma)
	}
	return nil
}

func gammaShifts(text string) ([]int, error) {
	if strings.Count(text, ",") >= arith.MaxDegree {
		return nil, badinput.Limitf("there are more than %d shifts, which is the largest degree", arith.MaxDegree)
	}
	return listOf(text, gammaShift)
}

func gammaShift(item string) (int, error) {
	shift, err := strconv.ParseFloat(item, 64)
	if err != nil || shift != math.Trunc(shift) || math.Abs(shift) > arith.MaxWeight {
		return 0, badinput.Malformedf("%s is not a small integer; the shifts are PARI's Vga, in the arithmetic normalisation: [0,1] for any newform", badinput.Excerpt(item))
	}
	return int(shift), nil
}

// eulerFactors reads {"2": factor, ...}, [[2, factor], ...] or [factor at 2, factor at 3, ...].
func eulerFactors(text string) (map[uint64]arith.Numbers, error) {
	if !json.Valid([]byte(text)) || text[0] != '{' && text[0] != '[' {
		return nil, badinput.Malformedf(`expected factors by prime, as in {"2": [1,2,2]}, not %s`, badinput.Excerpt(text))
	}
	factors := map[uint64]arith.Numbers{}
	add := func(prime string, factor []byte) error {
		p, err := bounded[uint64](prime, 2, math.MaxInt64)
		if _, twice := factors[p]; twice {
			return badinput.Malformedf("the factor at %d is given twice", p)
		} else if err != nil {
			return err
		}
		if factors[p], err = numbers(textOf(factor)); err != nil {
			return fmt.Errorf("at %d: %w", p, err)
		}
		return nil
	}
	if text[0] == '{' {
		for m := range eachMember([]byte(text)) {
			if err := add(m.key, m.value); err != nil {
				return nil, err
			}
		}
		return factors, nil
	}
	p := uint64(1)
	for _, element := range elementsOf([]byte(text)) {
		for p++; !integer.IsPrime(p); p++ {
		}
		prime := strconv.FormatUint(p, 10)
		// A factor starts with 1, and no prime is 1.
		if pair := elementsOf(element); len(pair) == 2 && pair[0][0] != '[' && pair[1][0] == '[' && textOf(pair[0]) != "1" {
			prime, element = textOf(pair[0]), pair[1]
		}
		if err := add(prime, element); err != nil {
			return nil, err
		}
	}
	return factors, nil
}

// elementsOf cuts up a valid JSON array. Any other value has no elements.
func elementsOf(value json.RawMessage) (elements []json.RawMessage) {
	if value = bytes.TrimSpace(value); value[0] != '[' {
		return nil
	}
	for rest := bytes.TrimSpace(value[1 : len(value)-1]); len(rest) > 0; {
		var element []byte
		element, rest = cutJSON(rest, ',')
		elements = append(elements, element)
	}
	return elements
}

// numbers reads a list of reals and of integers of any size, with NaN for null. A complex
// number is taken only if it is real but for rounding.
func numbers(text string) (list arith.Numbers, err error) {
	if len(text) < 2 || text[0] != '[' || text[len(text)-1] != ']' {
		return list, badinput.Malformedf("expected a list in square brackets, not %s", badinput.Excerpt(text))
	}
	list.Values = make([]float64, 0, strings.Count(text, ",")+1)
	for rest, more := text[1:len(text)-1], strings.TrimSpace(text[1:len(text)-1]) != ""; more; {
		var item string
		item, rest, more = cutItem(rest)
		if err := appendNumber(&list, item); err != nil {
			return list, err
		}
	}
	return list, nil
}

// cutItem cuts at the first comma outside brackets, and takes the quotes off what is before it.
func cutItem(text string) (item, rest string, found bool) {
	item = text
	for i, depth := 0, 0; i < len(text) && !found; i++ {
		switch text[i] {
		case '[', '(', '{':
			depth++
		case ']', ')', '}':
			depth--
		case ',':
			if depth == 0 {
				item, rest, found = text[:i], text[i+1:], true
			}
		}
	}
	if item = strings.TrimSpace(item); len(item) > 1 && item[0] == '"' && item[len(item)-1] == '"' {
		item = strings.TrimSpace(item[1 : len(item)-1])
	}
	return item, rest, found
}

func appendNumber(list *arith.Numbers, item string) error {
	if small, err := strconv.ParseInt(item, 10, 53); err == nil {
		list.Values = append(list.Values, float64(small))
		return nil
	}
	if digits := strings.TrimLeft(item, "+-"); digits != "" && strings.Trim(digits, "0123456789") == "" {
		n, err := notation.Integer(item)
		if err == nil {
			list.AppendInteger(n)
		}
		return err
	}
	x, ok := finite(item)
	if item == "null" {
		x = math.NaN()
	} else if !ok {
		var err error
		if x, err = realPart(item); err != nil {
			return err
		}
	}
	list.Values = append(list.Values, x)
	return nil
}

// finite reads a real, in which gp puts a space before the exponent.
func finite(text string) (float64, bool) {
	x, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), " E", "E", 1), 64)
	return x, err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
}
