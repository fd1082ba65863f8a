package input

import (
	"bytes"
	"encoding/json"
	"fmt"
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
	if first == nil {
		first = r.checkSubject()
	}
	return r, first
}

func decodeID(value json.RawMessage) (json.RawMessage, error) {
	if !strings.ContainsRune(`"-0123456789`, rune(value[0])) {
		return nil, badinput.Malformedf("expected a string or a number")
	}
	if len(value) > maxID {
		return nil, errLongID()
	}
	return bytes.ToValidUTF8(value, []byte("\uFFFD")), nil
}

func decodeCurve(value json.RawMessage) (string, error) {
	if value[0] != '"' && value[0] != '[' {
		return "", badinput.Malformedf("expected a string or an array")
	}
	return textOf(value), nil
}

func decodePositives(value json.RawMessage) ([]*big.Int, error) { return positives(string(value)) }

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
