package interp

import (
	"go.starlark.net/starlark"
)

// RowMethods are what a list of rows can do besides. The rows stay a plain list, so they are as quick as any.
type RowMethods struct {
	// Row gives the index of the row with a name.
	Row func(name string) (int, error)
	// Has reports whether any row has a name.
	Has  func(name string) bool
	Roll *Builtin
}

// rollMethod is the name of RowMethods.Roll.
const rollMethod = "roll"

// NewTable makes a frozen list of structs, which lasts as long as the program. Row fills in the values of one, and gives any name. It must
// be called before any other thread runs.
func (t *Thread) NewTable(table RowMethods, fields *Names, rows int, row func(i int, values []Value) (name string)) Value {
	p, maker := t.program, t.program.NewThread(nil)
	items, values := make([]starlark.Value, rows), make([]Value, len(fields.List))
	for i := range items {
		name := row(i, values)
		made := maker.NewStruct(fields, values)
		items[i], made.Row, made.firstCell, p.cells = made, name, p.cells+1, p.cells+len(values)
		p.keep(made)
	}
	list := starlark.NewList(items)
	list.Freeze()
	p.keep(list)
	p.tables[list] = &table
	return Value{ref: list}
}

// tableOf gives nil for any value but a table.
func (t *Thread) tableOf(v Value) *RowMethods {
	if list, ok := v.ref.(*starlark.List); ok {
		return t.program.tables[list]
	}
	return nil
}
