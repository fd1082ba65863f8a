package input

import (
	"encoding/json"
	"math/big"
)

// MaxID bounds a request's ID, in bytes.
const MaxID = 4096

// Request is one question, as an HTTP body, a line of JSON Lines or a row of a
// table gives it. Exactly one of Curve and LFunction is set.
type Request struct {
	// ID is the user's own name for the item, a JSON string or number.
	ID json.RawMessage
	// Label is a file's label for an item that has an id too. Otherwise that is its ID.
	Label string
	// Curve is any text that notation.Parse reads. A JSON array arrives as its text.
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
