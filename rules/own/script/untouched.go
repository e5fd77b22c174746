package script

import (
	"slices"
	"sync"

	"go.starlark.net/starlark"

	"portent/rules"
	"portent/rules/own/script/interp"
)

// A reading is the parameters and the cells that some plays have read.
type reading struct {
	params uint64
	cells  interp.Cells
}

// readings are those of all of a game's machines. They are safe for concurrent use.
type readings struct {
	mu sync.Mutex
	reading
}

// tellReads adds what the machine has read to its game's readings.
func (m *machine) tellReads() {
	if t := m.thread; t.Reads != m.told.params || t.CellsRead != m.told.cells {
		m.told = reading{t.Reads, t.CellsRead}
		m.read.mu.Lock()
		defer m.read.mu.Unlock()
		m.read.params |= t.Reads
		m.read.cells.AddAll(&t.CellsRead)
	}
}

// untouched implements rules.Process.Untouched.
func (g *game) untouched(setting string) bool {
	g.read.mu.Lock()
	defer g.read.mu.Unlock()
	if i := slices.Index(slices.Sorted(slices.Values(rules.ParamNames(g.params))), setting); i >= 0 {
		return g.read.params>>(i%64)&1 == 0
	}
	for _, t := range g.tables.all {
		row, column, found := t.settings.Find(setting)
		if !found {
			continue
		}
		findsRows := column == t.nameColumn() || t.columns[column].index == t.records.Results
		fields, name := t.rows.Starlark().(starlark.Indexable).Index(row).(*interp.Struct), t.columns[column].field
		if findsRows || g.read.cells.Has(fields, name) || g.program.CellsRead.Has(fields, name) {
			return false
		}
	}
	return len(g.siblings) == 0 // which may read the same table
}
