package input

import (
	"fmt"
	"math"
	"math/cmplx"
	"strconv"
	"strings"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/internal/badinput"
)

// imaginaryNoise is the largest imaginary part, relative to 1 or the real part, that is put
// down to the rounding of a program that works in complex numbers.
const imaginaryNoise = 1e-9

var (
	// complexPair is [re, im], (re, im), complex(re, im) or {"re": re, "im": im}.
	complexPair = pattern(`^\w*[\[({]\s*(?:"?(re|real|im|imag)"?\s*:\s*)?"?([^,"]+)"?\s*,\s*(?:"?(?:re|real|im|imag)"?\s*:\s*)?"?([^,"]+)"?\s*[\])}]$`)
	// imaginaryUnit is that of gp, Sage, Python, Julia or Mathematica.
	imaginaryUnit = pattern(`\*?(?:im|[iIjJ])\b\*?`)
	// surelyComplex finds roots of unity and of negative numbers, as computer algebra writes them.
	surelyComplex = pattern(`(?i)zeta|sqrt[(\[]-|\bE\(\d|\bI\b`)
)

// realPart reads a complex number in any of its usual spellings, and refuses it unless it is real.
func realPart(item string) (float64, error) {
	z, ok := parseComplex(item)
	switch {
	case ok && math.Abs(imag(z)) <= imaginaryNoise*max(1, math.Abs(real(z))):
		return real(z), nil
	case ok || surelyComplex().MatchString(item):
		return 0, fmt.Errorf("%s is not real, so %w, and its root number need not be 1 or -1", badinput.Excerpt(item), arith.ErrNotSelfDual)
	case strings.HasPrefix(item, "Mod("):
		return 0, badinput.Malformedf("%s lies in a number field: give one real embedding; if there is none, the L-function is not self-dual", badinput.Excerpt(item))
	}
	return 0, badinput.Malformedf("%s is not a finite number", badinput.Excerpt(item))
}

func parseComplex(item string) (complex128, bool) {
	if m := complexPair().FindStringSubmatch(item); m != nil {
		re, realOK := finite(m[2])
		im, imaginaryOK := finite(m[3])
		if strings.HasPrefix(m[1], "im") {
			re, im = im, re
		}
		return complex(re, im), realOK && imaginaryOK
	}
	text := imaginaryUnit().ReplaceAllString(strings.ReplaceAll(item, " ", ""), "i")
	text = strings.NewReplacer("+i", "+1i", "-i", "-1i").Replace(text)
	if text == "i" {
		return 1i, true
	}
	z, err := strconv.ParseComplex(text, 128)
	return z, err == nil && !cmplx.IsNaN(z) && !cmplx.IsInf(z)
}
