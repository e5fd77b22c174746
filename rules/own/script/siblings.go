package script

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/english"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
	"portent/rules/own/randomtable"
	"portent/rules/own/script/interp"
)

// A Folder reads the script or table at a path, which has slashes and lies within the folder of the script first loaded. It gives
// the name to show in errors too. So its owner learns of every file that a mechanic needs.
type Folder func(path string) (name, source string, err error)

// files are all that a script and those that it plays have read. Once sealed they never change.
type files struct {
	folder  Folder
	sealed  bool
	texts   map[string]fileText      // by path
	tables  map[tableName]*tableFile // by path and heading
	inOrder []*tableFile
}

type fileText struct {
	name, text string
	err        error
}

// read is the folder's, but reads each file only once.
func (f *files) read(path string) (name, text string, err error) {
	file, known := f.texts[path]
	switch {
	case known:
	case f.folder == nil || f.sealed:
		file.err = fmt.Errorf("another file, such as %s, cannot be read here", english.Quote(path))
	default:
		file.name, file.text, file.err = f.folder(path)
		f.texts[path] = file
	}
	return file.name, file.text, file.err
}

// A sibling is a script that another names, or why it cannot be played.
type sibling struct {
	mechanic *rules.Mechanic
	err      error
	depth    int // of the scripts that it plays in turn
}

// A loader loads one script, and those that it plays.
type loader struct {
	files   *files
	changes changes
	loaded  map[[2]string]sibling // by path, and the mechanic picked
	loading []string              // each names the next
	deepest int                   // the longest such chain within the latest sibling
}

func newLoader(f *files, c changes) *loader {
	return &loader{files: f, changes: c, loaded: map[[2]string]sibling{}}
}

// within gives the path of a file that a script in dir names, which must be beside it or below.
func within(dir, name string) (string, error) {
	local := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if !fs.ValidPath(local) || strings.Contains(local, ":") {
		return "", fmt.Errorf("%s is outside this script's folder; a script can use only the files beside it, or in folders below", english.Quote(name))
	}
	return path.Join(dir, local), nil
}

// tablesOf readies the tables of the script at a path.
func (l *loader) tablesOf(own string) tables {
	open := func(name tableName) (*tableFile, *randomtable.Records, error) {
		at, err := within(path.Dir(own), name.file)
		if err != nil {
			return nil, nil, err
		}
		t, err := l.files.readTable(at, name.heading)
		switch {
		case err != nil:
			return nil, nil, err
		case l.changes[t] != nil:
			return t, t.records.Changed(l.changes[t]), nil
		}
		return t, t.records, nil
	}
	return tables{open: open, byName: map[tableName]*table{}, faults: map[tableName]error{}}
}

func isScript(name string) bool {
	file, _ := SplitName(name)
	return strings.HasSuffix(strings.ToLower(file), ".star")
}

// loadSiblings loads every script whose name is written in one that calls play. Those in a call of it must be playable.
func (l *loader) loadSiblings(ctx context.Context, s *script, own string) error {
	l.loading = append(l.loading, own)
	defer func() { l.loading = l.loading[:len(l.loading)-1] }()
	s.siblings = map[string]sibling{}
	for _, name := range s.outline.scripts {
		s.siblings[name] = l.sibling(ctx, path.Dir(own), name)
	}
	for _, call := range s.outline.calls {
		if interp.BuiltinName(call.Fn) != "play" || len(call.Args) == 0 {
			continue
		}
		if name, isWritten := stringIn(call.Args[0]); isWritten {
			if _, err := s.playable(name); err != nil {
				return &interp.Error{At: interp.PositionOf(call.Lparen), Err: err}
			}
		}
	}
	return nil
}

func (l *loader) sibling(ctx context.Context, dir, name string) sibling {
	file, picked := SplitName(name)
	at, err := within(dir, file)
	found, known := l.loaded[[2]string{at, picked}]
	switch first := slices.Index(l.loading, at); {
	case err != nil:
		return sibling{err: err}
	case first >= 0:
		return sibling{err: fmt.Errorf("a script cannot play itself, but %s plays %s", strings.Join(l.loading[first:], " plays "), at)}
	case len(l.loading)+found.depth > limits.PlayDepth:
		return sibling{err: fmt.Errorf("scripts play each other more than %d deep, which is the limit", limits.PlayDepth)}
	case known:
	case len(l.loaded) >= limits.PlayedScripts:
		return sibling{err: fmt.Errorf("more than %d scripts are played, which is the limit", limits.PlayedScripts)}
	default:
		found = l.read(ctx, at, picked)
	}
	l.deepest = max(l.deepest, len(l.loading)+found.depth)
	return found
}

func (l *loader) read(ctx context.Context, at, picked string) (found sibling) {
	key, outer := [2]string{at, picked}, l.deepest
	l.loaded[key], l.deepest = found, len(l.loading) // it counts from now on
	name, source, err := l.files.read(at)
	if found.err = err; err == nil {
		found.mechanic, found.err = l.load(ctx, at, name, picked, source)
	}
	found.depth, l.deepest = l.deepest-len(l.loading), outer
	l.loaded[key] = found
	return found
}

// playable finds the mechanic or the script that play is given.
func (s *script) playable(name string) (*rules.Mechanic, error) {
	if found, named := s.siblings[name]; named {
		return found.mechanic, found.err
	}
	if isScript(name) {
		return nil, fmt.Errorf("the name of a script to play must be written out in full, and %s is not", english.Quote(name))
	}
	if m := catalog.Find(name); m != nil {
		return m, nil
	}
	return nil, fmt.Errorf("there is no mechanic %s%s", english.Quote(name), spelling.Suggest(catalog.Names(), name))
}
