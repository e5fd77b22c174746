package script

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/explore"
	"portent/rules/core/generic"
	"portent/rules/own/randomtable"
)

// A changer sets the cells of a script's tables. It loads the script again with them changed, and those that it plays,
// so nothing that was worked out from the old ones is left. It is safe for concurrent use.
type changer struct {
	files  *files
	cells  []rules.Cells // by table, as in files.inOrder
	plain  rules.Mechanic
	load   func(context.Context, *loader) (*rules.Mechanic, error)
	loaded explore.Cache[*rules.Mechanic]
}

// changes are those of each table that has any.
type changes map[*tableFile][]randomtable.Change

// changedBytes is about what a changed script takes, with its own caches.
const changedBytes = 2 << 20

// addCells makes a setting of every cell that a mechanic was loaded with.
func addCells(m *rules.Mechanic, f *files, load func(context.Context, *loader) (*rules.Mechanic, error)) {
	c := &changer{files: f, plain: *m, load: load}
	for _, t := range f.inOrder {
		t.settings = t.cells(settingName(t, f.inOrder))
		c.cells = append(c.cells, t.settings)
	}
	m.Cells = c.cells
	m.Build = func(setup rules.Setup) (*rules.Process, error) {
		changed, err := c.mechanic(setup.Context, setup.Values)
		if err != nil {
			return nil, err
		}
		return changed.Build(setup)
	}
	m.Between.Carries = slices.Clone(m.Between.Carries)
	for i, carry := range m.Between.Carries {
		if carry.First == nil {
			continue
		}
		m.Between.Carries[i].First = func(setup rules.Setup) rules.Value {
			if changed, err := c.mechanic(setup.Context, setup.Values); err == nil {
				return changed.Between.Carries[i].First(setup)
			}
			return carry.First(setup) // building reports the fault
		}
	}
}

// settingName is the first part of the names of a table's settings: its file's name. Where that would give two cells one
// name, it has the folders, the ending or the heading too.
func settingName(t *tableFile, all []*tableFile) string {
	stem := func(t *tableFile) string { return strings.TrimSuffix(t.path, path.Ext(t.path)) }
	for _, name := range []func(*tableFile) string{
		func(t *tableFile) string { return path.Base(stem(t)) },
		stem,
		func(t *tableFile) string { return stem(t) + " " + t.records.Title },
		func(t *tableFile) string { return t.path },
	} {
		clashes := func(other *tableFile) bool {
			return other != t && identifier(name(other)) == identifier(name(t)) && shareAny(t.keys, other.keys)
		}
		if !slices.ContainsFunc(all, clashes) {
			return identifier(name(t))
		}
	}
	return identifier(fmt.Sprint(stem(t), " ", slices.Index(all, t)+1))
}

func shareAny(a, b []string) bool {
	both := slices.Sorted(slices.Values(slices.Concat(a, b)))
	return len(slices.Compact(both)) < len(a)+len(b)
}

func (t *tableFile) cells(name string) rules.Cells {
	cells := rules.Cells{Table: name, File: t.name, Rows: t.keys, Columns: generic.Map(t.columns, func(c column) string { return c.field })}
	cells.Written = t.written
	cells.Param = func(row, column int) rules.Param {
		c, title := t.columns[column], words(t.keys[row])
		if name := t.records.Rows[row].At(t.columns[max(0, t.named)].index).Text; t.named < 0 {
			title = english.Capital(words(t.columns[0].field)) + " " + title
		} else if identifier(name) == t.keys[row] {
			title = name
		}
		return rules.Param{
			Name: cells.Name(row, column), Title: printable(english.Capital(title)+" "+words(c.field), longestLabel), Help: "A cell of " + t.path + ".",
			Kind: c.kind, Min: -widestParam, Max: widestParam, Listed: c.isDice,
			Default: c.setting(t.records.Rows[row].At(c.index).Text), Unset: "empty",
		}
	}
	return cells
}

func (t *tableFile) written() rules.UserTable {
	own := rules.UserTable{Title: t.records.Title, Headings: generic.Map(t.columns, func(c column) string { return c.heading })}
	for _, row := range t.records.Rows {
		own.Rows = append(own.Rows, generic.Map(t.columns, func(c column) string { return row.At(c.index).Text }))
	}
	return own
}

// mechanic gives the script as it is with the cells that some values set.
func (c *changer) mechanic(ctx context.Context, values rules.Values) (*rules.Mechanic, error) {
	all, key := changes{}, []byte(nil)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		for i, cells := range c.cells {
			row, column, found := cells.Find(name)
			if value := values[name]; found && value.IsSet() && !value.Equal(cells.Param(row, column).Default) {
				t := c.files.inOrder[i]
				all[t] = append(all[t], randomtable.Change{Row: row, Column: t.columns[column].index, Text: value.String()})
				key = fmt.Appendf(key, "%s=%q", name, value)
			}
		}
	}
	if key == nil {
		return &c.plain, nil
	}
	m, found := c.loaded.Find(key)
	if !found {
		var err error
		if m, err = c.load(ctx, newLoader(c.files, all)); err != nil {
			return nil, err
		}
		c.loaded.Keep(key, m, changedBytes)
	}
	return m, c.checkDeclarations(m, values)
}

// checkDeclarations refuses changes to what was settled before any cell was set, and so could not follow them.
func (c *changer) checkDeclarations(m *rules.Mechanic, values rules.Values) error {
	const cure = "; read the cell in start or step, or change it in the file"
	plain := &c.plain
	carried := func(m *rules.Mechanic) []string {
		return generic.Map(m.Between.Carries, func(c rules.Carry) string { return c.Param.Name })
	}
	switch {
	case !slices.Equal(rules.ParamNames(m.Params), rules.ParamNames(plain.Params)) || !slices.Equal(carried(m), carried(plain)):
		return rules.Errorf("the cells that are set change which parameters %s has%s", m.Name, cure)
	case !slices.Equal(m.Dangers, plain.Dangers) || m.Cost != plain.Cost || m.Yield != plain.Yield:
		return rules.Errorf("the cells that are set change the dangers, cost or gain of %s%s", m.Name, cure)
	}
	var faults []error
	for i, p := range m.Params {
		value, usual := values[p.Name], plain.Params[i].Default
		if !p.Default.Equal(usual) && value.Equal(usual) {
			return rules.Invalid(p.Name, "the cells that are set change the default of %v from %s to %s, which a setting cannot do%s",
				rules.Named(p.Name), usual, p.Default, cure)
		}
		if value.IsSet() && p.Kind != rules.Rows {
			_, err := p.Parse(value.String())
			faults = append(faults, err)
		}
	}
	return cmp.Or(faults...)
}
