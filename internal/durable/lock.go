package durable

import (
	"os"

	"github.com/gofrs/flock"
)

// NewLock returns a lock, not yet taken, on a file that it creates. The system releases
// the lock of a process that dies. The file is opened for writing, since NFS refuses an
// exclusive lock on any other.
func NewLock(path string) *flock.Flock {
	return flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
}
