// Package vec describes a vector kernel once and emits it for AVX2 and AVX-512.
// Every difference between the two instruction sets is kept in this package.
//
// A description is a Go function that is run once for each width:
//
//	file.Func("axpy", "func(y, x []float32, a float32)", "adds a*x to y.", func(k *vec.Kernel) {
//		f := k.F32
//		y, x, a := k.Base("y"), k.Base("x"), f.Arg("a")
//		k.For(k.Len("y"), f.Lanes, func(i vec.Reg) {
//			f.Store(f.At(y, i), f.MulAdd(a, f.At(x, i), f.At(y, i)))
//		})
//	})
//
// This gives axpyAVX2, axpyAVX512, and a function axpy that calls one of them or
// axpyPlain, the twin in Go that the package must supply.
//
// Operations take registers or memory in the order of the mathematics, and return
// a fresh virtual register. Only Set, AddMul, SubMul, Accumulate and Intersect change
// one in place, which is how a value is carried round a loop. Scalar code is written with
// avo's own instructions, which are methods of Kernel.
package vec
