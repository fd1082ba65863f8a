// Package input reads what users ask about: one JSON [Request], or a file of curves.
//
// [Read] recognises a file's shape from its content and streams it as rows, each
// a request with whatever answers the file already knows. It leaves the text of
// a curve to package notation, so that callers can parse on all cores, and its
// errors wrap that package's kinds.
//
// A source turns bytes into lines and bracketed values, and the reader hands each
// to the file that knows its shape: lines.go, delimited.go, objects.go, frames.go,
// lists.go or parquet.go. Until the shape is plain, preamble.go holds the lines that may be
// titles. Wherever cells have names, a layout says what they mean: columns.go finds it,
// and candidates.go chooses the curve. [Settings] say what a file does not.
package input
