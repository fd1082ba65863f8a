package input

import (
	"math"

	"github.com/rootnum/rootnum/internal/badinput"
)

// Search asks for the best fibres of a family. A field that is zero takes its default.
type Search struct {
	Family Family
	// The region is a Height, or else a box of two ranges such as "-100..100".
	Height                   int64
	Numerators, Denominators string

	Sum      string
	MaxPrime uint64
	Top      int
	// RootNumber keeps to the fibres that have it.
	RootNumber int
	Effort     int
	Certify    bool
	// Learned orders the finalists by a model, and not by the sum that chose them.
	Learned bool
}

// DecodeSearch reads a search from JSON, as strictly as [DecodeRequest] reads a request.
func DecodeSearch(data []byte) (s Search, err error) {
	err = decodeMembers(data, s.set)
	if err == nil && s.Family.Equation == "" {
		err = badinput.Malformedf(`a search needs "family"`)
	}
	return s, err
}

func (s *Search) set(m member) error {
	known, err := s.Family.set(m)
	switch text := textOf(m.value); {
	case known:
	case m.key == "height":
		var height uint64
		height, err = bounded[uint64](text, 1, math.MaxInt64)
		s.Height = int64(height)
	case m.key == "numerators":
		s.Numerators = text
	case m.key == "denominators":
		s.Denominators = text
	case m.key == "sum":
		s.Sum = text
	case m.key == "max_prime":
		s.MaxPrime, err = bounded[uint64](text, 2, math.MaxInt64)
	case m.key == "top":
		s.Top, err = bounded[int](text, 1, math.MaxInt32)
	case m.key == "root_number":
		if s.RootNumber, err = bounded[int](text, -1, 1); err != nil || s.RootNumber == 0 {
			err = badinput.Malformedf("expected 1 or -1")
		}
	case m.key == "effort":
		s.Effort, err = bounded[int](text, 1, math.MaxInt32)
	case m.key == "certify":
		s.Certify, err = boolean(text)
	case m.key == "learned":
		s.Learned, err = boolean(text)
	default:
		err = badinput.Malformedf("unknown key; a search has family, sections, height, numerators, denominators, sum, max_prime, top, root_number, effort, certify, learned")
	}
	return err
}
