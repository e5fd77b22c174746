package reports

import (
	"cmp"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// scriptTable gives a table that the script reads. If a sweep or the variants name its rows, it has those rows, and the
// figures of each beside them.
func (l layout) scriptTable(bool) []ResultTable {
	cells := l.Scenario.OwnTable(l.spec.Name.Text)
	own := cells.Written()
	free, held := l.sides()
	t, rows := ResultTable{}, make([][]string, len(own.Rows))
	for i := range rows {
		rows[i] = l.asPlayed(*cells, own, i, held, free)
	}
	for _, d := range free {
		named, lines := namedRows(own, d), l.askedLines()
		if named == nil || lines == nil {
			continue
		}
		_, others := part(free, d.Name)
		t, rows = l.cross([]Dimension{d}, slices.Concat([]Dimension{lineSide("", lines)}, others), lines), nil
		for i, row := range named {
			rows = append(rows, l.asPlayed(*cells, own, row, Stop{Offset: held.Offset + d.Stops[i].Offset}, others))
		}
		break
	}
	if t.Rows == nil && l.spec.Figures != nil {
		t.Notes = []string{"It has no figures, since no swept parameter or variant names its rows."}
	}
	t.Name = cmp.Or(l.spec.File.Text, cells.Table)
	t.Title = cmp.Or(l.spec.Title.Text, Joined("; ", cmp.Or(own.Title, english.Capital(strings.ReplaceAll(cells.Table, "_", " "))), held.Name))
	return []ResultTable{l.withSide(t, own.Headings, rows)}
}

// namedRows gives the row of a table for each of a dimension's stops, or nil if no column has each of them once. Swept
// numbers are sought only in the column with their parameter's name.
func namedRows(own rules.UserTable, d Dimension) []int {
	for c, heading := range own.Headings {
		if d.Numeric() && spelling.Fold(heading) != spelling.Fold(d.Name) {
			continue
		}
		byText := map[string][]int{}
		for i, row := range own.Rows {
			byText[spelling.Fold(row[c])] = append(byText[spelling.Fold(row[c])], i)
		}
		var rows []int
		for _, at := range d.Stops {
			name := at.keys[0]
			if d.Axis != nil {
				name = at.Value.String()
			}
			if found := byText[spelling.Fold(name)]; len(found) == 1 {
				rows = append(rows, found[0])
			}
		}
		if len(rows) == len(d.Stops) {
			return rows
		}
	}
	return nil
}

// asPlayed gives a row of a script's table. A cell that the scenario sets has each value that it takes across some sides.
func (l layout) asPlayed(cells rules.Cells, own rules.UserTable, row int, at Stop, sides []Dimension) []string {
	texts := slices.Clone(own.Rows[row])
	for _, p := range l.Scenario.Variants[0].Params {
		r, c, isCell := cells.Find(p.Name)
		if !isCell || r != row {
			continue
		}
		var values []string
		for _, other := range Product(sides) {
			text := own.Rows[row][c]
			if value := l.Scenario.Point(at.Offset + other.Offset).Values()[p.Name]; value.IsSet() && !value.Equal(p.Default) {
				text = ValueText(p, value)
			}
			values = append(values, text)
		}
		texts[c] = strings.Join(generic.Unique(values), " / ")
	}
	return texts
}
