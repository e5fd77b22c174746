package randomtable

import (
	"cmp"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/generic"
	"portent/rules/core/grid"
	"portent/rules/core/tablerow"
	"portent/rules/own/notation"
)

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
		next.random = r.random.withChanges(changes)
	default:
		next.random = nil
		again := split(withTexts(*r.source, texts))
		if i := slices.IndexFunc(again, r.overlaps); i >= 0 {
			next.random = again[i]
		}
	}
	return &next
}

func withTexts(g grid.Grid, texts map[rules.Place]string) grid.Grid {
	g.Rows = generic.Map(g.Rows, func(cells grid.Row) grid.Row {
		return generic.Map(cells, func(cell grid.Cell) grid.Cell {
			if text, changed := texts[cell.Place]; changed {
				cell.Text = text
			}
			return cell
		})
	})
	return g
}

// withChanges gives the table with the results that some changes set.
func (t *table) withChanges(changes []Change) *table {
	next := *t
	next.rows = slices.Clone(t.rows)
	for _, c := range changes {
		cells := t.rows[c.Row].cells
		switch {
		case c.Column == t.column:
			ranges, err := tablerow.ParseRanges(c.Text)
			next.rows[c.Row].ranges, next.err = ranges, cmp.Or(next.err, err)
		case t.dice.text != "" && !t.listed && c.Column == len(cells)-1 && isWeight(cells[c.Column]) && cells[c.Column].Place == cells[t.column].Place:
			next.err = rules.Errorf(`a weight can be set only in a table that has headings, such as "Result" and "Weight"`)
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
	lookup  *tablerow.Lookup
}

// Dice fails if the records are no random table.
func (r *Records) Dice() (*Dice, error) {
	t := r.random
	if t != nil && t.err != nil {
		return nil, t.err
	}
	ranges := r.ranges()
	if ranges == nil {
		return nil, rules.Errorf(`this is no random table; one has the results of a roll in its first column, such as 1-3, or a column headed "Weight"`)
	}
	named, err := t.roll("")
	if err != nil {
		return nil, err
	}
	d := &Dice{Notation: named.text, Guessed: named.source == "", lookup: tablerow.NewLookup(ranges)}
	if t.dialect == notation.Foundry && !strings.Contains(named.text, "@") {
		roll, err := notation.ReadWithin(dice.NewBudget(notation.MaxWork), named.text, t.dialect, nil)
		if err != nil {
			return nil, err
		}
		if totals := roll.Totals(); totals != nil {
			if covered, _ := totals.Given(d.lookup.Covers); covered != nil {
				d.Covered = &rules.Roll{Name: named.text, Dist: covered}
			}
		}
	}
	return d, nil
}

// ranges gives the results of each row, or nil unless each row of the random table is one of the records'.
func (r *Records) ranges() [][]tablerow.Range {
	switch {
	case r.random == nil:
		return nil
	case r.source == nil:
		return r.random.rangesByRow()
	}
	rowAt := map[rules.Place]int{}
	for i, cells := range r.Rows {
		for _, cell := range cells {
			rowAt[cell.Place] = i
		}
	}
	all := make([][]tablerow.Range, len(r.Rows))
	for _, one := range r.random.rows {
		i, found := rowAt[one.cells.At(r.random.column).Place]
		if !found || all[i] != nil {
			return nil
		}
		all[i] = one.ranges
	}
	return all
}

// Row gives the one row that covers a total.
func (d *Dice) Row(total int) (int, error) { return d.lookup.OnlyRow(total) }
