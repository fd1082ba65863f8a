// Package endtoend holds only tests, which run rootnum as separate processes: killed,
// short of disk, under load, from the examples in deploy, and from a release.
//
// The full runs need ROOTNUM_TEST_LONG=1.
package endtoend
