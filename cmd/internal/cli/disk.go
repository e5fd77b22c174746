package cli

import (
	"cmp"
	"io/fs"
	"os"

	"portent/scenarios"
)

// here is the working folder.
var here = scenarios.In(disk{})

// disk opens any path that the system does, where os.DirFS would refuse those outside one folder.
type disk struct{}

func (disk) Open(name string) (fs.File, error) { return os.Open(name) }

// Stat spares opening a file to learn what it is, which would use up a named pipe.
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

func (disk) StatWithin(folder, name string) (fs.FileInfo, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	info, err := root.Stat(name)
	return info, cmp.Or(err, root.Close())
}
