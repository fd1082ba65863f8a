package notation

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/rootnum/rootnum/internal/badinput"
)

// exactDigits is how many digits survive a float64, and so a spreadsheet.
const exactDigits = 15

// Rational reads one integer or fraction, such as -7 or 161/864, and no other
// expression.
func Rational(text string) (*big.Rat, error) {
	if len(text) > MaxLength {
		return nil, errTooManyDigits()
	}
	plain := plainSpelling(text)
	top, bottom, isFraction := strings.Cut(plain, "/")
	numerator, err := signed(top)
	denominator := big.NewInt(1)
	if err == nil && isFraction {
		denominator, err = signed(bottom)
	}
	switch {
	case errors.Is(err, ErrMalformed), err == nil && denominator.Sign() == 0:
		return nil, badinput.Malformedf("%s is not an integer or a fraction", badinput.Excerpt(text))
	case err != nil:
		return nil, err
	}
	return new(big.Rat).SetFrac(numerator, denominator), nil
}

// Integer reads one integer exactly, or refuses it.
func Integer(text string) (*big.Int, error) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return big.NewInt(n), nil
	}
	if len(text) > MaxLength {
		return nil, errTooManyDigits()
	}
	return signed(plainSpelling(text))
}

// IsPlainInteger reports whether text is digits alone, after at most a minus sign.
func IsPlainInteger(text string) bool {
	digits := strings.TrimPrefix(text, "-")
	return digits != "" && digitRun(digits) == len(digits)
}

func signed(text string) (*big.Int, error) {
	text = strings.TrimSpace(text)
	digits, negative := strings.CutPrefix(text, "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	// Where the decimal mark is a comma, a spreadsheet writes 1,23457E+18.
	if strings.Contains(digits, "e") {
		digits = strings.Replace(digits, ",", ".", 1)
	}
	if digits == "" || numeralLength(digits) != len(digits) {
		return nil, badinput.Malformedf("%s is not an integer", badinput.Excerpt(text))
	}
	n, err := numeral(digits)
	if err == nil && negative {
		n.Neg(n)
	}
	return n, err
}

// numeralLength measures the unsigned numeral that starts text, with any decimal
// part and exponent, so that these can be refused as a whole.
func numeralLength(text string) int {
	n := digitRun(text)
	if n < len(text) && text[n] == '.' && (n > 0 || digitRun(text[1:]) > 0) {
		n += 1 + digitRun(text[n+1:])
	}
	if n > 0 && n < len(text) && text[n] == 'e' {
		exponent := strings.TrimLeft(text[n+1:], "+-")
		if run := digitRun(exponent); run > 0 {
			return len(text) - len(exponent) + run
		}
	}
	return n
}

func digitRun(text string) int {
	n := 0
	for n < len(text) && '0' <= text[n] && text[n] <= '9' {
		n++
	}
	return n
}

func numeral(text string) (*big.Int, error) {
	whole, decimals, hasPoint := strings.Cut(text, ".")
	switch {
	case strings.Contains(text, "e"), hasPoint && len(whole) > exactDigits:
		return nil, fmt.Errorf("%w: %s is in floating point, as a spreadsheet writes an integer that it has rounded; give every digit, and keep such columns as text",
			ErrRounded, badinput.Excerpt(strings.ToUpper(text)))
	// 12.0 is how data frames write 12, but 12.000 may be twelve thousand.
	case hasPoint && (whole == "" || decimals != "0" && decimals != "00"):
		return nil, badinput.Malformedf("%s has a decimal point; write an integer or a fraction", badinput.Excerpt(text))
	case len(whole) > MaxDigits:
		return nil, errTooManyDigits()
	}
	n, _ := new(big.Int).SetString(whole, 10)
	return n, nil
}

func errTooManyDigits() error {
	return badinput.Limitf("a number has more than %d digits", MaxDigits)
}
