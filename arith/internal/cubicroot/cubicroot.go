// Package cubicroot finds the roots of x^3 + p x + q, for integers of any size and
// however close two roots are.
//
// The roots add to 0, so at most two are close. The other is real, and Newton's
// method finds it at once. The distance between the two then follows without
// cancellation from the discriminant, which is an exact integer.
package cubicroot

import (
	"math"
	"math/big"

	"github.com/rootnum/rootnum/arith/internal/exact"
)

// Roots are Lone and -Lone/2 ± Half, or -Lone/2 ± i Half.
type Roots struct {
	Lone  *big.Float // the only real root, or the one furthest from 0
	Slope *big.Float // the derivative at Lone, which is positive
	Half  *big.Float // not negative
	Real  bool       // whether all three are
}

// Bits returns about the number of bits in the largest root.
func Bits(p, q *big.Int) int { return max((p.BitLen()+1)/2, (q.BitLen()+2)/3) }

// Solve returns the roots. Slope and Half have about prec correct bits, and Lone is
// as good relative to the largest root. p and q must not both be 0.
func Solve(p, q *big.Int, prec uint) Roots {
	float := func() *big.Float { return new(big.Float).SetPrec(prec) }
	bigP, bigQ, scale := float().SetInt(p), float().SetInt(q), Bits(p, q)
	smallP, _ := float().SetMantExp(bigP, -2*scale).Float64()
	smallQ, _ := float().SetMantExp(bigQ, -3*scale).Float64()
	x := float().SetFloat64(loneRoot(smallP, smallQ))
	x.SetMantExp(x, scale)

	square, slope, step, three := float(), float(), float(), big.NewFloat(3)
	for correct := uint(48); ; correct *= 2 {
		square.Mul(x, x)
		slope.Add(step.Mul(square, three), bigP)
		if correct >= prec {
			break
		}
		step.Mul(square.Add(square, bigP), x).Add(step, bigQ)
		x.Sub(x, step.Quo(step, slope))
	}
	disc := exact.Add(exact.Times(-4, p, p, p), exact.Times(-27, q, q)) // (2 Half Slope)^2
	half := float().SetInt(disc)
	half.Sqrt(half.Abs(half)).Quo(half, slope)
	return Roots{Lone: x, Slope: slope, Half: half.SetMantExp(half, -1), Real: disc.Sign() >= 0}
}

// loneRoot is for p and q of size at most 1, when every root is below 2. From that
// side the cubic is convex, so that Newton's iteration falls until it has converged.
func loneRoot(p, q float64) float64 {
	for x := 2.0; ; {
		next := (2*x*x*x + math.Abs(q)) / (3*x*x + p)
		if next >= x {
			return math.Copysign(x, -q)
		}
		x = next
	}
}

// Reals returns the real roots, Lone first.
func (r Roots) Reals() []*big.Float {
	if !r.Real {
		return []*big.Float{r.Lone}
	}
	middle := r.Middle()
	return []*big.Float{r.Lone, new(big.Float).Add(middle, r.Half), new(big.Float).Sub(middle, r.Half)}
}

// Middle returns the mean of the two roots other than Lone.
func (r Roots) Middle() *big.Float {
	middle := new(big.Float).SetMantExp(r.Lone, -1)
	return middle.Neg(middle)
}

// Log returns the natural logarithm of |x|, which may lie outside the range of float64.
func Log(x *big.Float) float64 {
	var mantissa big.Float
	exponent := x.MantExp(&mantissa)
	m, _ := mantissa.Float64()
	return math.Log(math.Abs(m)) + float64(exponent)*math.Ln2
}
