// Package ort finds, loads and runs ONNX Runtime. It is the only package here
// that needs cgo.
//
// The runtime is a shared library, loaded at the first use. It is the file given
// to UseLibrary, else a copy beside the program, else the copy in the user's cache,
// which is filled once from Microsoft's npm package and checked against a pinned hash.
package ort
