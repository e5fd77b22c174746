// Package script turns a user's Starlark file into a mechanic.
//
// A script is trusted with nothing. It reaches no file but the scripts and tables of its folder, and package interp counts all its work.
// While an engine lists a step, whatever depends only on its arguments and its dice is solved once, and offered as a
// single roll (solve.go). Traces, replays and trials see the script's own dice.
package script

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/limits"
	"portent/rules/own/script/interp"
)

// A script is a file that has been run to its end. Only its caches change.
type script struct {
	name        string
	picked      string // the mechanic to play, if it is a house rule; optional
	lines       []string
	outline     outline
	program     *interp.Program
	globals     starlark.StringDict
	start, step *interp.Function // start may be nil
	siblings    map[string]sibling
	tables      tables
	declarations
	shared shared
}

// Load reads a script, and all the scripts and tables of its folder that it will need; the folder may be nil. The name is
// the path shown in errors, perhaps with a mechanic as SplitName reads it. The source is UTF-8.
func Load(ctx context.Context, folder Folder, name string, source []byte) (*rules.Mechanic, error) {
	f := &files{folder: folder, texts: map[string]fileText{}, tables: map[tableName]*tableFile{}}
	text := string(source)
	name, picked := SplitName(name)
	load := func(ctx context.Context, l *loader) (*rules.Mechanic, error) {
		return l.load(ctx, filepath.Base(name), name, picked, text)
	}
	m, err := load(ctx, newLoader(f, nil))
	if f.sealed = true; err == nil && f.inOrder != nil {
		addCells(m, f, load)
	}
	return m, err
}

// load reads the script at a path in the folder.
func (l *loader) load(ctx context.Context, path, name, picked, source string) (*rules.Mechanic, error) {
	if len(source) > limits.SourceBytes {
		return nil, rules.Place{File: name}.Errorf("the script is %d bytes long; the limit is %d", len(source), limits.SourceBytes)
	}
	text := strings.ReplaceAll(strings.TrimPrefix(source, "\ufeff"), "\r\n", "\n")
	s := &script{name: name, picked: picked, lines: strings.Split(text, "\n")}
	s.tables = l.tablesOf(path)
	m, err := s.mechanic(ctx, text, func() error { return l.loadSiblings(ctx, s, path) })
	if whole, ok := errors.AsType[*GameRule](err); ok && whole.File == name {
		return nil, rules.Place{File: name}.Wrap(err)
	}
	if err != nil {
		return nil, s.explain(err)
	}
	s.tellAssumed(m)
	return m, nil
}

func (s *script) mechanic(ctx context.Context, text string, loadSiblings func() error) (*rules.Mechanic, error) {
	if err := s.run(ctx, text); err != nil {
		return nil, err
	}
	if err := s.declare(); err != nil {
		return nil, err
	}
	if err := loadSiblings(); err != nil {
		return nil, err
	}
	if s.isHouseRule() {
		return s.extend()
	}
	if s.picked != "" {
		return nil, fmt.Errorf("only a house rule has mechanics to pick from; leave out %s", english.Quote(":"+s.picked))
	}
	m := &rules.Mechanic{Name: filepath.Base(s.name), Title: s.title, Summary: s.outline.summary, Params: s.params, Cost: s.cost, Yield: s.gain}
	usual, err := s.prepare(ctx, m.Complete(nil))
	if err != nil {
		return nil, err
	}
	m.Measures = usual.measures
	if m.Between.Carries, err = s.carries(m.Measures); err != nil {
		return nil, err
	}
	m.Build = func(setup rules.Setup) (*rules.Process, error) {
		if slices.Equal(s.settings(setup.Values), usual.settings) {
			return usual.process(), nil
		}
		g, err := s.prepare(setup.Context, setup.Values)
		if err != nil {
			return nil, s.explain(err)
		}
		return g.process(), nil
	}
	return m, s.present(m, usual)
}

// run compiles the script, and runs its top level.
func (s *script) run(ctx context.Context, text string) error {
	file, err := interp.Parse(s.name, text)
	if err != nil {
		return err
	}
	if s.program, err = interp.Run(ctx, file, append(builtins(), s.tables.builtin()), &worker{}); err != nil {
		return err
	}
	s.globals, s.outline = s.program.Globals(), outlineOf(file)
	s.tables.finish(s.program.NewThread(nil), s.outline.calls)
	s.assumed = slices.Concat(s.guessedDice(), s.strayCells())
	if s.isHouseRule() {
		return nil
	}
	if s.step, err = s.function("step", "state", "p"); err != nil {
		return err
	}
	if s.step == nil {
		return errors.New("the script defines no step; it needs def step(state, p), which returns the next state or done(...); a house rule needs extends = \"mage.cast\" or the like")
	}
	s.start, err = s.function("start", "p")
	return err
}

// function finds one that Portent calls with some arguments, or returns nil.
func (s *script) function(name string, args ...string) (*interp.Function, error) {
	if !s.globals.Has(name) {
		return nil, nil
	}
	if f, ok := s.globals[name].(*interp.Function); ok && f.Accepts(len(args)) {
		return f, nil
	}
	return nil, s.at(name, "%s must be a function that begins def %[1]s(%s):", name, strings.Join(args, ", "))
}
