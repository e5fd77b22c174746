package folder

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
)

type files map[string]string

// save writes files as a run does. One whose text is "full" finds the disk so, halfway.
func save(dir string, all files) (err error) {
	f, err := Open(dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	for name, text := range all {
		if err := f.Add(name, func(w io.Writer) error {
			if _, err := io.WriteString(w, text); err != nil || text != "full" {
				return err
			}
			return syscall.ENOSPC
		}); err != nil {
			return err
		}
	}
	_, err = f.Commit(none)
	return err
}

func holds(t *testing.T, dir string, want files) {
	t.Helper()
	got := files{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || name == ledgerName || name == lockName {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		got[name] = string(text)
		return err
	})
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("the folder holds %v (%v), want %v", got, err, want)
	}
}

func TestOnlyOurOwnFilesAreReplaced(t *testing.T) {
	dir := t.TempDir()
	byHand := func(name string) error { return os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o600) }
	if err := errors.Join(byHand("notes"), save(dir, files{"a": "1", "b/c": "1", "old": "1"}), save(dir, files{"a": "2", "b/c": "2"}), byHand("a")); err != nil {
		t.Fatal(err)
	}
	for name, says := range map[string]string{"notes": "replace notes", "a": "replace a", "notes/x": "replace notes", "b": "replace b", "../x": "inside"} {
		if err := save(dir, files{name: "3", "new": "3"}); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("writing %s gave %v", name, err)
		}
	}
	holds(t, dir, files{"notes": "mine", "a": "mine", "b/c": "2", "old": "1"})
}

func TestAFullDiskChangesNothing(t *testing.T) {
	dir := t.TempDir()
	if err := save(dir, files{"a": "1", "b": "1"}); err != nil {
		t.Fatal(err)
	}
	for _, out := range []string{dir, filepath.Join(dir, "new", "deep")} {
		if err := save(out, files{"a": "2", "b": "full"}); !errors.Is(err, syscall.ENOSPC) {
			t.Error(err)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "new")); err == nil {
		t.Error("an empty folder was left")
	}
	holds(t, dir, files{"a": "1", "b": "1"})
}

func TestALinkLeadsNowhereElse(t *testing.T) {
	dir, elsewhere := t.TempDir(), t.TempDir()
	if err := os.Symlink(elsewhere, filepath.Join(dir, "link")); err != nil {
		t.Skip(err)
	}
	if save(dir, files{"link/a": "1"}) == nil {
		t.Error("it wrote through a link")
	}
	holds(t, elsewhere, files{})
}

func TestTwoRunsAtOnceDoNotMixTheirFiles(t *testing.T) {
	runs := []files{{}, {}, {}}
	for i := range 50 {
		for n, run := range runs {
			run[strconv.Itoa(i)] = strconv.Itoa(n)
		}
	}
	dir := t.TempDir()
	for range 5 {
		var all sync.WaitGroup
		for _, run := range runs {
			all.Go(func() {
				if err := save(dir, run); err != nil {
					t.Error(err)
				}
			})
		}
		all.Wait()
		last, err := os.ReadFile(filepath.Join(dir, "0"))
		if err != nil {
			t.Fatal(err)
		}
		holds(t, dir, runs[last[0]-'0'])
	}
}

func none([]string) []string { return nil }

func TestARebuildRemovesOnlyWhatIsStillPortents(t *testing.T) {
	dir := t.TempDir()
	if err := save(dir, files{"a/old": "1", "a/edited": "2", "a/again": "3", "b/other": "4", "c/last": "5"}); err != nil {
		t.Fatal(err)
	}
	f, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	err = errors.Join(os.WriteFile(filepath.Join(dir, "a/edited"), []byte("mine"), 0o600), os.WriteFile(filepath.Join(dir, "a/own"), []byte("mine"), 0o600),
		f.Add("a/again", func(w io.Writer) error { _, err := io.WriteString(w, "3"); return err }))
	_, commitErr := f.Commit(func([]string) []string { return []string{"a/old", "a/edited", "a/again", "a/own", "c/last"} })
	if _, gone := os.Stat(filepath.Join(dir, "c")); errors.Join(err, commitErr, f.Close()) != nil || gone == nil {
		t.Error(err, commitErr, gone)
	}
	holds(t, dir, files{"a/edited": "mine", "a/own": "mine", "a/again": "3", "b/other": "4"})
}

func TestADiskWithNoLocksIsWritten(t *testing.T) {
	defer func(usual func(*flock.Flock) error) { takeLock = usual }(takeLock)
	for fault, want := range map[error]files{syscall.ENOLCK: {"a": "1"}, syscall.ENOTSUP: {"a": "1"}, syscall.ENOSYS: {"a": "1"}, syscall.EIO: {}} {
		takeLock = func(*flock.Flock) error { return fault }
		dir := t.TempDir()
		if err := save(dir, files{"a": "1"}); (err == nil) != (len(want) > 0) {
			t.Errorf("%v gave %v", fault, err)
		}
		holds(t, dir, want)
	}
}
