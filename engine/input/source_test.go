package input

import (
	"strings"
	"testing"
)

func TestABrokenEquationIsJoinedWhereverABufferEnds(t *testing.T) {
	const first = "y^2 = x^3 - x\n"
	for _, end := range []int{4095, 4096, 4097, 8192, readBuffer} {
		text := "37a1\n" + strings.Repeat("\n", end-len("37a1\n")-len(first)) + first + "+ 1\n"
		var curves []string
		for row, err := range Read(strings.NewReader(text)) {
			if err != nil {
				t.Fatal(err)
			}
			curves = append(curves, row.Curve)
		}
		if len(curves) != 2 || curves[1] != "y^2 = x^3 - x + 1" {
			t.Errorf("with the break at byte %d, got %q", end, curves)
		}
	}
}
