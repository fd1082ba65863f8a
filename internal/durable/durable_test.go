package durable

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
)

func TestAFailedWriteLeavesTheOldFileAndNoLitter(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	path := filepath.Join(dir, "file")
	if err := WriteFile(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	failure := errors.New("failure")
	err := Write(path, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		return errors.Join(err, failure)
	})
	text, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(dir)
	if !errors.Is(err, failure) || string(text) != "old" || len(entries) != 1 {
		t.Errorf("error %v, %d bytes in the file, directory %v", err, len(text), entries)
	}
}

func TestLinksAndPipesAreWrittenThrough(t *testing.T) {
	dir := t.TempDir()
	target, link, pipe := filepath.Join(dir, "target"), filepath.Join(dir, "link"), filepath.Join(dir, "pipe")
	if err := errors.Join(WriteFile(target, nil), os.Symlink(target, link), syscall.Mkfifo(pipe, 0o666), WriteFile(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	if text, _ := os.ReadFile(target); string(text) != "new" {
		t.Errorf("the link's target holds %q", text)
	}
	reader, err := os.OpenFile(pipe, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	err = WriteFile(pipe, []byte("new"))
	if text, _ := io.ReadAll(reader); err != nil || string(text) != "new" {
		t.Errorf("the pipe gave %q, %v", text, err)
	}
}

func TestLitterIsSweptAndLivingWritersAreNot(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, strings.Repeat("é", 125))
	killed, err := createPending(path)
	if err != nil {
		t.Fatal(err)
	}
	killed.Close()
	var writers sync.WaitGroup
	for range 8 {
		writers.Go(func() {
			for range 10 {
				if err := WriteFile(path, []byte("whole")); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the directory holds %v", entries)
	}
}

func TestAPrivateFileStaysPrivate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), WriteFile(path, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(path); err != nil || info.Mode() != 0o600 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestAnOpenFileIsWrittenWhereItsOwnerLeftOff(t *testing.T) {
	for _, mode := range []int{0, os.O_APPEND} {
		dir := t.TempDir()
		log, err := os.OpenFile(filepath.Join(dir, "log"), os.O_CREATE|os.O_WRONLY|mode, 0o666)
		if err != nil {
			t.Fatal(err)
		}
		descriptor, link := fmt.Sprint("/dev/fd/", log.Fd()), filepath.Join(dir, "stdout")
		_, before := log.WriteString("before ")
		err = errors.Join(before, os.Symlink(descriptor, link), WriteFile(descriptor, []byte("one ")), WriteFile(link, []byte("two ")))
		_, after := log.WriteString("after")
		if text, _ := os.ReadFile(log.Name()); errors.Join(err, after, log.Close()) != nil || string(text) != "before one two after" {
			t.Errorf("the log holds %q (error %v)", text, err)
		}
	}
}

func TestALinkToAFileYetToBeWrittenStays(t *testing.T) {
	dir := t.TempDir()
	link := filepath.Join(dir, "link")
	err := errors.Join(os.Symlink("new/target", link), WriteFile(link, []byte("new")))
	if text, _ := os.ReadFile(filepath.Join(dir, "new", "target")); err != nil || string(text) != "new" {
		t.Errorf("the link's target holds %q (error %v)", text, err)
	}
}
