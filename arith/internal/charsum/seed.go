package charsum

import (
	"bytes"
	"slices"
)

// A seeder finds the character at small numbers: by reciprocity at primes, and by
// products elsewhere. Its lists do not depend on the modulus, so nothing that it does
// for one is a branch taken at random.
type seeder struct {
	limit      uint32 // the lists go this far
	primes     []smallPrime
	composites []composite
}

// A smallPrime is odd, and has the entries of the units modulo itself.
type smallPrime struct {
	q       uint32
	entries []byte
}

type composite struct{ product, a, b uint16 }

// fill sets entries[x] modulo p for x <= limit < p.
func (s *seeder) fill(entries []byte, p, limit uint32) {
	s.extend(limit)
	entries[0], entries[1], entries[2] = zero, square, byte((p+2)>>1&nonsquare)
	for _, prime := range s.primes {
		if prime.q > limit {
			break
		}
		entries[prime.q] = prime.entries[p%prime.q] ^ byte(p&prime.q&nonsquare)
	}
	for _, c := range s.composites {
		if uint32(c.product) > limit {
			break
		}
		entries[c.product] = entries[c.a] ^ entries[c.b]
	}
}

func (s *seeder) extend(limit uint32) {
	for x := max(s.limit+1, 3); x <= limit; x++ {
		s.limit = x
		factor := uint32(2)
		if x%2 == 1 {
			i := slices.IndexFunc(s.primes, func(prime smallPrime) bool { return x%prime.q == 0 })
			if i < 0 {
				s.primes = append(s.primes, newSmallPrime(x))
				continue
			}
			factor = s.primes[i].q
		}
		s.composites = append(s.composites, composite{uint16(x), uint16(factor), uint16(x / factor)})
	}
}

func newSmallPrime(q uint32) smallPrime {
	entries := bytes.Repeat([]byte{nonsquare}, int(q))
	for x := uint32(1); 2*x < q; x++ {
		entries[x*x%q] = square
	}
	return smallPrime{q, entries}
}
