package folder

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/gofrs/flock"
)

// lockName is an empty file that a run locks while it commits. The system frees the lock when its holder ends, however
// that happens. The file stays: were it removed, two runs could each lock a different one.
const lockName = ".portent-lock"

// takeLock is a variable so that a test can stand in for a disk that has no locks.
var takeLock = (*flock.Flock).Lock

// lock waits for the folder's lock. On a disk that has none, such as some network shares, it goes on without.
func (f *Folder) lock() (unlock func() error, err error) {
	file, err := f.root.OpenFile(lockName, os.O_CREATE|os.O_RDWR, 0o666) // unlike flock, root follows no link out of the folder
	if err != nil {
		return nil, err
	}
	if err := file.Close(); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(f.path, lockName), flock.SetFlag(os.O_RDWR))
	if err := takeLock(lock); err != nil && !hasNoLocks(err) {
		return nil, err
	}
	return lock.Unlock, nil // which does nothing if it is not held
}

func hasNoLocks(err error) bool {
	const invalidFunction = syscall.Errno(1) // Windows's ERROR_INVALID_FUNCTION
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK) || errors.Is(err, syscall.EINVAL) ||
		runtime.GOOS == "windows" && errors.Is(err, invalidFunction)
}
