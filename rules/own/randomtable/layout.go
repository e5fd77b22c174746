package randomtable

import (
	"cmp"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/grid"
	"portent/rules/core/spelling"
	"portent/rules/core/tablerow"
)

var (
	// rollHeading is a heading that can only be that of the results.
	rollHeading = generic.Pattern(`(?i)^(dice:\s*)?(\d*d(\d+|%)( roll| result)?|(di(c)?e )?roll( \(?\d*d(\d+|%)\)?)?|die|dice)$`)
	// likeResult is a first cell that was meant as a result, whether or not it can be read.
	likeResult = generic.Pattern(`^[<>≤≥=+-]*\s*\d+([^dDwW\d]|$)`)
	totalRow   = generic.Pattern(`(?i)^(grand )?(total|sum)s?:?$`)
	// howToRoll is a note that says how to use a table, and so is not its title.
	howToRoll = generic.Pattern(`(?i)^roll |\.$`)
)

// split finds the tables in a grid, however they are laid out, and gives each as plain rows.
func split(g grid.Grid) []*table {
	tables := readWeights(g)
	if tables == nil {
		tables = readListInCells(g)
	}
	if tables == nil {
		g.Rows = turnDown(g.Rows)
		found := sections(g)
		if len(found) == 0 {
			g.Rows = withRangesFirst(g.Rows)
			found = sections(g)
		}
		for _, t := range found {
			t.joinBounds()
			t.joinDigits()
			tables = append(tables, t.unfold()...)
		}
	}
	for _, t := range tables {
		t.above = slices.Concat(prose(g.Above), t.above)
		t.checkRows()
	}
	if g.Err != nil && tables == nil {
		tables = []*table{{title: g.Title}}
	}
	if g.Err != nil {
		tables[len(tables)-1].err = g.Err
	}
	return tables
}

// withRangesFirst moves a column of ranges that go on from one another to the front, if there is one.
func withRangesFirst(rows []grid.Row) []grid.Row {
	for c := 1; len(rows) > 0 && c < len(rows[len(rows)-1]); c++ {
		column := generic.Map(rows, func(cells grid.Row) row { return resultsOf(cells.At(c)) })
		if mostlyFollow(column) && !allSingle(column) {
			return generic.Map(rows, func(cells grid.Row) grid.Row {
				if len(cells) <= c {
					return cells
				}
				return slices.Concat(cells[c:c+1], cells[:c], cells[c+1:])
			})
		}
	}
	return rows
}

// sections finds the tables in a grid. A spreadsheet may have several, one under another, with titles and notes between.
// A row whose results cannot be read has no ranges.
func sections(g grid.Grid) []*table {
	t := &table{title: g.Title}
	tables := []*table{t}
	var notes []string // the lines that stood alone since the last row
	for _, cells := range g.Rows {
		if t.rows == nil {
			t.column = resultsColumn(t.header, cells)
		}
		first := cells.At(t.column)
		if ranges, err := tablerow.ParseRanges(first.Text); err == nil {
			if t.rows == nil {
				t.entitle(notes)
			}
			t.rows, notes = append(t.rows, row{ranges: ranges, cells: cells}), nil
			continue
		}
		filled, plain := cells.Filled(), strings.ToLower(spelling.Plain(first.Text))
		switch {
		case tablerow.IsDate(plain) && len(filled) > 1, likeResult().MatchString(plain) && (len(filled) > 1 || t.rows != nil):
			t.rows = append(t.rows, row{cells: cells})
		case isRule(filled), t.rows != nil && totalRow().MatchString(plain):
		case len(filled) == 1 && (first.Text != "" || t.rows == nil) && !isHeader(cells, t.header):
			notes = append(notes, filled[0].Text)
		case t.rows == nil && (!namesRoll(t.header) || namesRoll(cells)):
			t.entitle(notes)
			t.header, notes = cells, nil
		case t.rows == nil && first.Text == "" && len(t.header.Filled()) < len(cells): // the second line of a header
			t.header = underHeader(t.header, cells)
		case notes == nil && slices.EqualFunc(filled, t.header.Filled(), sameText): // repeated on a new page
		case isHeader(cells, t.header):
			t = &table{header: cells}
			t.entitle(notes)
			tables, notes = append(tables, t), nil
		default:
			t.rows = append(t.rows, row{cells: cells})
		}
	}
	return slices.DeleteFunc(tables, func(t *table) bool {
		return t.rows == nil || t.readRows() == 0 && !namesRoll(t.header)
	})
}

// entitle takes in the notes above a table. The last is its title, unless that is an instruction under another.
func (t *table) entitle(notes []string) {
	t.above = append(t.above, notes...)
	for len(notes) > 1 && howToRoll().MatchString(notes[len(notes)-1]) {
		notes = notes[:len(notes)-1]
	}
	if len(notes) > 0 {
		t.title = cmp.Or(t.title, strings.TrimLeft(notes[len(notes)-1], "# "))
	}
}

// underHeader gives the lower line of a header, filled in from the upper.
func underHeader(upper, lower grid.Row) grid.Row {
	header := make(grid.Row, max(len(upper), len(lower)))
	for c := range header {
		if header[c] = lower.At(c); header[c].Text == "" {
			header[c] = upper.At(c)
		}
	}
	return header
}

// readRows counts the rows whose results were read.
func (t *table) readRows() int {
	return generic.Sum(t.rows, func(r row) int { return rules.Count(r.ranges != nil) })
}

func hasText(c grid.Cell) bool     { return c.Text != "" }
func sameText(a, b grid.Cell) bool { return strings.EqualFold(a.Text, b.Text) }

// rangesOf gives the results that a cell names, or nil if it names none.
func rangesOf(c grid.Cell) []tablerow.Range {
	if !strings.ContainsAny(spelling.Plain(c.Text), "0123456789") {
		return nil
	}
	ranges, err := tablerow.ParseRanges(c.Text)
	if err != nil {
		return nil
	}
	return ranges
}

func isResult(c grid.Cell) bool { return rangesOf(c) != nil }

// resultsOf gives a row that has only a cell's results.
func resultsOf(c grid.Cell) row { return row{ranges: rangesOf(c)} }

// isRule reports whether a row is only lines, such as the one under a header.
func isRule(filled grid.Row) bool {
	return !slices.ContainsFunc(filled, func(c grid.Cell) bool { return len(c.Text) < 3 || strings.Trim(c.Text, "-=: ") != "" })
}

func isRollHeading(c grid.Cell) bool { return rollHeading().MatchString(c.Text) }
func namesRoll(header grid.Row) bool { return slices.ContainsFunc(header, isRollHeading) }

// headsResults reports whether a heading is that of a roll's results, or has dice in it.
func headsResults(c grid.Cell) bool { return isRollHeading(c) || namesDice().MatchString(c.Text) }

// isHeader reports whether a row begins a table, given the header of the one before.
func isHeader(cells, before grid.Row) bool {
	filled := cells.Filled()
	if len(filled) == 1 {
		return namesRoll(filled)
	}
	return headsResults(filled[0]) || before != nil && sameText(filled[0], before.Filled()[0])
}

// resultsColumn is the first that a row fills, unless the header names another as the roll.
func resultsColumn(header, cells grid.Row) int {
	first, named := slices.IndexFunc(cells, hasText), slices.IndexFunc(header, headsResults)
	if named < 0 {
		return first
	}
	looksRolled := func(column int) bool { return likeResult().MatchString(cells.At(column).Text) }
	if rollHeading().MatchString(header[named].Text) && (named < first || looksRolled(named)) || looksRolled(named) && !looksRolled(first) {
		return named
	}
	return first
}

// checkRows joins the rows under one cell of results, and blames the first whose results cannot be read.
func (t *table) checkRows() {
	var rows []row
	dashed := 0
	for _, r := range t.rows {
		switch first := r.cells.At(t.column); {
		case first.Repeated && rows != nil:
			rows[len(rows)-1].cells = joinCells(rows[len(rows)-1].cells, r.cells)
			continue
		case r.ranges != nil:
		case hasText(first) && isDashes(grid.Row{first}) && t.rows[0].ranges != nil:
			dashed++
			continue
		case first.Text == "":
			t.err = cmp.Or(t.err, first.Place.Errorf("this row has no result of the roll in its first column; give it one, or join it to the row above"))
		default:
			_, err := tablerow.ParseRanges(first.Text)
			t.err = cmp.Or(t.err, first.Place.Wrap(err))
		}
		rows = append(rows, r)
	}
	if dashed > 0 {
		t.remarks = append(t.remarks, rules.Messagef("Rows with a dash for their results (%d) are never rolled, and are left out.", dashed))
	}
	if t.rows = rows; t.err == nil {
		t.err = t.checkSerialDates()
	}
}

func joinCells(upper, lower grid.Row) grid.Row {
	joined := underHeader(lower, upper)
	for c, cell := range lower {
		if !cell.Repeated && hasText(cell) && hasText(upper.At(c)) {
			joined[c].Text, joined[c].Links = joined[c].Text+" "+cell.Text, slices.Concat(joined[c].Links, cell.Links)
		}
	}
	return joined
}

// checkSerialDates refuses the number of days by which a spreadsheet holds a date of this century, in a table of small numbers.
func (t *table) checkSerialDates() error {
	const firstDay, lastDay, small = 36526, 73050, 1000
	var day *grid.Cell
	for _, r := range t.rows {
		switch first := r.ranges[0]; {
		case first.Low == first.High && firstDay <= first.Low && first.Low <= lastDay:
			day = cmp.Or(day, &r.cells[t.column])
		case first.Low > small || first.High > small && first.High != tablerow.NoHigh:
			return nil
		}
	}
	if day == nil {
		return nil
	}
	return day.Place.Wrap(tablerow.TurnedToDate(day.Text))
}
