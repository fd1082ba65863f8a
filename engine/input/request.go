package input

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/rootnum/rootnum/internal/badinput"
)

const (
	// maxID bounds a request's ID, in bytes.
	maxID = 4096
	// maxListed bounds the entries of a request's short lists, and an object's keys.
	maxListed = 1024
)

// Request is one question, as an HTTP body, a line of JSON Lines or a row of a
// table gives it. Exactly one of Curve and LFunction is set.
type Request struct {
	// ID is the user's own name for the item, a JSON string or number.
	ID json.RawMessage
	// Label is a file's label for an item that has an id too. Otherwise that is its ID.
	Label string
	// Curve is any text that notation.Parse reads. A JSON array arrives as its compact text.
	Curve     string
	LFunction *Coefficients
	// Character is the discriminant of a quadratic character, or 0.
	Character int64
	// Conductor is the user's claim, to be checked.
	Conductor *big.Int
	BadPrimes []*big.Int

	Models   []string
	MinPrime uint64
	MaxPrime uint64
	Effort   int
	Bins     int
	// Sums names further Mestre-Nagao sums, or Bober's bound, to report.
	Sums []string
}

// Coefficients is an L-function given by its conductor and a_p for p = 2, 3, 5, ...
type Coefficients struct {
	Degree    int
	Conductor *big.Int
	AP        []float64
}

// DecodeRequest reads a JSON request strictly. An unknown or repeated key is
// refused by name, and no integer passes through floating point. With an error,
// the request still has its ID if that could be read.
func DecodeRequest(data []byte) (Request, error) {
	members, err := objectMembers(data)
	if err != nil {
		return Request{}, err
	}
	return requestOf(members)
}

func requestOf(members []member) (r Request, first error) {
	for _, m := range members {
		if err := r.set(m); err != nil && first == nil {
			first = fmt.Errorf("%s: %w", badinput.Excerpt(m.key), err)
		}
	}
	if first == nil && (r.Curve == "") == (r.LFunction == nil) {
		first = badinput.Malformedf(`a request needs exactly one of "curve" and "lfunction"`)
	}
	return r, first
}

func (r *Request) set(m member) (err error) {
	switch m.key {
	case "id":
		if !strings.ContainsRune(`"-0123456789`, rune(m.value[0])) {
			return badinput.Malformedf("expected a string or a number")
		}
		if len(m.value) > maxID {
			return errLongID()
		}
		r.ID = bytes.ToValidUTF8(m.value, []byte("\uFFFD"))
	case "curve":
		if m.value[0] != '"' && m.value[0] != '[' {
			return badinput.Malformedf("expected a string or an array")
		}
		r.Curve = textOf(m.value)
	case "lfunction":
		r.LFunction, err = decodeCoefficients(m.value)
	case "character":
		r.Character, err = character(textOf(m.value))
	case "conductor":
		r.Conductor, err = positive(textOf(m.value))
	case "bad_primes":
		r.BadPrimes, err = positives(string(m.value))
	case "models":
		r.Models, err = names(m.value)
	case "sums":
		r.Sums, err = names(m.value)
	case "min_prime":
		r.MinPrime, err = bounded[uint64](textOf(m.value), 0, math.MaxInt64)
	case "max_prime":
		r.MaxPrime, err = bounded[uint64](textOf(m.value), 1, math.MaxInt64)
	case "effort":
		r.Effort, err = bounded[int](textOf(m.value), 1, math.MaxInt32)
	case "bins":
		r.Bins, err = bounded[int](textOf(m.value), 1, math.MaxInt32)
	default:
		return badinput.Malformedf("unknown key; a request has id, curve, lfunction, character, conductor, bad_primes, models, min_prime, max_prime, effort, bins and sums")
	}
	return err
}

func decodeCoefficients(data []byte) (*Coefficients, error) {
	members, err := objectMembers(data)
	if err != nil {
		return nil, err
	}
	var c Coefficients
	for _, m := range members {
		switch m.key {
		case "degree":
			c.Degree, err = bounded[int](textOf(m.value), 1, math.MaxInt32)
		case "conductor":
			c.Conductor, err = positive(textOf(m.value))
		case "ap":
			c.AP, err = reals(string(m.value))
		default:
			err = badinput.Malformedf("unknown key; an L-function has degree, conductor and ap")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", badinput.Excerpt(m.key), err)
		}
	}
	if c.Degree == 0 || c.Conductor == nil || c.AP == nil {
		return nil, badinput.Malformedf("an L-function needs degree, conductor and ap")
	}
	return &c, nil
}

// names reads an array of strings, or one string alone.
func names(value json.RawMessage) ([]string, error) {
	if value[0] == '"' {
		return []string{textOf(value)}, nil
	}
	if bytes.Count(value, []byte(",")) >= maxListed {
		return nil, errLongList()
	}
	var list []string
	if json.Unmarshal(value, &list) != nil {
		return nil, badinput.Malformedf("expected an array of strings")
	}
	return list, nil
}

func errLongList() error { return badinput.Limitf("a list has more than %d entries", maxListed) }

func errLongID() error { return badinput.Limitf("an id is longer than %d bytes", maxID) }
