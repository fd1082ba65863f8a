// Package badinput holds the two faults that any reader of users' bytes can find.
package badinput

import (
	"errors"
	"fmt"
	"strconv"
)

// The kinds of fault, for [errors.Is].
var (
	ErrMalformed = errors.New("malformed input")
	ErrLimit     = errors.New("limit exceeded")
)

// Malformedf returns an [ErrMalformed] with a formatted cause.
func Malformedf(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrMalformed, fmt.Sprintf(format, args...))
}

// Limitf returns an [ErrLimit] with a formatted cause.
func Limitf(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrLimit, fmt.Sprintf(format, args...))
}

// Excerpt quotes the start of a user's text, short and safe enough for a message.
func Excerpt(text string) string {
	const most = 40
	count := 0
	for i := range text {
		if count++; count > most {
			return strconv.Quote(text[:i] + "...")
		}
	}
	return strconv.Quote(text)
}
