package web

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"portent/reports/filenames"
	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	scripts "portent/rules/own/script"
	"portent/rules/own/sequence"
	"portent/scenarios"
)

// A library is all that a request can name. It is read once, at the start.
type library struct {
	all     []*libraryScenario
	scripts map[string]script // by the names that states give them

	// These are only in the library of the editor's program.
	written []writtenSetting
	earlier func(ctx context.Context, version string) (*library, error)
}

// A libraryScenario is one that ships, or one of the user's own.
type libraryScenario struct {
	id      string
	group   string // as in scenarios.Shipped, or ownGroup
	draft   *scenarios.Draft
	state   url.Values // that of a page which has just opened it
	version string     // of the user's own files; see keyPinned
}

const ownGroup = "your scenarios"

type script struct {
	*rules.Mechanic
	files map[string]string // its text, and that of its tables and the programs beside or below it, by their paths from its folder
}

// newScript takes a program's files from all that were read for its scenario.
func newScript(m *rules.Mechanic, read scenarios.Files) script {
	s := script{m, map[string]string{}}
	ownFile, _ := scripts.SplitName(m.Name)
	isNeeded := func(file string) bool {
		return scenarios.IsProgram(file) || slices.ContainsFunc(m.Cells, func(c rules.Cells) bool { return c.File == file })
	}
	for _, own := range read {
		folder, name := path.Split(own.Path)
		for _, f := range read {
			if below, ok := strings.CutPrefix(f.Path, folder); ok && name == path.Base(ownFile) && fs.ValidPath(below) && isNeeded(f.Path) {
				s.files[below] = f.Text
			}
		}
	}
	return s
}

func newLibrary(ctx context.Context, shipped []scenarios.Shipped, own []*scenarios.Draft) (*library, error) {
	lib, ids := &library{scripts: map[string]script{}}, filenames.Names{}
	var faults []error
	for _, one := range shipped {
		d, err := one.Read()
		if err == nil {
			err = lib.add(ctx, d, one.Group, ids)
		}
		faults = append(faults, err)
	}
	for _, d := range own {
		faults = append(faults, lib.add(ctx, d, ownGroup, ids))
	}
	return lib, errors.Join(faults...)
}

func (lib *library) add(ctx context.Context, d *scenarios.Draft, group string, ids filenames.Names) error {
	s, err := d.Resolve(ctx)
	if err != nil {
		return err
	}
	b := &libraryScenario{id: ids.Take(s.Name), group: group, draft: d}
	b.draft.Title = s.Title
	for _, f := range s.Files {
		if group == ownGroup && !scenarios.IsScenario(f.Path) {
			b.version = digest(b.version + f.Text)
		}
	}
	b.state = addressOf(*d, s, func(m *rules.Mechanic) string {
		if catalog.GameOf(m) != nil || m.Name == sequence.Name {
			return m.Name
		}
		name := b.id + "/" + filepath.Base(m.Name)
		lib.scripts[name] = newScript(m, s.Files)
		return name
	})
	b.state.Set(keyScenario, b.id)
	lib.all = append(lib.all, b)
	return nil
}

func (lib *library) scenario(id string) *libraryScenario {
	b, _ := generic.Find(lib.all, func(b *libraryScenario) bool { return b.id == id })
	return b
}

func (lib *library) mechanic(name string) (*rules.Mechanic, error) {
	if script, ok := lib.scripts[name]; ok {
		return script.Mechanic, nil
	}
	if m := catalog.Find(name); m != nil {
		return m, nil
	}
	return nil, fmt.Errorf("this page has no mechanic %s; pick one from its list", english.Quote(name))
}

// mechanicNames lists all that mechanic finds.
func (lib *library) mechanicNames() []string {
	return append(catalog.Names(), slices.Sorted(maps.Keys(lib.scripts))...)
}
