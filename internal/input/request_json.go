package input

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rootnum/rootnum/arith/notation"
)

// maxListed bounds the entries of a request's short lists, and an object's keys.
const maxListed = 1024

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

// UnmarshalJSON is [DecodeRequest].
func (r *Request) UnmarshalJSON(data []byte) (err error) {
	*r, err = DecodeRequest(data)
	return err
}

type member struct {
	key   string
	value json.RawMessage
}

// objectMembers lists an object's members in order, leaving out those that are null.
func objectMembers(data []byte) ([]member, error) {
	if !json.Valid(data) {
		return nil, notation.Malformedf("invalid JSON: %v", json.Unmarshal(data, new(json.RawMessage)))
	}
	data = bytes.TrimSpace(data)
	if data[0] != '{' {
		return nil, notation.Malformedf("expected a JSON object, not %s", notation.Excerpt(string(data)))
	}
	// The text is valid, so a few comparisons cut it up, in a fraction of the time
	// that the tokens of a json.Decoder take.
	members := make([]member, 0, 4)
	for rest := bytes.TrimSpace(data[1 : len(data)-1]); len(rest) > 0; {
		var key, value json.RawMessage
		key, rest = cutJSON(rest, ':')
		value, rest = cutJSON(rest, ',')
		m := member{textOf(key), value}
		if slices.ContainsFunc(members, func(earlier member) bool { return earlier.key == m.key }) {
			return nil, notation.Malformedf("the key %s is given twice", notation.Excerpt(m.key))
		}
		if members = append(members, m); len(members) > maxListed {
			return nil, notation.Limitf("an object has more than %d keys", maxListed)
		}
	}
	return slices.DeleteFunc(members, func(m member) bool { return string(m.value) == "null" }), nil
}

// cutJSON cuts valid JSON at the first separator that is outside all strings and brackets.
func cutJSON(data []byte, separator byte) (before, after []byte) {
	depth, inString := 0, false
	for i := 0; i < len(data); i++ {
		switch b := data[i]; {
		case b == '"':
			inString = !inString
		case b == '\\':
			i++
		case inString:
		case b == '[' || b == '{':
			depth++
		case b == ']' || b == '}':
			depth--
		case b == separator && depth == 0:
			return bytes.TrimSpace(data[:i]), data[i+1:]
		}
	}
	return bytes.TrimSpace(data), nil
}

func requestOf(members []member) (r Request, first error) {
	for _, m := range members {
		if err := r.set(m); err != nil && first == nil {
			first = fmt.Errorf("%s: %w", notation.Excerpt(m.key), err)
		}
	}
	if first == nil && (r.Curve == "") == (r.LFunction == nil) {
		first = notation.Malformedf(`a request needs exactly one of "curve" and "lfunction"`)
	}
	return r, first
}

func (r *Request) set(m member) (err error) {
	switch m.key {
	case "id":
		if !strings.ContainsRune(`"-0123456789`, rune(m.value[0])) {
			return notation.Malformedf("expected a string or a number")
		}
		if len(m.value) > MaxID {
			return errLongID()
		}
		r.ID = bytes.ToValidUTF8(m.value, []byte("\uFFFD"))
	case "curve":
		if m.value[0] != '"' && m.value[0] != '[' {
			return notation.Malformedf("expected a string or an array")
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
		r.Effort, err = bounded[int](textOf(m.value), 0, math.MaxInt32)
	case "bins":
		r.Bins, err = bounded[int](textOf(m.value), 1, math.MaxInt32)
	default:
		return notation.Malformedf("unknown key; a request has id, curve, lfunction, character, conductor, bad_primes, models, min_prime, max_prime, effort, bins and sums")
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
			err = notation.Malformedf("unknown key; an L-function has degree, conductor and ap")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", notation.Excerpt(m.key), err)
		}
	}
	if c.Degree == 0 || c.Conductor == nil || c.AP == nil {
		return nil, notation.Malformedf("an L-function needs degree, conductor and ap")
	}
	return &c, nil
}

// textOf returns the contents of a valid JSON string, or any other value as written.
func textOf(value json.RawMessage) string {
	if n := len(value); n > 1 && value[0] == '"' && value[n-1] == '"' && bytes.IndexByte(value, '\\') < 0 {
		return string(value[1 : n-1])
	}
	var text string
	if value[0] != '"' || json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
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
		return nil, notation.Malformedf("expected an array of strings")
	}
	return list, nil
}

func errLongList() error { return notation.Limitf("a list has more than %d entries", maxListed) }

func errLongID() error { return notation.Limitf("an id is longer than %d bytes", MaxID) }
