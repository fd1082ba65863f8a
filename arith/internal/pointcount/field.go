package pointcount

// field is arithmetic modulo an odd prime p < 2^47, on residues in [0, p).
type field struct {
	p          int64
	reciprocal float64
}

func newField(p int64) field { return field{p, 1 / float64(p)} }

// lift moves a from (-p, p) into [0, p).
func (f field) lift(a int64) int64 { return a + f.p&(a>>63) }

func (f field) add(a, b int64) int64 { return f.lift(a + b - f.p) }

func (f field) sub(a, b int64) int64 { return f.lift(a - b) }

// mul estimates the quotient in floating point; the remainder is small, so it is
// right even though the products wrap.
func (f field) mul(a, b int64) int64 {
	return f.lift(a*b - int64(float64(a)*float64(b)*f.reciprocal+0.5)*f.p)
}

// inverse returns 1/a for a != 0, by Euclid's algorithm.
func (f field) inverse(a int64) int64 {
	r, u, v := f.p, int64(0), int64(1)
	for a != 0 {
		q := r / a
		r, a, u, v = a, r-q*a, v, u-q*v
	}
	return f.lift(u)
}

// below moves x from [0, 2n) into [0, n). Unlike min, it never compiles to a branch.
func below(x, n uint32) uint32 { return x - n + n&uint32(int32(x-n)>>31) }
