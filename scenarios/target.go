package scenarios

import (
	"cmp"
	"embed"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/rules/own/script"
)

//go:embed library
var library embed.FS

// Everything is the target that means the whole shipped library.
const Everything = "all"

// A Shipped scenario is one in the library.
type Shipped struct {
	Name  string
	Group string // its game, or "cookbook"
	file  string
}

// Library lists the shipped scenarios, game by game.
func Library() []Shipped {
	files := generic.Must(fs.Glob(library, "library/*/*.yaml"))
	shipped := generic.Map(files, func(file string) Shipped { return Shipped{stem(file), path.Base(path.Dir(file)), file} })
	rank := func(s Shipped) uint { // groups that are not games come last
		return uint(slices.IndexFunc(catalog.Games, func(g *rules.Game) bool { return g.Name == s.Group }))
	}
	generic.SortStable(shipped, func(a, b Shipped) int { return cmp.Compare(rank(a), rank(b)) })
	return shipped
}

// Read reads a shipped scenario.
func (s Shipped) Read() (*Draft, error) {
	return (&Folder{fsys: library, shipped: true}).readScenario(s.file)
}

// Tour names the shipped scenarios that show the games to a newcomer.
func Tour() []string {
	text := generic.Must(library.ReadFile("library/tour.txt"))
	return strings.Fields(string(text))
}

func stem(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }

func (f *Folder) readScenario(name string) (*Draft, error) {
	file, err := f.Read(Text{Text: name})
	if err != nil {
		return nil, err
	}
	if isRandomTable(file) {
		return &Draft{Name: stem(name), Title: stem(name), Place: Place{File: file.Path}, Mechanic: Text{Text: name}, Folder: f}, nil
	}
	d, err := Parse(file.Path, file.Text, f.folderOf(name))
	if err == nil {
		d.files = slices.Insert(d.files, 0, file)
	}
	return d, err
}

// Find reads what a target names: a mechanic, a scenario file, a script, a random table, a folder of scenarios, a
// shipped scenario, or a group of those. Where some files are bad, it returns the rest as well as the error.
func (f *Folder) Find(target string) ([]*Draft, error) {
	if m := catalog.Find(target); m != nil {
		return []*Draft{{Mechanic: Text{Text: m.Name}}}, nil
	}
	file, picked := script.SplitName(target)
	info, err := fs.Stat(f.fsys, f.join(file))
	if err == nil && !info.IsDir() {
		if IsProgram(file) {
			return []*Draft{{Name: strings.TrimSuffix(stem(file)+"-"+picked, "-"), Mechanic: Text{Text: target}, Folder: f}}, nil
		}
		return readAll([]string{target}, f.readScenario)
	}
	shipped := findShipped(target)
	if err == nil {
		files, err := f.scenarioFiles(target)
		if err != nil {
			return nil, err
		}
		if len(files) > 0 {
			return readAll(files, f.readScenario)
		}
		if shipped == nil { // a folder of output may well have a shipped scenario's name
			return nil, rules.Errorf("the folder %s has no scenario files; their names end in .yaml or .yml", target)
		}
	}
	if shipped != nil {
		return readAll(shipped, Shipped.Read)
	}
	return nil, f.unknownTarget(file, err)
}

func readAll[T any](sources []T, read func(T) (*Draft, error)) ([]*Draft, error) {
	var drafts []*Draft
	var faults problems
	for _, source := range sources {
		if d, err := read(source); err != nil {
			faults = append(faults, err)
		} else {
			drafts = append(drafts, d)
		}
	}
	return drafts, faults.err()
}

func findShipped(target string) []Shipped {
	name := spelling.Fold(target)
	var found []Shipped
	for _, s := range Library() {
		if name == spelling.Fold(s.Name) {
			return []Shipped{s}
		}
		if name == s.Group || name == Everything {
			found = append(found, s)
		}
	}
	return found
}

// scenarioFiles lists those in a folder and below it, but not hidden ones.
func (f *Folder) scenarioFiles(folder string) ([]string, error) {
	var files []string
	top := f.join(folder)
	err := fs.WalkDir(f.fsys, top, func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return unreadable(file, err)
		}
		hidden := file != top && strings.HasPrefix(entry.Name(), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !hidden && !entry.IsDir() && IsScenario(file) {
			files = append(files, file)
		}
		return nil
	})
	return files, err
}

func (f *Folder) unknownTarget(target string, cause error) error {
	if _, err := fs.Stat(f.fsys, f.join(target+".txt")); err == nil {
		return rules.Errorf("there is no file %s, but there is %s.txt; name that, or rename it", target, target)
	}
	names := catalog.Names()
	for _, s := range Library() {
		names = append(names, s.Name, s.Group)
	}
	inGames := slices.DeleteFunc(catalog.Names(), func(name string) bool { return !strings.HasSuffix(name, "."+spelling.Fold(target)) })
	const unknown = "there is no file, mechanic or shipped scenario %s%s"
	switch {
	case len(inGames) > 0:
		return rules.Errorf(unknown, english.Quote(target), "; use "+english.Join(inGames, "or"))
	case spelling.Nearest(names, target) != "":
		return rules.Errorf(unknown, english.Quote(target), spelling.Suggest(names, target))
	case IsScenario(target) || IsProgram(target) || namesTable(Text{Text: target}) || !errors.Is(cause, fs.ErrNotExist):
		return unreadable(target, cause)
	}
	return rules.SeeMechanics.For(rules.Errorf(unknown, english.Quote(target), ""))
}

// IsScenario reports whether a file is named as a scenario.
func IsScenario(file string) bool { return hasEnding(file, ".yaml", ".yml") }

// IsProgram reports whether a file is a script or an AnyDice program.
func IsProgram(file string) bool { return hasEnding(file, ".star", ".anydice") }

func hasEnding(file string, endings ...string) bool {
	return slices.Contains(endings, strings.ToLower(path.Ext(file)))
}
