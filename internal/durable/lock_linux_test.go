package durable

import (
	"os"
	"path/filepath"
	"testing"
)

func TestALockedFileIsOpenForWriting(t *testing.T) {
	lock := NewLock(filepath.Join(t.TempDir(), "lock"))
	defer lock.Close()
	if err := lock.Lock(); err != nil {
		t.Fatal(err)
	}
	locked, _ := os.Stat(lock.Path())
	descriptors, _ := filepath.Glob("/proc/self/fd/*")
	for _, descriptor := range descriptors {
		// The link has the mode in which its file was opened.
		file, _ := os.Stat(descriptor)
		if link, err := os.Lstat(descriptor); err == nil && os.SameFile(file, locked) && link.Mode()&0o200 != 0 {
			return
		}
	}
	t.Error("NFS would refuse this lock")
}
