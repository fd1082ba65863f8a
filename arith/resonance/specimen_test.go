package resonance

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/internal/testenv"
)

// A specimen is a list of a_p, as a user would have it, and its true root number.
type specimen struct {
	arith.Description
	rootNumber int
	ap         []float64
}

// draw has PARI make L-functions of one of the kinds in testdata/kinds.gp.
func draw(t testing.TB, kind string, count, digits, maxPrime int) []specimen {
	script := fmt.Sprintf(`default(realprecision, 38); default(format, "f0.12"); X = %d; setrand(2027)
\r testdata/kinds.gp
for(i = 1, %d, print(%s(10^%d)))`, maxPrime, count, kind, digits)
	return parseSpecimens(t, testenv.GP(t, script))
}

func parseSpecimens(t testing.TB, lines []string) (specimens []specimen) {
	for _, line := range lines {
		s := specimen{Description: arith.Description{Conductor: new(big.Int), ConductorBasis: arith.Unknown}}
		if err := json.Unmarshal([]byte(strings.ReplaceAll(line, " E", "E")), &[]any{s.Conductor, &s.rootNumber, &s.Gamma, &s.Weight, &s.ap}); err != nil {
			t.Fatalf("%v in %.80s", err, line)
		}
		specimens = append(specimens, s)
	}
	return specimens
}

func (s specimen) l() *arith.LFunction {
	return arith.New(s.Description, s, integer.NthPrime(len(s.ap)+1)-1)
}

// times returns s with its conductor multiplied by a fraction.
func (s specimen) times(up, down int64) specimen {
	s.Conductor = new(big.Int).Mul(s.Conductor, big.NewInt(up))
	s.Conductor.Quo(s.Conductor, big.NewInt(down))
	return s
}

func (specimen) Cost() arith.Cost { return arith.Listed }

func (s specimen) IsBad(p uint64) bool { return integer.Residue(s.Conductor, p) == 0 }

func (s specimen) Normalised(_ context.Context, primes []uint64) ([]float64, error) {
	values := make([]float64, len(primes))
	for i, p := range primes {
		values[i] = s.ap[i] / math.Pow(float64(p), float64(s.Weight)/2)
	}
	return values, nil
}

// LocalFactors knows only a_p, unless that is enough.
func (s specimen) LocalFactors(ctx context.Context, primes []uint64) ([]arith.LocalFactor, error) {
	values, err := s.Normalised(ctx, primes)
	factors := make([]arith.LocalFactor, len(primes))
	for i, p := range primes {
		factors[i] = arith.LocalFactor{Prime: p, Partial: s.Degree() > 2 || s.Weight%2 == 0}
		if factors[i].C[0] = -values[i]; !factors[i].Partial && !s.IsBad(p) {
			factors[i].C[1] = 1
		}
	}
	return factors, err
}
