package randomtable

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/grid"
)

// findTables gives the random tables of a text that people typed or a spreadsheet saved. Lists, and tables that do not seem
// to be rolled on, are set aside if there are others.
func findTables(origin rules.Place, text string) []*table {
	var main, aside, doubted []*table
	for _, t := range readText(origin, text) {
		doubt := t.doubt()
		if t.err != nil && doubt != nil {
			t.err = doubt
		}
		switch {
		case doubt != nil:
			doubted = append(doubted, t)
		case t.aside || t.listed:
			aside = append(aside, t)
		default:
			main = append(main, t)
		}
	}
	if main == nil {
		main, aside = aside, nil
	}
	rolled := slices.IndexFunc(aside, func(t *table) bool { return t.rows != nil && (!t.listed || t.isIntroduced()) })
	if len(main) == 1 && rolled >= 0 {
		main[0].remarks = append(main[0].remarks,
			rules.Messagef("The file has more to roll on than this table, such as on line %d; give %v to play that.",
				aside[rolled].place().Line, rules.Named("heading")).Aside())
	}
	if main == nil {
		return doubted
	}
	tables := slices.Concat(main, aside, doubted)
	for i, t := range tables {
		t.aside = i >= len(main)
	}
	return tables
}

// readText reads a text as Markdown if it has a table of that, and else as a spreadsheet or as lists, whichever reads more of it.
func readText(origin rules.Place, text string) []*table {
	var grids []grid.Grid
	if grid.MayHaveMarkup(text) {
		grids = grid.ReadMarkdown(origin, text)
		if slices.ContainsFunc(grids, func(g grid.Grid) bool { return !g.IsText() }) {
			return readDocument(grids)
		}
	}
	sheet := grid.ReadSheet(origin, text)
	tables := joinParts(split(sheet))
	inCells := readRows(tables)
	if inCells > 0 && 2*inCells >= len(sheet.Rows) && sheet.Err == nil {
		return tables
	}
	if grids == nil {
		grids = grid.ReadMarkdown(origin, text)
	}
	lists := readDocument(grids)
	isBare := !slices.ContainsFunc(lists, func(t *table) bool { return t.dice.text == "" })
	isSheet := len(tables) > 0 && (namesRoll(tables[0].header) || tables[0].dice.text != "" || 2*len(tables[0].rows) >= len(sheet.Rows)) &&
		(tables[0].rows != nil || !errors.Is(sheet.Err, grid.ErrQuote))
	switch {
	case len(lists) > 0 && !isBare && readRows(lists) > inCells:
		return lists
	case isSheet, inCells > 1 && slices.ContainsFunc(tables, func(t *table) bool { return mostlyFollow(t.rows) }):
		return tables
	case isBare && hasColumns(sheet):
		return nil
	case len(lists) == 0 && sheet.Err != nil && !errors.Is(sheet.Err, grid.ErrQuote):
		return tables
	}
	return lists
}

// readRows counts the rows that have both results and a text.
func readRows(tables []*table) (n int) {
	for _, t := range tables {
		for _, r := range t.rows {
			n += rules.Count(r.ranges != nil && (len(r.cells) > 1 || t.header != nil))
		}
	}
	return n
}

// hasColumns tells the rows of a spreadsheet from lines that have a comma here and there.
func hasColumns(sheet grid.Grid) bool {
	parted := 0
	for _, cells := range sheet.Rows {
		if strings.ContainsAny(cells.At(0).Text[:min(1, len(cells.At(0).Text))], "-*+") {
			return false
		}
		parted += rules.Count(len(cells) > 1)
	}
	return 4*parted > 3*len(sheet.Rows)
}

// readDocument gives the tables of Markdown, and the lists that are meant to be rolled on: those that say so, or all of
// them where they make up most of the text.
func readDocument(grids []grid.Grid) []*table {
	var tables []*table
	written, listed := 0, 0
	for _, g := range grids {
		lists := readLists(g)
		if len(lists) > 1 {
			for _, t := range lists {
				t.title = cmp.Or(t.caption(), t.title)
			}
		}
		written += generic.Sum(g.Above, func(line grid.Line) int { return len(line.Text) })
		inGrid := readColumn(g)
		if inGrid == nil {
			inGrid = split(g)
		}
		tables = append(append(tables, lists...), inGrid...)
	}
	tables = joinParts(tables)
	for _, t := range tables {
		if t.listed && t.standsAlone() {
			listed += generic.Sum(t.rows, row.letters)
		}
	}
	return slices.DeleteFunc(tables, func(t *table) bool {
		return t.listed && !t.isIntroduced() && (2*listed < written || !t.standsAlone())
	})
}

// standsAlone reports whether a list is not some points made under a paragraph, such as a monster's habits.
func (t *table) standsAlone() bool {
	const longList = 6
	if len(t.above) == 0 || len(t.rows) >= longList {
		return true
	}
	last := t.above[len(t.above)-1]
	return introduction().MatchString(last) || !strings.ContainsAny(last, "0123456789.")
}

// introduction is a line that says that a list is to be rolled on.
var introduction = generic.Pattern(`(?i):$|\b(roll|random(ly)?|pick|choose)\b`)

// isIntroduced reports whether the text around a list says that it is to be rolled on.
func (t *table) isIntroduced() bool {
	if r, err := t.namedRoll(); t.err != nil || err != nil || r.source != "" && t.fits(r.text) {
		return true
	}
	return !allSingle(t.rows) || len(t.above) > 0 && rollWord().MatchString(t.above[len(t.above)-1])
}

var rollWord = generic.Pattern(`(?i)\broll\b.*\b(table|list|below|following)\b|\brandom(ly)?\b`)

// letters counts the bytes of a row's texts.
func (r row) letters() int { return generic.Sum(r.cells, func(c grid.Cell) int { return len(c.Text) }) }
