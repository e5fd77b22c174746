package scenarios

import (
	"path"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v4"

	"portent/rules"
	"portent/rules/core/generic"
)

// OwnTable finds a table that the scenario's script reads, by its file's name or by that of its settings. A file that
// has several goes by the second alone.
func (s *Scenario) OwnTable(name string) *rules.Cells {
	found := generic.Filter(s.Mechanic().Cells, func(c rules.Cells) bool { return name == c.Table || name == baseName(c.File) })
	if len(found) != 1 {
		return nil
	}
	return &found[0]
}

func baseName(file string) string { return path.Base(filepath.ToSlash(file)) }

// ownTableNames lists those that OwnTable finds.
func (s *Scenario) ownTableNames() []string {
	names := generic.FlatMap(s.Mechanic().Cells, func(c rules.Cells) []string { return []string{baseName(c.File), c.Table} })
	return slices.DeleteFunc(names, func(name string) bool { return s.OwnTable(name) == nil })
}

// ownHeadings lists those of the user's own table, if that is what a table shows.
func (s *Scenario) ownHeadings(t TableSpec, measure *rules.Measure) []string {
	if t.Own {
		return s.OwnTable(t.Name.Text).Written().Headings
	}
	if measure != nil && measure.Table != nil {
		return measure.Table.Headings
	}
	return nil
}

// readColumns takes a list of columns, or a mapping from each to its heading.
func (t *TableSpec) readColumns(w *walker, n *yaml.Node, name string) {
	if n.Kind != yaml.MappingNode {
		t.Columns = w.texts(n, name)
		return
	}
	var headings Names
	asNames(&headings).read(w, n, name)
	t.Columns = generic.Map(headings, func(r Rename) Text { return r.From })
	t.Names = append(t.Names, slices.DeleteFunc(headings, func(r Rename) bool { return r.To == "" })...)
}
