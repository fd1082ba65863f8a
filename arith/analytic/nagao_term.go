package analytic

import "math"

// Term returns what one prime adds to the sum up to maxPrime of an elliptic curve that
// has this a_p. [MestreNagao] is the total of these terms, up to rounding.
func (sum Sum) Term(prime, maxPrime uint64, trace int, bad bool) float64 {
	p, x, a := float64(prime), float64(maxPrime), float64(trace)
	logP, logX := math.Log(p), math.Log(x)
	var term float64
	switch {
	case bad && sum == S5 && trace == 1:
		return math.Log(splitWeight * (p - 1) / p)
	case bad:
	case sum == S0, sum == S1:
		term = a * logP / (p * logX)
	case sum == S3:
		term = (2 - a) * logP / (p + 1 - a)
	case sum == S4:
		term = -a * logP / x
	case sum == S5, sum == LogSum:
		term = math.Log((p + 1 - a) / p)
	}
	if !sum.readsPowers() {
		return term
	}
	// The power sums c(p^k) obey the recurrence of the Euler factor 1 - a T + norm T^2.
	norm := p
	if bad {
		norm = 0
	}
	for n, c, before := p, a, 2.0; n <= x; n, c, before = n*p, a*c-norm*before, c {
		term -= c * logP / (x * logX)
		if sum == S2 {
			term += c * logP / (n * logX)
		}
	}
	return term
}
