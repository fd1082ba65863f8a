// Package testenv says how much a test should check, and finds the optional things
// that it checks against.
//
// ROOTNUM_TEST_LONG=1 runs the long tests whole, and ROOTNUM_TEST_LONG=sample runs a
// few seconds of each. With ROOTNUM_TEST_STRICT=1, a test that lacks a program fails
// where it would skip. CI runs the samples, strictly.
package testenv

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Size returns how much a test that always runs should do: whole in a run of the
// whole long tests, and otherwise sample.
func Size[T any](sample, whole T) T {
	if long := os.Getenv("ROOTNUM_TEST_LONG"); long == "" || long == "sample" {
		return sample
	}
	return whole
}

// Long is Size for a test that an ordinary run skips.
func Long[T any](t testing.TB, sample, whole T) T {
	t.Helper()
	Slow(t)
	return Size(sample, whole)
}

// Slow skips, in an ordinary run, a test that cannot be made smaller. CI runs all of it.
func Slow(t testing.TB) {
	t.Helper()
	if os.Getenv("ROOTNUM_TEST_LONG") == "" {
		t.Skip("set ROOTNUM_TEST_LONG=1 to run")
	}
}

// Missing ends a test for want of something that .ci/run installs.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("ROOTNUM_TEST_STRICT") != "" {
		t.Fatalf("missing: %s", what)
	}
	t.Skipf("missing: %s", what)
}

// Program returns the path of a program. A variable such as ROOTNUM_PEER_GP, for gp,
// takes the place of the one on the PATH.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(cmp.Or(os.Getenv("ROOTNUM_PEER_"+strings.ToUpper(name)), name))
	if err != nil {
		Missing(t, err.Error())
	}
	return path
}

// NeedPARI217 ends a test whose gp is older than 2.17.
func NeedPARI217(t testing.TB) {
	t.Helper()
	if GP(t, "print(lex(version()[1..2], [2, 17]))")[0] == "-1" {
		Missing(t, "PARI 2.17, whose gp ROOTNUM_PEER_GP should name")
	}
}

// Root returns the directory of the module under test.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("not inside a Go module")
	return ""
}

// Reference returns the path of a file of reference data, which is kept in
// ../shared/data beside the checkout because it is not ours to ship.
func Reference(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(t), "..", "shared", "data", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("no reference data: %v", err)
	}
	return path
}

// GP runs a PARI/GP script and returns the lines that it printed.
func GP(t testing.TB, script string) []string {
	t.Helper()
	var stderr bytes.Buffer
	gp := exec.CommandContext(t.Context(), Program(t, "gp"), "-q", "-f", "-D", "parisizemax=2G", "-D", "debugmem=0")
	gp.Stdin, gp.Stderr = strings.NewReader(script+"\n"), &stderr
	out, err := gp.Output()
	// gp exits 0 after an error in a script, and marks it with asterisks.
	if err != nil || strings.Contains(stderr.String(), "at top-level") || strings.Contains(stderr.String(), "syntax error") {
		t.Fatalf("gp: %v\n%s", err, &stderr)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}
