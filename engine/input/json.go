package input

import (
	"bytes"
	"encoding/json"
	"iter"
	"slices"

	"github.com/rootnum/rootnum/internal/badinput"
)

// member is a key of a JSON object, with its value as written.
type member struct {
	key   string
	value json.RawMessage
}

// objectMembers lists an object's members in order, leaving out those that are null.
func objectMembers(data []byte) ([]member, error) {
	if !json.Valid(data) {
		return nil, badinput.Malformedf("invalid JSON: %v", json.Unmarshal(data, new(json.RawMessage)))
	}
	data = bytes.TrimSpace(data)
	if data[0] != '{' {
		return nil, badinput.Malformedf("expected a JSON object, not %s", badinput.Excerpt(string(data)))
	}
	members := make([]member, 0, 4)
	for m := range eachMember(data) {
		if slices.ContainsFunc(members, func(earlier member) bool { return earlier.key == m.key }) {
			return nil, badinput.Malformedf("the key %s is given twice", badinput.Excerpt(m.key))
		}
		if members = append(members, m); len(members) > maxListed {
			return nil, errManyKeys()
		}
	}
	return slices.DeleteFunc(members, func(m member) bool { return string(m.value) == "null" }), nil
}

func errManyKeys() error { return badinput.Limitf("an object has more than %d keys", maxListed) }

// eachMember cuts up a valid JSON object, in a fraction of the time that the tokens
// of a json.Decoder take.
func eachMember(object []byte) iter.Seq[member] {
	return func(yield func(member) bool) {
		object = bytes.TrimSpace(object)
		for rest := bytes.TrimSpace(object[1 : len(object)-1]); len(rest) > 0; {
			var key, value json.RawMessage
			key, rest = cutJSON(rest, ':')
			value, rest = cutJSON(rest, ',')
			if !yield(member{textOf(key), value}) {
				return
			}
		}
	}
}

// cellOf spells a JSON value as a cell of a table.
func cellOf(value json.RawMessage) string {
	if string(value) == "null" {
		return ""
	}
	return trim(textOf(value))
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

// textOf returns the contents of a valid JSON string, an array without its white
// space, or any other value as written.
func textOf(value json.RawMessage) string {
	if value[0] == '[' && bytes.ContainsAny(value, " \t\r\n") {
		var compact bytes.Buffer
		if json.Compact(&compact, value) == nil {
			return compact.String()
		}
	}
	if n := len(value); n > 1 && value[0] == '"' && value[n-1] == '"' && bytes.IndexByte(value, '\\') < 0 {
		return string(value[1 : n-1])
	}
	var text string
	if value[0] != '"' || json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}
