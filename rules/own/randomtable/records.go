package randomtable

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/grid"
	"portent/rules/core/limits"
)

// Records are any table, random or not, as rows under headings. They never change.
type Records struct {
	Title  string
	Header grid.Row // nil if it has none
	Rows   []grid.Row
	// Results is the column that gives the results of a roll, or -1.
	Results int

	source *grid.Grid // that holds the rows just as they stand; nil if they are those of random
	random *table     // its reading as a random table; nil if it has none
	err    error
}

// ReadRecords gives the table of a text that a heading names, whole or in part. A text's only table needs none.
func ReadRecords(origin rules.Place, text, heading string) (*Records, error) {
	random, err := readTables(origin, text) // it also fails where there is no random table
	if err != nil && isFoundry(text) {
		return nil, err
	}
	var plain []*Records
	if len(random) == 0 || random[0].export == nil {
		plain = generic.FlatMap(grid.Read(origin, text), plainRecords)
	}
	all := merge(plain, random, slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(path.Ext(origin.File))))
	all = slices.DeleteFunc(all, func(r *Records) bool { return len(r.Rows) == 0 && r.err == nil })
	if len(all) == 0 {
		return nil, origin.Errorf("there is no table here; one has a row of headings, and rows under it")
	}
	var f file
	for _, r := range all {
		aside := r.source == nil && r.random.listed && all[0].source != nil // a list among tables is most often prose
		f.tables = append(f.tables, &table{title: r.Title, header: r.Header, column: r.Results, aside: aside || r.source == nil && r.random.aside, err: r.err})
	}
	f.names = distinctNames(f.tables)
	picked, err := f.pick(heading)
	if err != nil {
		return nil, err
	}
	r := all[slices.Index(f.tables, picked)]
	if len(r.Rows) > limits.TableRows {
		return nil, origin.Errorf("the table has %d rows, but the limit is %d", len(r.Rows), limits.TableRows)
	}
	return r, nil
}

// merge lists each table of a text once: as it stands, unless it is laid out only to be rolled on.
func merge(plain []*Records, random []*table, isSheet bool) (all []*Records) {
	for _, r := range plain {
		within := slices.DeleteFunc(slices.Clone(random), func(t *table) bool { return !r.overlaps(t) })
		if len(within) > 0 && r.yieldsTo(within[0], isSheet) {
			continue
		}
		if random = slices.DeleteFunc(slices.Clone(random), r.overlaps); len(within) == 1 {
			r.random = within[0]
			at := r.random.column
			if cell := r.random.rows[0].cells.At(at); r.Rows != nil && r.Rows[0].At(at).Text == cell.Text && r.Rows[0].At(at).Place == cell.Place {
				r.Results = at
			}
		}
		all = append(all, r)
	}
	for _, t := range random {
		rows := generic.Map(t.rows, func(r row) grid.Row { return r.cells })
		all = append(all, &Records{Title: t.title, Header: t.header, Rows: rows, Results: t.column, random: t, err: t.err})
	}
	return all
}

// overlaps reports whether any of a random table's rows were read from the records' lines.
func (r *Records) overlaps(t *table) bool {
	lines := slices.Concat([]grid.Row{r.Header}, r.Rows[max(0, len(r.Rows)-1):])
	first, last := lines[0].At(0).Place.Line, lines[len(lines)-1].At(0).Place.Line
	return slices.ContainsFunc(t.rows, func(one row) bool {
		return slices.ContainsFunc(one.cells, func(c grid.Cell) bool { return first <= c.Place.Line && c.Place.Line <= last })
	})
}

// yieldsTo reports whether what stands first in the records is no heading of a plain table: dice, a result, a list's
// item, or the first of several blocks.
func (r *Records) yieldsTo(t *table, isSheet bool) bool {
	headings := r.Header.Filled()
	switch {
	case len(headings) == 0:
		return false
	case rangesOf(headings[0]) != nil, t.listed && !isSheet:
		return true
	case t.err != nil:
		return false
	}
	isRepeated := slices.ContainsFunc(headings[1:], func(c grid.Cell) bool { return sameText(c, headings[0]) })
	return isRepeated || headsResults(headings[0]) || t.header == nil && !isSheet
}

// plainRecords takes the first row of several cells as the headings. In a spreadsheet, an empty line and a title begin
// another table.
func plainRecords(g grid.Grid) []*Records {
	r := &Records{Title: g.Title, Results: -1, source: &g, err: g.Err}
	all := []*Records{r}
	isWide := slices.ContainsFunc(g.Rows, func(r grid.Row) bool { return len(r.Filled()) > 1 })
	for i, cells := range g.Rows {
		filled := cells.Filled()
		alone := isWide && len(filled) == 1
		switch {
		case isRule(filled), slices.EqualFunc(filled, r.Header.Filled(), sameText): // repeated on a new page
		case r.Header == nil && alone && !isBesideCorner(g.Rows, i):
			r.Title = cmp.Or(r.Title, filled[0].Text)
		case r.Header == nil:
			r.Header = cells
		case alone && cells[0].Place.Line > g.Rows[i-1][0].Place.Line+1 && i+1 < len(g.Rows) && isWords(g.Rows[i+1]):
			r = &Records{Title: filled[0].Text, Results: -1, source: &g, err: g.Err}
			all = append(all, r)
		default:
			if r.Rows = append(r.Rows, cells); len(cells) > len(r.Header) && r.err == nil {
				last := filled[len(filled)-1]
				r.err = last.Place.Errorf("the cell %s has no heading above it; if it is part of the cell before, put both in quotation marks", english.Quote(last.Text))
			}
		}
	}
	return slices.DeleteFunc(all, func(r *Records) bool { return r.Header == nil && r.err == nil })
}

// isBesideCorner reports whether a row's one cell is a heading, with none over the names to its left, and so no title.
func isBesideCorner(rows []grid.Row, i int) bool {
	return i+1 < len(rows) && slices.IndexFunc(rows[i+1], hasText) < slices.IndexFunc(rows[i], hasText) && !isWords(rows[i+1])
}

// isWords reports whether a row could be one of headings.
func isWords(cells grid.Row) bool {
	filled := cells.Filled()
	return len(filled) > 1 && !slices.ContainsFunc(filled, func(c grid.Cell) bool { return likeResult().MatchString(c.Text) })
}
