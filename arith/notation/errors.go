package notation

import (
	"errors"

	"github.com/rootnum/rootnum/arith/cremona"
	"github.com/rootnum/rootnum/internal/badinput"
)

// The kinds of failure, for [errors.Is].
var (
	ErrMalformed    = badinput.ErrMalformed
	ErrSingular     = errors.New("singular curve")
	ErrLimit        = badinput.ErrLimit
	ErrUnknownLabel = cremona.ErrUnknownLabel
	ErrRounded      = errors.New("rounded number")
)
