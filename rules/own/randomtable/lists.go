package randomtable

import (
	"cmp"
	"slices"
	"strings"

	"portent/rules/core/generic"
	"portent/rules/core/grid"
	"portent/rules/core/limits"
)

const listedResult = `(?:[<>≤≥]=? ?)?\d{1,9}(?: ?(?:[-–—‑−]+|\.\.|to) ?\d{1,9}|\+| or (?:less|lower|more|higher))?`

var (
	// numberedItem parts such as "1. Text", "1-9 Text" and "(12+) Text" into results, mark and text.
	numberedItem = generic.Pattern(`(?i)^[(\[]?(` + listedResult + `(?:(?:, | or )` + listedResult + `)*)` +
		`([.:)\]]+\s+|\s*[-–—=:→]+>?\s+|\s+|[.:)\]–—]+)(\D.*|\d.*\pL.*|\d+)$`)
	// dashedItem is such as "1 - 2 wolves", whose dash makes no range if the next line begins with "2 - ".
	dashedItem = generic.Pattern(`^(\d+)( [-–—] )(.+)$`)
	columnGap  = generic.Pattern(`\s{3,}|\s*\t\s*`)
)

// prose gives the texts of lines that are not bullets.
func prose(lines []grid.Line) (texts []string) {
	for _, line := range lines {
		if !line.Bullet && !line.Nested {
			texts = append(texts, line.Text)
		}
	}
	return texts
}

// item reads a line that begins with results of a roll. It also gives the mark that follows them.
func item(cell grid.Cell, pattern func(string) []string) (r row, mark string) {
	match := pattern(cell.Text)
	if match == nil || strings.ContainsAny(match[3][:1], "|,;") || match[2] == "." && likeResult().MatchString(match[3]) {
		return row{}, ""
	}
	r.cells = grid.Row{{Text: match[1], Place: cell.Place}}
	for _, text := range columnGap().Split(strings.TrimLeft(match[3], "-–—: \t"), limits.TableColumns-2) {
		r.cells = append(r.cells, grid.Cell{Text: text, Place: cell.Place})
	}
	if strings.HasPrefix(match[3], "-") && likeResult().MatchString(match[3]) && match[3][1] != ' ' { // such as "-1 Luck"
		r.cells[1].Text = "-" + r.cells[1].Text
	}
	r.cells[1].Links, r.ranges = cell.Links, rangesOf(r.cells[0])
	return r, strings.TrimSpace(match[2])
}

// itemPattern chooses how the lines of a passage are numbered.
func itemPattern(lines []grid.Line) func(string) []string {
	var dashed []row
	for _, line := range lines {
		if r, _ := item(line.Cell, dashedItem().FindStringSubmatch); r.cells != nil {
			dashed = append(dashed, r)
		}
	}
	for i := 1; i < len(dashed); i++ {
		if !follows(dashed[i-1].ranges, dashed[i].ranges) {
			return numberedItem().FindStringSubmatch
		}
	}
	return func(text string) []string {
		if match := dashedItem().FindStringSubmatch(text); match != nil && len(dashed) > 1 {
			return match
		}
		return numberedItem().FindStringSubmatch(text)
	}
}

// readLists finds the lists in the text of a grid: those that are numbered with results, or else the bare ones.
func readLists(g grid.Grid) []*table {
	if tables := numberedLists(g); len(tables) > 0 {
		return tables
	}
	return bareLists(g)
}

func numberedLists(g grid.Grid) []*table {
	var tables []*table
	var between []grid.Line // the lines since the last item
	t, pattern := &table{}, itemPattern(g.Above)
	firstMark, bulleted := "", false // as the list's first item is
	for i, line := range g.Above {
		r, mark := item(line.Cell, pattern)
		goesOn := t.rows != nil && follows(t.rows[len(t.rows)-1].ranges, r.ranges)
		isWrapped := t.rows != nil && !goesOn && mark == "" && !line.Opens && // such as "10 feet away."
			(firstMark != "" || isNext(t.rows[len(t.rows)-1], g.Above[i+1:], pattern))
		switch {
		case r.cells == nil && line.Bullet && !line.Nested && between == nil && bulleted:
			t.rows = append(t.rows, row{cells: grid.Row{line.Cell}})
			continue
		case r.cells == nil || line.Nested || isWrapped:
			between = append(between, line)
			continue
		case t.rows == nil || !goesOn && (byFirstResult(r, t.rows[0]) <= 0 && r.ranges != nil || slices.ContainsFunc(between, opensParagraph) && !mostlyFollow(t.rows)):
			t.describeLast(between, false)
			t, firstMark = newList(g, between), mark
			bulleted, tables = line.Bullet, append(tables, t)
		default:
			t.describeLast(between, true)
		}
		t.rows, between = append(t.rows, r), nil
	}
	t.describeLast(between, false)
	tables = slices.DeleteFunc(tables, func(t *table) bool { return !t.isNumberedList() })
	for _, t := range tables {
		t.checkRows()
	}
	return tables
}

// isNext reports whether the first of some lines goes on from a row.
func isNext(last row, lines []grid.Line, pattern func(string) []string) bool {
	if len(lines) == 0 {
		return false
	}
	next, _ := item(lines[0].Cell, pattern)
	return follows(last.ranges, next.ranges)
}

func opensParagraph(l grid.Line) bool { return l.Opens && !l.Nested }

// isNumberedList tells a list's numbers from those that happen to begin some lines of prose.
func (t *table) isNumberedList() bool {
	sorted := generic.Sorted(slices.Values(t.rows), byFirstResult)
	if isRun := mostlyFollow(t.rows) || len(sorted) > 3 && mostlyFollow(sorted); !isRun {
		return false
	}
	low := sorted[len(sorted)-t.readRows()].ranges[0].Low
	return low <= 3 || low == 11 || len(t.rows) > 3 || !allSingle(t.rows)
}

// describeLast gives the last row the lines that belong to it: the rest of its paragraph, and then a description. Where
// no row follows, another paragraph is no part of it.
func (t *table) describeLast(lines []grid.Line, all bool) {
	if t.rows == nil {
		return
	}
	cells := &t.rows[len(t.rows)-1].cells
	if end := slices.IndexFunc(lines, opensParagraph); end >= 0 && !all {
		lines = lines[:end]
	}
	if next := slices.IndexFunc(lines, func(l grid.Line) bool { return l.Opens }); next >= 0 && len(*cells) < 3 {
		addLines(&(*cells)[len(*cells)-1], lines[:next])
		*cells, lines = append(*cells, grid.Cell{Place: lines[next].Place}), lines[next:]
	}
	addLines(&(*cells)[len(*cells)-1], lines)
}

func addLines(cell *grid.Cell, lines []grid.Line) {
	texts := []string{cell.Text}
	for _, line := range lines {
		texts, cell.Links = append(texts, line.Text), append(cell.Links, line.Links...)
	}
	cell.Text = strings.TrimSpace(strings.Join(texts, " "))
}

// newList begins a list under some lines. A short one just above is its title, if no heading is.
func newList(g grid.Grid, above []grid.Line) *table {
	t := &table{listed: true, above: prose(above), title: g.Title}
	t.title = cmp.Or(t.title, t.caption())
	return t
}

// caption gives the last short line above a list that could be its title, or "".
func (t *table) caption() string {
	const shortLine = 60
	for _, text := range slices.Backward(t.above) {
		if len(text) <= shortLine && !howToRoll().MatchString(text) && !rollHeading().MatchString(text) {
			return strings.TrimSuffix(text, ":")
		}
	}
	return ""
}

// readListInCells reads a table of Markdown that only holds a list: in one column, or numbered within its cells.
func readListInCells(g grid.Grid) []*table {
	if len(g.Rows) < 2 || len(g.Rows[len(g.Rows)-1]) > 1 && rangesOf(g.Rows[len(g.Rows)-1][0]) != nil {
		return nil
	}
	t := &table{title: g.Title}
	for i, cells := range g.Rows {
		for _, cell := range cells.Filled() {
			switch r, mark := item(cell, numberedItem().FindStringSubmatch); {
			case r.ranges != nil && mark != "" && rangesOf(cell) == nil:
				t.rows = append(t.rows, r)
			case i == 0:
				t.title, t.above = cmp.Or(t.title, cell.Text), append(t.above, cell.Text)
			default:
				return nil
			}
		}
	}
	if generic.SortStable(t.rows, byFirstResult); !mostlyFollow(t.rows) || restarts(t.rows, t.rows[1:]) {
		return nil
	}
	return []*table{t}
}
