package reports

import (
	"slices"

	"portent/reports/table"
	"portent/rules/core/generic"
	"portent/sim"
	"portent/sim/analysis"
)

// UserTables gives back any table of the user's own that a study played, with the odds added, and what stands in the end.
func UserTables(st *analysis.Study, options Options) []ResultTable {
	var tables []ResultTable
	for _, d := range st.Results[0].Measures {
		if d.Table != nil || d.Standing != nil {
			tables = append(tables, layout{Study: st, Options: options}.measure(d.Name, false)...)
		}
	}
	return tables
}

// withOwnColumns puts the columns of the user's own table in place of the labels down a table's side, if every point has
// one, and they agree in their headings and in the rows that they share.
func (l layout) withOwnColumns(t ResultTable, found []*sim.Distribution) ResultTable {
	own, cells := found[0].Table, map[string][]string{}
	for _, d := range found {
		if d.Table == nil || !slices.Equal(d.Table.Headings, own.Headings) {
			return t
		}
		for i, row := range d.Table.Rows {
			label := LabelText(d.Labels[i])
			if cells[label] != nil && !slices.Equal(cells[label], row) {
				return t
			}
			cells[label] = row
		}
	}
	if cells[t.Rows[0][0].Text] == nil { // the points run down the side
		return t
	}
	if !l.inWords() || l.spec.Title == "" && own.Title != "" {
		t.Title = own.Title
	}
	t.Columns = slices.Replace(t.Columns, 0, 1, generic.Map(own.Headings, func(text string) table.Column { return table.Column{Title: text} })...)
	for i, row := range t.Rows {
		side := cells[row[0].Text]
		if side == nil {
			side = make([]string, len(own.Headings))
			side[min(1, len(side)-1)] = row[0].Text
		}
		t.Rows[i] = slices.Concat(TextCells(side...), row[1:])
	}
	return t
}
