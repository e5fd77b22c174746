package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"portent/reports/filenames"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/limits"
	scripts "portent/rules/own/script"
	"portent/scenarios"
)

// The keys of the editor.
const (
	keyEditor = "editor" // the editor is open; its value changes whenever the program would open in another state
	keySource = "source" // for each of the program's files: its name, a line break and its text. No address has it
)

// A program is the files in the editor, and what came of reading them.
type program struct {
	sources []string
	library *library
	err     error
	pinned  map[string]*program // by version
}

// read gives a library of the one scenario that some files make. It reads them only if they have changed.
func (p *program) read(ctx context.Context, sources []string) (*library, error) {
	if !slices.Equal(p.sources, sources) {
		*p = program{sources: sources, library: &library{scripts: map[string]script{}, earlier: p.earlier}, pinned: p.pinned}
		if err := p.load(ctx); err != nil {
			all := (&request{address: address{url.Values{keySource: sources}}}).faults(err)
			for i := range all {
				all[i].Field, all[i].Fixes = keySource, nil // there is no form yet
			}
			p.err = all
		}
	}
	return p.library, p.err
}

// earlier gives the library of a pinned version, which holds its own sources.
func (p *program) earlier(ctx context.Context, version string) (*library, error) {
	var sources []string
	if err := json.Unmarshal([]byte(version), &sources); err != nil || len(sources) == 0 {
		return nil, errors.Join(errors.New("no files are pinned"), err)
	}
	if p.pinned[version] == nil {
		if p.pinned == nil || len(p.pinned) > limits.PageVariants {
			p.pinned = map[string]*program{}
		}
		p.pinned[version] = &program{}
	}
	return p.pinned[version].read(ctx, sources)
}

// played gives the first scenario among some files, or else the first program, or else the first file. A YAML file that a
// program names is its table.
func played(files fstest.MapFS, names []string) string {
	programs := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !scenarios.IsProgram(name) })
	for _, name := range names {
		quotesIt := func(program string) bool {
			text := string(files[program].Data)
			return strings.Contains(text, `"`+name+`"`) || strings.Contains(text, "'"+name+"'")
		}
		if scenarios.IsScenario(name) && !slices.ContainsFunc(programs, quotesIt) {
			return name
		}
	}
	return append(programs, names...)[0]
}

// load reads the files, and plays one.
func (p *program) load(ctx context.Context) error {
	files, names := fstest.MapFS{}, []string{}
	for _, source := range p.sources {
		name, text, _ := strings.Cut(source, "\n")
		if files[name] != nil {
			return rules.Errorf("two files are named %s; rename one", english.Quote(name))
		}
		if path.Ext(name) == "" || strings.HasPrefix(path.Base(name), ".") || !fs.ValidPath(name) || strings.Contains(name, `\`) {
			return rules.Errorf("%s is no file name; give one such as mine.star, mine.anydice or mine.yaml", english.Quote(name))
		}
		files[name], names = &fstest.MapFile{Data: []byte(text)}, append(names, name)
	}
	drafts, err := scenarios.In(files).Find(played(files, names))
	if err == nil {
		err = p.library.add(ctx, drafts[0], ownGroup, filenames.Names{})
	}
	if whole, ok := errors.AsType[*scripts.GameRule](err); ok && drafts[0].Mechanic.Text == whole.File {
		drafts[0].Mechanic.Text = whole.NameOf(whole.Game.Mechanics[0]) // a scenario beside it can pick another
		err = p.library.add(ctx, drafts[0], ownGroup, filenames.Names{})
	}
	if err != nil {
		return err
	}
	state := p.library.all[0].state
	state.Set(keyEditor, fmt.Sprintf("%x", crc32.ChecksumIEEE([]byte(state.Encode()))))
	if p.library.written, err = p.writtenSettings(ctx); err != nil {
		return err
	}
	state.Set(keyWritten, digests(p.library.written))
	version, err := json.Marshal(p.sources)
	p.library.all[0].version = string(version)
	return err
}

// programView gives the state that opens the request's program, which only a Worker has read.
func programView(r *request) (entry, error) {
	if len(r.library.all) != 1 {
		return entry{}, errors.New("a program is played only in the browser")
	}
	return entry{State: r.library.all[0].state.Encode()}, nil
}
