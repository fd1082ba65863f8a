package api

import (
	"errors"
	"io"
	"log/slog"
	"math"
	"os"
	"sync"

	"github.com/rootnum/rootnum/engine/problem"
	"github.com/rootnum/rootnum/internal/durable"
)

// spool is a pipe through a temporary file. Many clients send a whole upload
// before reading any reply; were the upload read only as fast as replies are
// written, both sides would wait for ever.
type spool struct {
	file *os.File
	read int64

	changed *sync.Cond
	written int64
	err     error // why writing ended; io.EOF if well
}

// newSpool starts to drain source.
func newSpool(source io.Reader) (*spool, error) {
	file, err := durable.Scratch()
	if err != nil {
		return nil, noRoom(err)
	}
	s := &spool{file: file, changed: sync.NewCond(new(sync.Mutex))}
	go s.fill(source)
	return s, nil
}

// noRoom logs why the file failed, and tells the client to come back.
func noRoom(err error) error {
	if !errors.Is(err, os.ErrClosed) {
		slog.Error("could not hold an upload in a temporary file", "error", err)
	}
	return problem.New(problem.Unavailable, "the server has no room for the upload")
}

func (s *spool) fill(source io.Reader) {
	buffer := make([]byte, 1<<16)
	for err := error(nil); err == nil; {
		var n int
		n, err = source.Read(buffer)
		if _, writeErr := s.file.Write(buffer[:n]); writeErr != nil && n > 0 {
			n, err = 0, noRoom(writeErr)
		}
		s.changed.L.Lock()
		s.written, s.err = s.written+int64(n), err
		s.changed.L.Unlock()
		s.changed.Broadcast()
	}
}

// wait blocks until more than offset bytes are written or writing has ended.
func (s *spool) wait(offset int64) (written int64, err error) {
	s.changed.L.Lock()
	defer s.changed.L.Unlock()
	for s.written <= offset && s.err == nil {
		s.changed.Wait()
	}
	return s.written, s.err
}

func (s *spool) Read(p []byte) (int, error) {
	written, err := s.wait(s.read)
	if written == s.read {
		return 0, err
	}
	n, err := s.file.ReadAt(p[:min(int64(len(p)), written-s.read)], s.read)
	s.read += int64(n)
	return n, err
}

// close frees the file, waits until the source is no longer being read, and says
// why reading ended. It may be called again.
func (s *spool) close() error {
	s.file.Close()
	_, err := s.wait(math.MaxInt64)
	return err
}
