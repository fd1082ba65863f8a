package main

import "github.com/rootnum/rootnum/internal/simd/gen/vec"

func init() {
	register("condense", "arith/internal/condense", func(file *vec.File) {
		file.Func("sumMoments", "func(sums, a []float32, signs []int8, unit float32)",
			"sets sums[16k+lane] to that lane's sum of signs[i] a[i] t^k, for k < 5 and t = (2i+1) unit - 1.", sumMoments)
	})
}

func sumMoments(k *vec.Kernel) {
	// The lanes are the same at every width, and nothing is fused, so that every width rounds alike.
	const lanes, moments = 16, 5
	f, sums, a, signs := k.F32, k.Base("sums"), k.Base("a"), k.Base("signs")
	unit := f.Arg("unit")
	var ts, totals []vec.Vec
	for first := 0; first < lanes; first += f.Lanes {
		odd := f.Table(func(lane int) float64 { return float64(2*(first+lane) + 1) })
		ts = append(ts, f.Sub(f.Mul(unit, odd), f.Const(1)))
	}
	stride := f.Mul(unit, f.Const(2*lanes))
	for range moments * len(ts) {
		totals = append(totals, f.Zero())
	}
	k.For(k.Len("a"), lanes, func(i vec.Reg) {
		for v, t := range ts {
			term := f.Mul(f.FromInt32(k.I32.FromInt8(f.At(signs, 0).Offset(v*f.Lanes))), f.At(a, i).Offset(v*k.Bytes))
			for power := range moments {
				if power > 0 {
					term = f.Mul(term, t)
				}
				f.Accumulate(totals[power*len(ts)+v], term)
			}
			f.Accumulate(t, stride)
		}
		k.Advance(signs, lanes)
	})
	for v, total := range totals {
		f.Store(f.At(sums, v*f.Lanes), total)
	}
}
