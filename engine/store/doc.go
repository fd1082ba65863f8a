// Package store keeps models: immutable, checksummed versions on disk, in front
// of the defaults built into the binary.
//
// A store is a directory:
//
//	NAME/versions/VERSION/card.json
//	NAME/versions/VERSION/model.onnx
//	NAME/promoted.json      the promotions so far; the last is in service
//
// Every change is written aside, synced, and renamed into place under a file
// lock. Readers take no lock, and a writer killed at any moment leaves either
// the old state or the new one.
package store
