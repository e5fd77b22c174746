package scenarios

import (
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/grid"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
)

// readTable gives the value of a Rows parameter, written out or in a file.
func (s Setting) readTable(p rules.Param, files *Files) (rules.Value, error) {
	rows := s.Rows
	if s.Shape == Swept {
		return rules.Value{}, s.Name.invalid(p.Name, "%s is a table and cannot be swept; give one, and others as variants")
	}
	if p.Columns == nil {
		return s.readTableText(p, files)
	}
	if rows == nil {
		if len(s.Values) != 1 || !hasEnding(s.Values[0].Text, ".csv", ".tsv", ".txt", ".md") {
			return rules.Value{}, s.Name.invalid(p.Name, "%s must be %s", p.Accepts())
		}
		file, err := files.read(s.Folder, s.Values[0])
		if err != nil {
			return rules.Value{}, err
		}
		if rows, err = parseRows(Place{File: file.Path}, file.Text, p); err != nil {
			return rules.Value{}, err
		}
	}
	if len(rows) == 0 || len(rows) > p.Max {
		return rules.Value{}, s.Name.invalid(p.Name, "%s has %d rows, but must have 1 to %d", len(rows), p.Max)
	}
	var faults problems
	values := make([]rules.Values, len(rows))
	for i, row := range rows {
		values[i] = readRow(p, row, s.Name.Place, &faults)
	}
	return rules.RowsValue(values), faults.err()
}

// readTableText gives a table that its mechanic reads for itself. A value of several lines, or JSON, is the table. Any
// other names its file.
func (s Setting) readTableText(p rules.Param, files *Files) (rules.Value, error) {
	if len(s.Values) != 1 || !s.Values[0].Given() {
		return rules.Value{}, s.Name.invalid(p.Name, "%s must be %s", p.Accepts())
	}
	given := s.Values[0]
	if strings.ContainsAny(given.Text, "\r\n") || strings.Contains(given.Text, `{"`) {
		if len(given.Text) > limits.FileBytes {
			return rules.Value{}, given.invalid(p.Name, "%s is larger than the limit of %d kB", limits.FileBytes/1000)
		}
		return rules.TableValue("a table written out", given.Place, tidyLines(given.Text)), nil
	}
	file, err := files.read(s.Folder, given)
	return rules.TableValue(file.Path, Place{File: file.Path}, tidyLines(file.Text)), err
}

// tidyLines gives text with plain spaces and line endings, and nothing after its last word.
func tidyLines(text string) string {
	return strings.TrimRight(oddSpaces.Replace(lineEndings.Replace(text)), " \t\n")
}

// PastedTable is the setting of a Rows parameter whose text is at hand, not in a file.
func PastedTable(p rules.Param, pasted Text) (Setting, error) {
	if p.Columns == nil {
		return Setting{Name: Text{p.Name, pasted.Place}, Values: []Text{{pasted.Text + "\n", pasted.Place}}}, nil
	}
	rows, err := parseRows(pasted.Place, pasted.Text, p)
	if rows == nil {
		rows = [][]Setting{} // a table, though it has no rows
	}
	return Setting{Name: Text{p.Name, pasted.Place}, Rows: rows}, err
}

func readRow(p rules.Param, cells []Setting, place Place, faults *problems) rules.Values {
	row, before := rules.Values{}, len(*faults)
	for _, cell := range slices.Backward(cells) {
		place = cell.Name.Place
		column, err := findColumn(p, cell.Name)
		if faults.add(err) || len(cell.Values) == 0 && cell.Rows == nil {
			continue
		}
		if values, _, err := cell.read(column, nil); !faults.add(err) {
			row[column.Name] = values[0]
		}
	}
	for _, column := range p.Columns {
		if column.Required && !row.Has(column.Name) && len(*faults) == before {
			faults.add(place.Errorf("this row of %s has no %s; it must be %s", p.Name, column.Name, column.Accepts()))
		}
	}
	return rules.WithDefaults(p.Columns, row)
}

func findColumn(p rules.Param, name Text) (rules.Param, error) {
	names := rules.ParamNames(p.Columns)
	if i := spelling.Find(names, name.Text); i >= 0 {
		return p.Columns[i], nil
	}
	return rules.Param{}, name.Place.Errorf("%s has no column %s%s", p.Name, english.Quote(name.Text), spelling.Suggest(names, name.Text))
}

// findHeader finds the row that names the most of some columns, since people put titles and other tables above it.
// It gives the grid from that row on, which has no rows if none names any.
func findHeader(grids []grid.Grid, columns []string) grid.Grid {
	const topRows = 20
	best, most := grid.Grid{Err: grids[0].Err}, 0
	for _, g := range grids {
		for i, row := range g.Rows[:min(topRows, len(g.Rows))] {
			known := generic.Sum(row.Filled(), func(cell grid.Cell) int { return rules.Count(spelling.Find(columns, cell.Text) >= 0) })
			if known > most {
				best, most = grid.Grid{Rows: g.Rows[i:], Err: g.Err}, known
			}
		}
	}
	return best
}

// parseRows reads a table's rows. Empty rows, columns and cells are left out, and so are notes.
func parseRows(file Place, text string, p rules.Param) ([][]Setting, error) {
	names := rules.ParamNames(p.Columns)
	g := findHeader(grid.Read(file, text), names)
	if g.Err != nil {
		return nil, g.Err
	}
	if g.Rows == nil {
		return nil, file.At(1, 1).Errorf("no row names the table's columns; begin with a header of %s", english.Join(names, "and"))
	}
	var faults problems
	for _, cell := range g.Rows[0].Filled() {
		if !holdsNotes(cell) {
			_, err := findColumn(p, Text{cell.Text, cell.Place})
			faults.add(err)
		}
	}
	if len(faults) > 0 {
		return nil, faults.err()
	}
	return nameCells(g.Rows[0], g.Rows[1:])
}

// holdsNotes reports whether a column is the designer's own. Any other unknown one may be a slip, and is refused.
func holdsNotes(heading grid.Cell) bool {
	return slices.Contains([]string{"note", "comment", "remark", "description", "player"}, strings.TrimSuffix(spelling.Fold(heading.Text), "s"))
}

// nameCells gives each row's cells as settings, named by the header.
func nameCells(header grid.Row, rows []grid.Row) ([][]Setting, error) {
	seen := map[string]bool{}
	for _, name := range header.Filled() {
		if seen[spelling.Fold(name.Text)] && !holdsNotes(name) {
			return nil, name.Place.Errorf("the column %s is given twice; keep one", name.Text)
		}
		seen[spelling.Fold(name.Text)] = true
	}
	var named [][]Setting
	for _, row := range rows {
		var settings []Setting
		for i, cell := range row {
			switch name := header.At(i); {
			case cell.Text == "" || holdsNotes(name):
			case name.Text == "":
				return nil, cell.Place.Errorf("the cell %s has no column's name above it; if it is part of the cell before, put both in quotation marks",
					english.Quote(cell.Text))
			default:
				settings = append(settings, Setting{Name: Text{name.Text, cell.Place}, Values: []Text{{cell.Text, cell.Place}}})
			}
		}
		if settings != nil {
			named = append(named, settings)
		}
	}
	return named, nil
}
