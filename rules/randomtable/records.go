package randomtable

import (
	"cmp"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/grid"
	"portent/rules/notation"
)

// Records are any table, random or not, as rows under headings. They never change.
type Records struct {
	Title  string
	Header grid.Row // nil if it has none
	Rows   []grid.Row
	// Results is the column that gives the results of a roll, or -1.
	Results int

	random *table     // its reading as a random table; nil if it has none
	source *grid.Grid // what that was read from; nil for an export
	index  int        // of that reading, among those of source
	err    error
}

// ReadRecords gives the table of a text that a heading names, whole or in part. A text's only table needs none.
func ReadRecords(origin rules.Place, text, heading string) (*Records, error) {
	var all []*Records
	random, err := readTables(origin, text)
	switch {
	case err != nil && looksLikeJSON().MatchString(text):
		return nil, err
	case err == nil && random[0].dialect == notation.Foundry:
		all = rules.Map(random, func(t *table) *Records { return t.records(nil, 0) })
	default:
		for _, g := range grid.Read(origin, text) {
			all = append(all, recordsIn(g)...)
		}
	}
	if all == nil {
		return nil, origin.Errorf("there is no table here; one has a row of headings, and rows under it")
	}
	f := file{tables: rules.Map(all, func(r *Records) *table {
		return &table{title: r.Title, header: r.Header, column: r.Results, err: r.err}
	})}
	f.names = names(f.tables)
	picked, err := f.pick(heading)
	if err != nil {
		return nil, err
	}
	r := all[slices.Index(f.tables, picked)]
	if len(r.Rows) > MaxRows {
		return nil, origin.Errorf("the table has %d rows, but the limit is %d", len(r.Rows), MaxRows)
	}
	return r, nil
}

func (t *table) records(source *grid.Grid, index int) *Records {
	return &Records{
		Title: t.title, Header: t.header, Rows: rules.Map(t.rows, func(r row) grid.Row { return r.cells }), Results: t.column,
		random: t, source: source, index: index, err: t.err,
	}
}

// recordsIn reads a grid as random tables if it is laid out as one, and else just as it stands.
func recordsIn(g grid.Grid) (all []*Records) {
	random := split(g)
	if len(random) > 0 && isLaidOutToRoll(g, random[0]) {
		for i, t := range random {
			all = append(all, t.records(&g, i))
		}
		return all
	}
	all = plainRecords(g)
	if len(all) == 1 && len(random) == 1 && len(random[0].rows) == len(all[0].Rows) {
		r := all[0]
		r.random, r.source = random[0], &g
		if at := random[0].column; r.random.err == nil && r.Rows[0].At(at).Place == r.random.rows[0].cells.At(at).Place {
			r.Results = at
		}
	}
	return all
}

// isLaidOutToRoll reports whether a grid begins with dice, or has no headings. Its first reading as a random table is given.
func isLaidOutToRoll(g grid.Grid, first *table) bool {
	top := slices.IndexFunc(g.Rows, func(r grid.Row) bool { return len(r.Filled()) > 1 })
	if top < 0 {
		return first.err == nil && first.header == nil && len(g.Rows) < len(first.rows)+2
	}
	corner := g.Rows[top].Filled()[:1]
	_, err := ParseRanges(corner[0].Text)
	return err == nil || first.err == nil && (namesRoll(corner) || dice().MatchString(corner[0].Text))
}

// plainRecords takes the first row of several cells as the headings. In a spreadsheet, an empty line and a title begin
// another table.
func plainRecords(g grid.Grid) []*Records {
	r := &Records{Title: g.Title, Results: -1, err: g.Err}
	all := []*Records{r}
	isWide := slices.ContainsFunc(g.Rows, func(r grid.Row) bool { return len(r.Filled()) > 1 })
	for i, cells := range g.Rows {
		filled := cells.Filled()
		alone := isWide && len(filled) == 1
		switch {
		case isRule(filled), slices.EqualFunc(filled, r.Header.Filled(), sameText): // repeated on a new page
		case r.Header == nil && alone && len(cells) == 1:
			r.Title = cmp.Or(r.Title, filled[0].Text)
		case r.Header == nil:
			r.Header = cells
		case alone && cells[0].Place.Line > g.Rows[i-1][0].Place.Line+1 && i+1 < len(g.Rows) && isWords(g.Rows[i+1]):
			r = &Records{Title: filled[0].Text, Results: -1, err: g.Err}
			all = append(all, r)
		default:
			if r.Rows = append(r.Rows, cells); len(cells) > len(r.Header) && r.err == nil {
				last := filled[len(filled)-1]
				r.err = last.Place.Errorf("the cell %s has no heading above it; if it is part of the cell before, put both in quotation marks", rules.Quote(last.Text))
			}
		}
	}
	return slices.DeleteFunc(all, func(r *Records) bool { return r.Rows == nil && r.err == nil })
}

// isWords reports whether a row could be one of headings.
func isWords(cells grid.Row) bool {
	filled := cells.Filled()
	return len(filled) > 1 && !slices.ContainsFunc(filled, func(c grid.Cell) bool { return likeResult().MatchString(c.Text) })
}

// A Change gives one cell another text.
type Change struct {
	Row, Column int
	Text        string
}

// Changed gives the records as they would be read if the file had some changes.
func (r *Records) Changed(changes []Change) *Records {
	next := *r
	next.Rows = slices.Clone(r.Rows)
	texts := map[rules.Place]string{}
	for _, c := range changes {
		cells := slices.Clone(next.Rows[c.Row])
		if c.Column < len(r.Rows[c.Row]) {
			texts[cells[c.Column].Place] = c.Text
		}
		for len(cells) <= c.Column {
			cells = append(cells, cells.At(c.Column))
		}
		cells[c.Column].Text, next.Rows[c.Row] = c.Text, cells
	}
	switch {
	case r.random == nil:
	case r.source == nil:
		next.random = r.random.withResults(next.Rows)
	default:
		next.random = nil
		if again := split(withTexts(*r.source, texts)); r.index < len(again) && len(again[r.index].rows) == len(r.Rows) {
			next.random = again[r.index]
		}
	}
	return &next
}

func withTexts(g grid.Grid, texts map[rules.Place]string) grid.Grid {
	g.Rows = rules.Map(g.Rows, func(cells grid.Row) grid.Row {
		return rules.Map(cells, func(cell grid.Cell) grid.Cell {
			if text, changed := texts[cell.Place]; changed {
				cell.Text = text
			}
			return cell
		})
	})
	return g
}

// withResults gives the table with the results that some cells have for each row.
func (t *table) withResults(cells []grid.Row) *table {
	next := *t
	next.rows = slices.Clone(t.rows)
	for i, r := range t.rows {
		if text := cells[i].At(t.column).Text; text != r.cells.At(t.column).Text {
			ranges, err := ParseRanges(text)
			next.rows[i].ranges, next.err = ranges, cmp.Or(next.err, err)
		}
	}
	return &next
}

// Dice are how records are rolled on.
type Dice struct {
	Notation string
	Guessed  bool // the table names none
	// Covered, for an export that Foundry rolls again until it meets a row, is the total that stands. It is nil for others.
	Covered *rules.Roll
	lookup  *Lookup
}

// Dice fails if the records are no random table.
func (r *Records) Dice() (*Dice, error) {
	t := r.random
	if t == nil {
		return nil, rules.Errorf("this is no random table; one has the results of a roll in its first column, such as 1-3")
	}
	if t.err != nil {
		return nil, t.err
	}
	named, err := t.roll("")
	if err != nil {
		return nil, err
	}
	d := &Dice{Notation: named.text, Guessed: named.source == "", lookup: NewLookup(rules.Map(t.rows, func(r row) []Range { return r.ranges }))}
	if t.dialect == notation.Foundry && !strings.Contains(named.text, "@") {
		roll, err := notation.Read(named.text, t.dialect, nil)
		if err != nil {
			return nil, err
		}
		if totals := d.covered(roll.Totals()); totals != nil {
			d.Covered = &rules.Roll{Name: named.text, Dist: totals}
		}
	}
	return d, nil
}

// covered gives totals on the condition that a row covers them, or nil if that cannot be told.
func (d *Dice) covered(totals *rules.Dist) *rules.Dist {
	if totals == nil {
		return nil
	}
	faces := slices.DeleteFunc(slices.Clone(totals.Faces()), func(f rules.Face) bool { return d.lookup.Row(f.Value) == NoRow })
	if len(faces) == 0 {
		return nil
	}
	sum := totals.Rest()
	for _, f := range faces {
		sum += f.P
	}
	for i := range faces {
		faces[i].P /= sum
	}
	return rules.NewDist(faces, totals.Rest()/sum)
}

// Row gives the one row that covers a total.
func (d *Dice) Row(total int) (int, error) {
	switch cover := d.lookup.covers[d.lookup.run(total)]; {
	case cover[0] == NoRow:
		return 0, rules.Errorf("no row covers a roll of %d; leave no gaps, and write the first and last rows as in \"3 or less\" and \"12+\"", total)
	case cover[1] != NoRow:
		return 0, rules.Errorf("the rows %s and %s both cover a roll of %d, which must lead to one",
			rangesName(d.lookup.rows[cover[0]]), rangesName(d.lookup.rows[cover[1]]), total)
	default:
		return cover[0], nil
	}
}
