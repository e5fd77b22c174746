package scenarios

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/limits"
)

// A Folder is where the files that a scenario names are sought.
type Folder struct {
	fsys    fs.FS
	path    string
	shipped bool
}

// In gives the top folder of a file system. A path that is absolute, or leads out with "..", is passed to fsys as it
// is, so one that stands for a whole disk may open it, and any other refuses it.
func In(fsys fs.FS) *Folder { return &Folder{fsys: fsys} }

// join gives the path in the file system of a file that is named from inside the folder.
func (f *Folder) join(name string) string {
	if !filepath.IsAbs(name) {
		name = filepath.Join(f.path, name)
	}
	return filepath.ToSlash(name)
}

// folderOf gives the folder that holds a file which is named from inside this one.
func (f *Folder) folderOf(name string) *Folder {
	return &Folder{f.fsys, path.Dir(f.join(name)), f.shipped}
}

// A File is one that was read.
type File struct {
	Path    string // in its file system, as messages show it; a shipped file has only its name
	Text    string
	Shipped bool
}

// Read reads a file that is named from inside the folder. A nil Folder has no files.
func (f *Folder) Read(name Text) (File, error) {
	if f == nil {
		return File{}, name.Place.Errorf("a file such as %s cannot be named here", english.Quote(name.Text))
	}
	file := File{Path: f.join(name.Text), Shipped: f.shipped}
	data, err := readAtMost(f.fsys, file.Path)
	if f.shipped {
		file.Path = path.Base(file.Path)
	}
	if err != nil {
		return file, name.Place.Wrap(unreadable(file.Path, err))
	}
	file.Text, err = Decode(file.Path, data)
	return file, err
}

// readAtMost stops a byte past the limit, so that Decode refuses a larger file.
func readAtMost(fsys fs.FS, name string) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, limits.FileBytes+1))
	return data, cmp.Or(err, file.Close())
}

// Files are those that were read for a scenario, each once.
type Files []File

// read reads a file, and lists it.
func (files *Files) read(folder *Folder, name Text) (File, error) {
	file, err := folder.Read(name)
	if err == nil && !slices.Contains(*files, file) {
		*files = append(slices.Clip(*files), file)
	}
	return file, err
}

// A Linked file system has symbolic links.
type Linked interface {
	// StatWithin is Stat for a name in a folder. It fails if a link leads out of the folder.
	StatWithin(folder, name string) (fs.FileInfo, error)
}

// readWithin is read for a file that must truly lie in the folder, or below it.
func (files *Files) readWithin(folder *Folder, name string) (File, error) {
	if disk, ok := folder.fsys.(Linked); ok {
		if _, err := disk.StatWithin(folder.path, name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return File{}, rules.Errorf("%w; put the file itself in this script's folder, not a link to it", unreadable(folder.join(name), err))
		}
	}
	return files.read(folder, Text{Text: name})
}

func unreadable(name string, err error) error {
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		err = fault.Err
	}
	return rules.Errorf("cannot read %s: %w", name, err)
}

// Decode turns UTF-8, or UTF-16 with a byte order mark, into text.
func Decode(file string, data []byte) (string, error) {
	if len(data) > limits.FileBytes {
		return "", Place{File: file}.Errorf("the file is larger than the limit of %d kB", limits.FileBytes/1000)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", Place{File: file}.Wrap(err)
	}
	if bad := bytes.IndexFunc(data, func(r rune) bool { return r == utf8.RuneError || r == 0 }); bad >= 0 {
		return "", placeAfter(Place{File: file}, string(data[:bad])).Errorf("this is not UTF-8 text; save the file again with the encoding UTF-8")
	}
	return string(data), nil
}

// placeAfter is the place that follows some text at the start of a file.
func placeAfter(file Place, text string) Place {
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	return file.At(strings.Count(text, "\n")+1, utf8.RuneCountInString(lastLine)+1)
}
