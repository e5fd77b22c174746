// Package folder writes a run's files into a folder: all whole or none, and never over a file that is not Portent's.
package folder

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"portent/rules/core/english"
	"portent/rules/core/generic"
)

// A Folder gathers files out of sight until Commit. It is safe for concurrent use. Nothing is written outside it.
type Folder struct {
	path    string
	made    []string // the folders that Open made, deepest first
	root    *os.Root
	staging string

	mu     sync.Mutex
	count  int
	staged map[string]staged // by name
}

type staged struct{ temp, sum string }

// Open makes the folder if need be, and checks that it can be written. The caller must Close it.
func Open(dir string) (*Folder, error) {
	f := &Folder{path: dir, staging: ".portent-" + rand.Text()[:8], staged: map[string]staged{}}
	for missing := filepath.Clean(dir); missing != filepath.Dir(missing); missing = filepath.Dir(missing) {
		if _, err := os.Lstat(missing); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		f.made = append(f.made, missing)
	}
	err := os.MkdirAll(dir, 0o777)
	if err == nil {
		f.root, err = os.OpenRoot(dir)
	}
	if err == nil {
		err = f.root.Mkdir(f.staging, 0o777)
	}
	if err != nil {
		return nil, errors.Join(f.failed("", err), f.Close())
	}
	return f, nil
}

// Close drops whatever was not committed, and the folder too if Open made it and it is empty.
func (f *Folder) Close() error {
	var faults []error
	if f.root != nil {
		faults = append(faults, f.root.RemoveAll(f.staging), f.root.Close())
	}
	for _, dir := range f.made {
		faults = append(faults, unlessInUse(os.Remove(dir)))
	}
	return errors.Join(faults...)
}

// unlessInUse gives the fault in removing a folder, unless it is gone already or stays because it holds something.
func unlessInUse(err error) error {
	if errors.Is(err, fs.ErrExist) || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (f *Folder) failed(name string, err error) error {
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		err = fault.Err
	}
	return fmt.Errorf("cannot write %s: %w", filepath.Join(f.path, name), err)
}

// Add stages one file. Its name is a path inside the folder, with slashes, that no other has.
func (f *Folder) Add(name string, write func(io.Writer) error) error {
	if !fs.ValidPath(name) {
		return f.failed(name, errors.New("it is not a path inside the folder"))
	}
	s, err := f.stage(write)
	if err != nil {
		return f.failed(name, err)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, twice := f.staged[name]; twice {
		return f.failed(name, errors.New("two files have that name"))
	}
	f.staged[name] = s
	return nil
}

func (f *Folder) stage(write func(io.Writer) error) (staged, error) {
	f.mu.Lock()
	f.count++
	temp := path.Join(f.staging, strconv.Itoa(f.count))
	f.mu.Unlock()
	file, err := f.root.Create(temp)
	if err != nil {
		return staged{}, err
	}
	hash := sha256.New()
	err = cmp.Or(write(io.MultiWriter(file, hash)), file.Close())
	return staged{temp, fmt.Sprintf("%x", hash.Sum(nil))}, err
}

// Commit puts the staged files in place, and returns how many. If any would replace a file that Portent did not write,
// or that has been edited since, it changes nothing. Of the files that Portent wrote there before, it then removes
// those that superseded picks, unless they were written again, have been edited, or are included by a document that stays.
// It waits while another run commits to the same folder.
func (f *Folder) Commit(superseded func(earlier []string) []string) (_ int, err error) {
	unlock, err := f.lock()
	if err != nil {
		return 0, f.failed(lockName, err)
	}
	defer func() { err = errors.Join(err, unlock()) }()
	known, err := f.readLedger()
	if err != nil {
		return 0, err
	}
	names := slices.Sorted(maps.Keys(f.staged))
	obstacles := generic.Map(names, func(name string) string { return f.obstacle(name, known) })
	foreign := generic.Filter(generic.Unique(obstacles), func(name string) bool { return name != "" })
	if foreign != nil {
		return 0, inTheWay(f.path, foreign)
	}
	// Until all are in place, the ledger owns both the old file and the new of each name.
	for _, name := range names {
		known[entry{f.staged[name].sum, name}] = true
		if err := f.root.MkdirAll(path.Dir(name), 0o777); err != nil {
			return 0, f.failed(path.Dir(name), err)
		}
	}
	if err := f.writeLedger(known); err != nil {
		return 0, err
	}
	for _, name := range names {
		if err := f.root.Rename(f.staged[name].temp, name); err != nil {
			return 0, f.failed(name, errors.Unwrap(err))
		}
	}
	maps.DeleteFunc(known, func(e entry, _ bool) bool { s, now := f.staged[e.name]; return now && s.sum != e.sum })
	if err := f.remove(superseded(known.names()), known); err != nil {
		return 0, err
	}
	return len(names), f.writeLedger(known)
}

// remove deletes those of some files that are still as Portent wrote them, are not staged and are in no document, and
// any folder that this empties. The ledger forgets those, and the edited ones.
func (f *Folder) remove(names []string, known ledger) error {
	gone := map[string]bool{}
	var intact []string
	for _, name := range names {
		if _, now := f.staged[name]; now {
			continue
		}
		if f.obstacle(name, known) == "" {
			intact = append(intact, name)
		} else {
			gone[name] = true
		}
	}
	for _, name := range f.unused(intact) {
		gone[name] = true
		if err := f.root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return f.failed(name, err)
		}
		if dir := path.Dir(name); dir != "." {
			if err := unlessInUse(f.root.Remove(dir)); err != nil {
				return f.failed(dir, err)
			}
		}
	}
	maps.DeleteFunc(known, func(e entry, _ bool) bool { return gone[e.name] })
	return nil
}

// obstacle names what is not Portent's and stands where a file or its folder must go, or is "".
func (f *Folder) obstacle(name string, known ledger) string {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := f.root.Lstat(dir); err == nil && !info.IsDir() {
			return dir
		}
	}
	info, err := f.root.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	if err == nil && info.Mode().IsRegular() {
		if sum, err := f.sum(name); err == nil && (known[entry{sum, name}] || sum == f.staged[name].sum) {
			return ""
		}
	}
	return name
}

func (f *Folder) sum(name string) (string, error) {
	file, err := f.root.Open(name)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return fmt.Sprintf("%x", hash.Sum(nil)), errors.Join(err, file.Close())
}

func inTheWay(dir string, names []string) error {
	const shown = 5
	if len(names) > shown {
		names = append(names[:shown], fmt.Sprintf("%d more", len(names)-shown))
	}
	return fmt.Errorf("nothing was written to %s, since that would replace %s, which Portent did not write or which has been edited; "+
		"move what you want to keep, or choose another folder", strings.TrimSuffix(dir, "/"), english.Join(names, "and"))
}
