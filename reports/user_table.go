package reports

import (
	"slices"

	"portent/reports/table"
	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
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

// UserTable gives the table of the user's own that a study rolls on, or nil.
func UserTable(st *analysis.Study) *rules.UserTable {
	if d, ok := generic.Find(st.Results[0].Measures, func(d sim.Distribution) bool { return d.Table != nil }); ok {
		return d.Table
	}
	return nil
}

func (l layout) hasUserTable() bool { return UserTable(l.Study) != nil }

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
	if !l.inWords() || !l.spec.Title.Given() && own.Title != "" {
		t.Title = own.Title
	}
	return l.withSide(t, own.Headings, generic.Map(t.Rows, func(row []Cell) []string {
		side := cells[row[0].Text]
		if side == nil {
			side = make([]string, len(own.Headings))
			side[min(1, len(side)-1)] = row[0].Text
		}
		return side
	}))
}

// withSide puts the user's own columns, as the author has named and dropped them, in place of a table's first.
func (l layout) withSide(t ResultTable, headings []string, rows [][]string) ResultTable {
	out := t
	out.Columns, out.keys, out.Rows = nil, nil, make([][]Cell, len(rows))
	for c, heading := range headings {
		if l.spec.Drops(heading) {
			continue
		}
		numeric := l.inWords() && c > 0 && holdsNumbers(rows, c)
		out.addKeyed(table.Column{Title: l.spec.Names.Of(heading, heading), Numeric: numeric, Movable: c > 0}, heading)
		for i, row := range rows {
			out.Rows[i] = append(out.Rows[i], Cell{Text: row[c]})
		}
	}
	for c := 1; c < len(t.Columns); c++ {
		out.addKeyed(t.Columns[c], t.keys[c]...)
		for i, row := range t.Rows {
			out.Rows[i] = append(out.Rows[i], row[c])
		}
	}
	return out
}

func holdsNumbers(rows [][]string, column int) bool {
	return !slices.ContainsFunc(rows, func(row []string) bool {
		_, isNumber := spelling.ParseNumber(row[column])
		return !isNumber && row[column] != "" && spelling.Plain(row[column]) != "-"
	})
}
