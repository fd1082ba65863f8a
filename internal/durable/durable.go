// Package durable replaces files so that a crash, a kill or a full disk leaves
// the old contents or the new, and never a part. Missing directories are created,
// and the next writer of a file removes what a killed one left.
package durable

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces path with what fill writes, and leaves it alone if fill fails.
// A link is followed, and a stream (see IsStream) is written to and not replaced.
func Write(path string, fill func(io.Writer) error) error {
	old, _ := os.Stat(path)
	if IsStream(path) || old != nil && old.IsDir() { // opening a directory names the fault
		stream, err := openStream(path)
		if err != nil {
			return err
		}
		// A file that is appended to would take a seek, and ignore it.
		unseekable := func(w io.Writer) error { return fill(struct{ io.Writer }{w}) }
		return errors.Join(buffered(stream, unseekable), stream.Close())
	}
	path = follow(path)
	if err := MakeDir(filepath.Dir(path)); err != nil {
		return err
	}
	sweep(path)
	pending, err := createPending(path)
	if err != nil {
		return err
	}
	// It stays open, and so locked, until it has its final name.
	defer pending.Close()
	if old != nil {
		_ = pending.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	if err = buffered(pending, fill); err == nil {
		err = pending.Sync()
	}
	if err == nil {
		err = Rename(pending.Name(), path)
	}
	if err != nil {
		_ = os.Remove(pending.Name())
	}
	return err
}

// bufferedFile can seek, for formats whose header is written last.
type bufferedFile struct {
	*bufio.Writer
	file *os.File
}

func (b bufferedFile) Seek(offset int64, whence int) (int64, error) {
	if err := b.Flush(); err != nil {
		return 0, err
	}
	return b.file.Seek(offset, whence)
}

func buffered(file *os.File, fill func(io.Writer) error) error {
	buffer := bufferedFile{bufio.NewWriterSize(file, 1<<16), file}
	if err := fill(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// WriteFile replaces path with data.
func WriteFile(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Rename moves a finished file or directory into place.
func Rename(from, to string) error {
	dir := filepath.Dir(to)
	if err := MakeDir(dir); err != nil {
		return err
	}
	if err := os.Rename(from, to); err != nil {
		return err
	}
	return syncDir(dir)
}

// MakeDir is os.MkdirAll, with each new directory synced into its parent.
func MakeDir(path string) error {
	parent := filepath.Dir(filepath.Clean(path))
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) || parent == path {
		return err
	}
	if err := MakeDir(parent); err != nil {
		return err
	}
	if err := os.MkdirAll(path, 0o777); err != nil {
		return err
	}
	return syncDir(parent)
}

// syncDir makes a new name survive a power failure.
func syncDir(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	defer dir.Close()
	return dir.Sync()
}

// Scratch returns a temporary file that has no name, so that not even a killed
// process leaves it behind. Closing it frees its room.
func Scratch() (*os.File, error) {
	file, err := os.CreateTemp("", "rootnum-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
