package notation

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/genus2"
	"github.com/rootnum/rootnum/internal/badinput"
)

const (
	// MaxDigits bounds each numerator and denominator, as written and as computed.
	MaxDigits = 10_000
	// MaxLength bounds the text of one curve, in bytes.
	MaxLength = 256 << 10
)

// Curve is what a text describes. Exactly one of Elliptic and Genus2 is set.
type Curve struct {
	Elliptic *elliptic.Curve
	Genus2   *genus2.Curve
	// Label is the label in the text, if there was one. That of an isogeny class
	// gives the class's first curve in Cremona's order.
	Label string

	written *written
}

// Parse reads an elliptic or genus 2 curve over Q.
func Parse(text string) (Curve, error) {
	if len(text) > MaxLength {
		return Curve{}, badinput.Limitf("a curve is longer than %d bytes", MaxLength)
	}
	if a, ok := integerInvariants(text); ok {
		return ellipticCurve(fromIntegers(a))
	}
	m, err := new(algebra).read(text)
	if err != nil {
		return Curve{}, err
	}
	return m.curve()
}

// read finds the model that a text describes.
func (a *algebra) read(text string) (model, error) {
	text, err := unwrap(plainSpelling(text))
	if err != nil {
		return model{}, err
	}
	if text == "" {
		return model{}, badinput.Malformedf("the curve is empty")
	}
	if patterns().label.MatchString(text) {
		return fromLabel(text)
	}
	v, err := a.evaluate(text)
	if err != nil {
		return model{}, err
	}
	return fromValue(v)
}

// integerInvariants splits [a1,a2,a3,a4,a6] or [A,B] in plain integers, without
// allocating. Nearly every line of a large file is one of these.
func integerInvariants(text string) (a [5]string, ok bool) {
	if len(text) < 2 || text[0] != '[' || text[len(text)-1] != ']' {
		return a, false
	}
	n := 0
	for rest, more := text[1:len(text)-1], true; more; n++ {
		var entry string
		entry, rest, more = strings.Cut(rest, ",")
		entry = strings.TrimPrefix(entry, " ")
		// JSON holds a large integer as a string.
		if len(entry) > 2 && entry[0] == '"' && entry[len(entry)-1] == '"' {
			entry = entry[1 : len(entry)-1]
		}
		if n == len(a) || !IsPlainInteger(entry) || len(entry) > MaxDigits {
			return a, false
		}
		a[n] = entry
	}
	if n == 2 {
		return [5]string{"0", "0", "0", a[0], a[1]}, true
	}
	return a, n == len(a)
}

func fromIntegers(a [5]string) (*elliptic.Curve, error) {
	var small [5]int64
	for i, entry := range a {
		if len(entry) > len("999999999999999999") {
			var large [5]*big.Int
			for i, entry := range a {
				large[i], _ = new(big.Int).SetString(entry, 10)
			}
			return elliptic.FromBig(large)
		}
		small[i], _ = strconv.ParseInt(entry, 10, 64)
	}
	return elliptic.FromInt64(small)
}
