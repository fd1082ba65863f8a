package dirichlet

import "testing"

func TestTablesHoldTheKroneckerSymbol(t *testing.T) {
	var table Table
	for d := int64(-900); d <= 900; d++ {
		chi, err := NewQuadratic(d)
		if err != nil {
			continue
		}
		values := table.Of(chi, 37)
		if len(values) != int(chi.Conductor())+37 {
			t.Fatalf("%d: %d values", d, len(values))
		}
		for n, value := range values {
			if int(value) != chi.At(uint64(n)) {
				t.Fatalf("(%d/%d) is tabulated as %d", d, n, value)
			}
		}
	}
}

func TestDiscriminantsOfFields(t *testing.T) {
	for n, want := range map[int64]int64{1: 1, 49: 1, -1: -4, -4: -4, 2: 8, 3: 12, 12: 12, 20: 5, -47: -47, -188: -47, -72: -8, 1e18: 1, -999999999999999989: -3999999999999999956} {
		if got := Discriminant(n); got != want || !IsFundamental(got) || IsFundamental(n) != (n == want) {
			t.Errorf("Q(sqrt %d) has discriminant %d, not %d", n, want, got)
		}
	}
	if IsFundamental(0) {
		t.Error("0 is fundamental")
	}
}
