package descent

import (
	"context"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/arith/elliptic"
	"github.com/rootnum/rootnum/arith/integer"
	"github.com/rootnum/rootnum/internal/testenv"
)

// families are PARI expressions for random curves. t and u are rational, m and n are
// integers, and s is smooth, which gives many bad primes and high powers of 2 and 3.
var families = []string{
	"[0,0,0,-(m*n)^2,0]",
	"[0,0,0,m*n,0]",
	"[0,m,0,n,0]",
	"[0,s*m,0,s*smooth(),0]",
	"[0,m+n,0,m*n,0]",
	"my(r=smooth());[0,r+s,0,r*s,0]",
	"tate(t,0)",
	"tate(t+t^2,t)",
	"my(d=(2*u-1)*(u-1));tate(d,d/u)",
	"tate(t^2-1/16,0)",
	"my(d=u^2/(u-(u-1)^2),c=u*d-u);tate(c*d,c)",
	"my(k=(3*u-3*u^2-1)/(u-1),d=k+u,c=k/(1-u)*(d-1));tate(c*d,c)",
	"my(c=(10-2*u)/(u^2-9));tate(c+c^2,c)",
	"my(d=u*(8*u+2)/(8*u^2-1),c=(2*d-1)*(d-1));tate(c,c/d)",
	"[0,0,0,m,n*signed(1000)]",
	"[0,0,0,s*m,s*smooth()]",
	"[0,0,0,0,-432*(m*n)^2]",
	"[0,0,0,0,s*m]",
	"[m,0,n,0,0]",
	"tate(t,t)",
	"tate(u^3-u^2,u^2-u)",
	"my(c=u^2*(u-1));tate(c*(u^2-u+1),c)",
	"twist([0,-1,1,-10,-20],m*n)",
	"twist([0,0,1,-1,0],s*m)",
	"twist([1,1,1,-10,-10],m*n)",
	"twist([1,-1,0,-2,-1],s*n)",
}

// peerCurve is a curve with what ellrank says of it.
type peerCurve struct {
	global          *elliptic.Global
	atLeast, atMost int
	selmer          int // the dimension
}

func askPARI(t *testing.T, perFamily int) (curves []peerCurve) {
	testenv.NeedPARI217(t)
	script := `default(parisizemax,"512M");
setrand(1);
tate(b,c)=[1-c,-b,-b,0,0];
twist(e,d)=elltwist(ellinit(e),quaddisc(d))[1..5];
signed(h)=(-1)^random(2)*(1+random(h));
smooth()=(-1)^random(2)*2^random(9)*3^random(5)*5^random(3)*prod(i=4,9,prime(i)^(random(5)\3));
draw(f)=my(e=[]);while(#e==0,e=iferr(ellinit(f(signed(300)/signed(300),signed(20)/signed(20),signed(3000),signed(3000),smooth())),error,[]));ellminimalmodel(e);
show(e)=my(r=ellrank(e));print(strjoin(e[1..5],",")," ",r[1]," ",r[2]," ",r[2]+r[3]+#select(n->n%2==0,elltors(e)[2]));
`
	for _, family := range families {
		script += fmt.Sprintf("for(i=1,%d,show(draw((t,u,m,n,s)->%s)))\n", perFamily, family)
	}
	for _, line := range testenv.GP(t, script) {
		var c peerCurve
		var invariants string
		if _, err := fmt.Sscan(line, &invariants, &c.atLeast, &c.atMost, &c.selmer); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		c.global = parse(t, invariants)
		curves = append(curves, c)
	}
	if len(curves) != perFamily*len(families) {
		t.Fatalf("PARI gave %d curves", len(curves))
	}
	return curves
}

func parse(t testing.TB, invariants string) *elliptic.Global {
	t.Helper()
	var a [5]*big.Rat
	for i, text := range strings.Split(invariants, ",") {
		a[i], _ = new(big.Rat).SetString(text)
	}
	return globalOf(t, must(elliptic.New(a))(t))
}

func globalOf(t testing.TB, e *elliptic.Curve) *elliptic.Global {
	t.Helper()
	return must(e.Global(context.Background(), nil, integer.DefaultBudget))(t)
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// ellrank's upper bound is the dimension of the pairing's kernel on the given curve.
func TestGroupsAndPairingsMatchPARI(t *testing.T) {
	var independence strings.Builder
	for _, c := range askPARI(t, testenv.Size(1, 800)) {
		ctx, e := t.Context(), c.global.Minimal
		group := must(New(c.global).Group(ctx, unlimited))(t)
		kernel := must(group.Kernel(ctx, unlimited))(t)
		if group.Dimension() != c.selmer || len(kernel) != c.atMost {
			t.Errorf("%v: dimension %d and kernel %d, want %d and %d", e, group.Dimension(), len(kernel), c.selmer, c.atMost)
		}
		d := New(c.global)
		points := must(d.Search(ctx, c.atMost, 5_000_000))(t)
		bound := must(d.Pairing(ctx, unlimited))(t).Rank
		if bound < max(c.atLeast, len(points)) || bound > c.atMost {
			t.Errorf("%v: %d points and bound %d, and PARI has %d to %d", e, len(points), bound, c.atLeast, c.atMost)
		}
		if len(points) > 0 {
			list := strings.ReplaceAll(fmt.Sprint(points), " ", ",")
			fmt.Fprintf(&independence, "e=ellinit(%v);p=%s;if(!vecmin(ellisoncurve(e,p))||matdet(ellheightmatrix(e,p))<1e-6,print(e[1..5],p))\n", e, list)
		}
	}
	if lines := testenv.GP(t, independence.String()+`print("end")`); len(lines) != 1 {
		t.Errorf("PARI refuses these points: %v", lines)
	}
}
