package ort

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha512"
	"encoding/base64"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// fakeNPM puts on the PATH an npm that packs one small library, and returns its source.
func fakeNPM(t *testing.T) source {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	members := tar.NewWriter(zipped)
	_ = members.WriteHeader(&tar.Header{Name: "package/lib.so", Size: 7})
	_, _ = members.Write([]byte("library"))
	members.Close()
	zipped.Close()

	bin := t.TempDir()
	script := "#!/bin/sh\n/bin/cp '" + bin + "/packed' onnxruntime-node-" + runtimeVersion + ".tgz\n"
	for name, data := range map[string][]byte{"packed": archive.Bytes(), "npm": []byte(script)} {
		if err := os.WriteFile(filepath.Join(bin, name), data, 0o777); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", bin)
	sum := sha512.Sum512(archive.Bytes())
	return source{"package/lib.so", base64.StdEncoding.EncodeToString(sum[:])}
}

func TestInstallFetchesOnce(t *testing.T) {
	src, dir := fakeNPM(t), t.TempDir()
	for range 2 {
		library, err := src.install(dir)
		if text, _ := os.ReadFile(library); err != nil || string(text) != "library" {
			t.Fatalf("installed %q, %v", text, err)
		}
		t.Setenv("PATH", "")
	}
}

func TestInstallRefusesAnotherPackage(t *testing.T) {
	src, dir := fakeNPM(t), t.TempDir()
	src.integrity = npmIntegrity
	if _, err := src.install(dir); err == nil || !strings.Contains(err.Error(), "SHA-512") {
		t.Errorf("got %v", err)
	}
	if _, err := os.Stat(filepath.Join(dir, "lib.so")); err == nil {
		t.Error("the library was unpacked")
	}
}

func TestWithoutNPMTheErrorNamesTheOtherWays(t *testing.T) {
	t.Setenv("PATH", "")
	if _, err := (source{member: "lib.so"}).install(t.TempDir()); err == nil || !strings.Contains(err.Error(), "ROOTNUM_ONNXRUNTIME") {
		t.Errorf("got %v", err)
	}
}

func TestALibraryIsFoundBesideTheProgram(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	src, dir, link := source{member: "package/lib.so"}, t.TempDir(), filepath.Join(t.TempDir(), "link")
	must(os.Chmod(dir, 0o755))
	must(os.WriteFile(filepath.Join(dir, "program"), nil, 0o755))
	must(os.Symlink(filepath.Join(dir, "program"), link))
	if library, ok := src.beside(link); ok {
		t.Errorf("found %s, which is not there", library)
	}
	must(os.WriteFile(filepath.Join(dir, "lib.so"), []byte("library"), 0o644))
	library, ok := src.beside(link)
	if text, _ := os.ReadFile(library); !ok || string(text) != "library" {
		t.Errorf("got %q, %v", library, ok)
	}
	must(os.Chmod(dir, 0o777))
	if _, ok := src.beside(link); ok {
		t.Error("a directory that anyone can write was trusted")
	}
}
