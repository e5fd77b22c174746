package rules

import (
	"slices"
	"strings"

	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// Cells are the settings that one of a mechanic's own tables gives, each named table.row.column. They are too many to
// list, so one becomes a parameter only where it is named.
type Cells struct {
	Table         string // as Rows and Columns are, it is in the form that Fold gives
	File          string // as messages show it
	Rows, Columns []string
	Param         func(row, column int) Param
	Written       func() UserTable // as its file has it, by the same rows and columns
}

// Name gives the name of a cell's setting.
func (c Cells) Name(row, column int) string {
	return c.Table + "." + c.Rows[row] + "." + c.Columns[column]
}

// Find gives the cell that a setting names, however it is typed.
func (c Cells) Find(name string) (row, column int, found bool) {
	rest, inTable := strings.CutPrefix(spelling.Fold(name), c.Table+".")
	if !inTable {
		return 0, 0, false
	}
	rowName, columnName, _ := strings.Cut(rest, ".")
	row, column = slices.Index(c.Rows, rowName), slices.Index(c.Columns, columnName)
	return row, column, row >= 0 && column >= 0
}

// WithCells gives the mechanic with a parameter for each of some names that is a cell's. If none is new, that is m itself.
func (m *Mechanic) WithCells(names []string) *Mechanic {
	params := slices.Clip(m.Params)
	for _, cells := range m.Cells {
		for _, name := range names {
			if row, column, found := cells.Find(name); found && !slices.Contains(ParamNames(params), cells.Name(row, column)) {
				params = append(params, cells.Param(row, column))
			}
		}
	}
	if len(params) == len(m.Params) {
		return m
	}
	wider := *m
	wider.Params = params
	return &wider
}

// AllCells lists those of the mechanic, and of the mechanics that it is made of.
func (m *Mechanic) AllCells() []Cells {
	return append(slices.Clip(m.Cells), generic.FlatMap(m.Plays, (*Mechanic).AllCells)...)
}

// CellFault tells which part of an unknown name is wrong, if it looks like a cell's. Otherwise it is nil.
func (m *Mechanic) CellFault(name string) error {
	const mostListed = 30
	suggest := func(names []string, name string) string {
		if len(names) > mostListed && spelling.Nearest(names, name) == "" {
			return "; the first is " + names[0]
		}
		return spelling.Suggest(names, name)
	}
	var fault error
	all := m.AllCells()
	for _, cells := range all {
		rest, inTable := strings.CutPrefix(spelling.Fold(name), cells.Table+".")
		switch row, column, isWhole := strings.Cut(rest, "."); {
		case !inTable:
		case !isWhole:
			return Errorf("%s names no cell; give a row and a column, as in %s", english.Quote(name), cells.Name(0, len(cells.Columns)-1))
		case slices.Contains(cells.Rows, row):
			return Errorf("%s has no column %s%s", cells.File, english.Quote(column), suggest(cells.Columns, column))
		case fault == nil || spelling.Nearest(cells.Rows, row) != "":
			fault = Errorf("%s has no row %s%s", cells.File, english.Quote(row), suggest(cells.Rows, row))
		}
	}
	if table, rest, _ := strings.Cut(name, "."); fault == nil && all != nil && strings.Contains(rest, ".") {
		tables := slices.Compact(slices.Sorted(slices.Values(generic.Map(all, func(c Cells) string { return c.Table }))))
		return Errorf("%s has no table %s%s", m.Name, english.Quote(table), spelling.Suggest(tables, table))
	}
	return fault
}
