package mordellweil

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/internal/testenv"
)

// Coefficients rich in small primes give every kind of reduction at the origin. PARI
// works on that model, and we on one that is moved and scaled up.
const heightScript = `default(realprecision,150);setrand(1);
r()=(random(21)-10)*2^random(7)*3^random(5)*5^random(4)*if(random(4),1,10007^random(3));
{for(i=1,%d,my(e=ellinit([r()*random(2),r(),r(),r(),0]));if(#e,
my(p=ellmul(e,[0,0],1+random(4)),v=[1/[1,1,2,15,2^89-1][1+i%%5],random(9),random(9),random(9)]);
if(#p>1,print(ellchangecurve(e,v)[1..5],";",ellchangepoint(p,v),";",strprintf("%%.18f",ellheight(e,p))))))}
default(realprecision,700);
{for(i=1,20,my(n=(-1)^i*10^(5*i),e=ellinit([0,n,1,(-1)^(i\2),0]),p=ellmul(e,[0,0],1+i%%3));
print(e[1..5],";",p,";",strprintf("%%.18f",ellheight(e,p))))}`

func TestHeightsArePARIs(t *testing.T) {
	lines := testenv.GP(t, fmt.Sprintf(heightScript, testenv.Size(100, 2000)))
	t.Logf("%d points", len(lines))
	for _, line := range lines {
		fields := strings.Split(line, ";")
		got, want := New(parseCurve(t, fields[0])).Height(parsePoints(t, fields[1])[0]), parseFloat(t, fields[2])
		if !(math.Abs(got-want) < 1e-12*(1+want)) {
			t.Errorf("%s: got %v", line, got)
		}
	}
}

func TestHeightIsQuadraticWhereNothingFactors(t *testing.T) {
	n := "1" + strings.Repeat("0", 150) + "7"
	for _, curve := range []string{"[0,%[1]s,1,-1,0]", "[0,-%[1]s,1,1,0]", "[1,0,%[1]s,%[1]s,0]", "[0,%[1]s,%[1]s,%[1]s0,0]"} {
		c := parseCurve(t, fmt.Sprintf(curve, n))
		s, p := New(c), parsePoints(t, "[0,0]")[0]
		for k := int64(2); k <= 6; k++ {
			if ratio := s.Height(c.Mul(p, k)) / s.Height(p); !(math.Abs(ratio-float64(k*k)) < 1e-11) {
				t.Errorf("%s: h(%dP)/h(P) = %v", curve, k, ratio)
			}
		}
	}
}
