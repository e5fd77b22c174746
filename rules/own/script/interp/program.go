// Package interp runs Starlark quickly, and counts its work.
//
// The library go.starlark.net parses a file and resolves its names. This package compiles that tree to Go closures, and
// does the usual operations on small numbers, lists and structs itself. The rest go to the library, after their work has
// been charged, so the library defines the language; a property test holds this package to its evaluator.
package interp

import (
	"context"
	"fmt"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Dialect is the Starlark that scripts are written in.
var Dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}

// A Program is a file that has been run to its end. Nothing in it can change, so many threads may call its functions.
type Program struct {
	// LoopsToChoice reports whether a choice may come in or after a loop that rolls or chooses.
	LoopsToChoice bool
	// CellsRead are those that the top level looked at.
	CellsRead Cells

	names    []string
	globals  []Value
	routines int
	cells    int // in its tables
	looks    int // at syntax, in search of questions
	// kept numbers the lists, dicts, sets, structs and functions that the globals hold, so that a key can name them.
	kept    []starlark.Value
	numbers map[starlark.Value]int
	// fieldNames are those that are written in a call, in any order that they take.
	fieldNames []*Names
	namesByKey map[string]*Names
	tables     map[*starlark.List]*RowMethods
}

// Parse reads a file, and refuses one that is not safe to walk.
func Parse(name, text string) (*syntax.File, error) {
	file, err := Dialect.Parse(name, text, 0)
	if err != nil {
		return nil, err
	}
	return file, vet(file)
}

// Run compiles a parsed file, which may call the builtins, and runs its top level. The host is that of its thread.
func Run(ctx context.Context, file *syntax.File, builtins []*Builtin, host Host) (*Program, error) {
	predeclared := starlark.StringDict{}
	for _, b := range slices.Concat(ownBuiltins, builtins) {
		predeclared[b.Name] = b
	}
	if err := resolve.File(file, predeclared.Has, starlark.Universe.Has); err != nil {
		return nil, err
	}
	module := file.Module.(*resolve.Module)
	p := &Program{namesByKey: map[string]*Names{}, numbers: map[starlark.Value]int{}, tables: map[*starlark.List]*RowMethods{}}
	for _, global := range module.Globals {
		p.names, p.globals = append(p.names, global.First.Name), append(p.globals, unbound)
	}
	c := &compiler{program: p, predeclared: predeclared}
	c.rolling = namesThatReach(file, builtins, func(b *Builtin) bool { return b.Rolls })
	c.choosing = namesThatReach(file, builtins, func(b *Builtin) bool { return b.Chooses })
	top := &Function{code: c.function(&resolve.Function{Body: file.Stmts, Locals: module.Locals})}
	t := p.NewThread(host)
	t.Begin(ctx, 0)
	if _, err := t.Call(top); err != nil {
		return nil, err
	}
	t.Begin(ctx, 0)
	t.keeping, p.CellsRead = true, t.CellsRead
	for i, global := range module.Globals {
		t.at = PositionOf(global.First.NamePos)
		if _, err := t.try(func() Value { t.weighAt(p.globals[i].Starlark(), 0); return None }); err != nil { // freezing looks through it all
			return nil, &Error{At: t.at, Err: fmt.Errorf("%s cannot be kept: %w", p.names[i], err)}
		}
		p.globals[i].Starlark().Freeze()
	}
	return p, nil
}

func (p *Program) keep(v starlark.Value) {
	if _, known := p.numbers[v]; known {
		return
	}
	p.numbers[v], p.kept = len(p.kept), append(p.kept, v)
	switch v := v.(type) {
	case *Function:
		v.number = len(p.kept)
	case *Struct:
		v.number = len(p.kept)
	}
}

// internNames is NewNames for those that are known before any thread but the first runs.
func (p *Program) internNames(list []string) *Names {
	names := NewNames(list)
	if known := p.namesByKey[names.key]; known != nil {
		return known
	}
	if names.sorted != names {
		names.sorted = p.internNames(names.sorted.List)
	}
	p.fieldNames, p.namesByKey[names.key] = append(p.fieldNames, names), names
	names.number = len(p.fieldNames)
	return names
}

// Globals gives the top-level names that were given a value.
func (p *Program) Globals() starlark.StringDict {
	all := starlark.StringDict{}
	for i, v := range p.globals {
		if v.isBound() {
			all[p.names[i]] = v.Starlark()
		}
	}
	return all
}

// A Position is a place in the source, from 1.
type Position struct{ Line, Column int32 }

// PositionOf drops the file's name from the parser's position.
func PositionOf(pos syntax.Position) Position { return Position{pos.Line, pos.Col} }

// An Error is a fault at a place in the source.
type Error struct {
	At      Position
	Callers []Position // innermost first
	Err     error
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }
