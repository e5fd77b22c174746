package randomtable

import (
	"slices"
	"sync"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/grid"
	"portent/rules/core/limits"
	"portent/rules/core/tablerow"
	"portent/rules/own/notation"
)

// A table is one random table of a file.
type table struct {
	title   string
	header  grid.Row // nil if it has none
	column  int      // that of the results
	rows    []row
	above   []string // the lines of prose above it
	dice    roll     // that its layout calls for, if any, as weights do
	listed  bool     // it was written as a list
	aside   bool     // it is played only if a heading names it
	formula string   // the roll that an export names
	dialect notation.Dialect
	export  *export         // nil unless it is from Foundry
	remarks []rules.Message // what was assumed in reading it
	err     error           // why it cannot be played; the file's other tables still can

	shared func() shared // made once, since every point of a sweep keeps it
	// instructions gives those of each row. It is set once the file's other tables, which they name, are known.
	instructions func() []instruction
}

type row struct {
	ranges []tablerow.Range
	cells  grid.Row
}

func (t *table) rangesByRow() [][]tablerow.Range {
	return generic.Map(t.rows, func(r row) []tablerow.Range { return r.ranges })
}

// ranges gives those of all the rows.
func (t *table) ranges() []tablerow.Range { return slices.Concat(t.rangesByRow()...) }

// width is the most cells that a row has.
func (t *table) width() (most int) {
	for _, r := range t.rows {
		most = max(most, len(r.cells))
	}
	return most
}

// readTables gives all the random tables in a text, which begins on the line after origin's.
func readTables(origin rules.Place, text string) ([]*table, error) {
	var tables []*table
	if isFoundry(text) {
		var err error
		if tables, err = readFoundry(origin, text); err != nil {
			return nil, err
		}
	} else {
		tables = findTables(origin, text)
	}
	if len(tables) == 0 {
		return nil, origin.Errorf("there is no random table here; write a list, or rows that each have a text and its results, such as 1-3, " +
			"or a column headed \"Weight\"")
	}
	for _, t := range tables {
		t.shared = sync.OnceValue(t.share)
		if ranges := len(t.ranges()); t.err == nil && ranges > limits.TableRows {
			t.err = origin.Errorf("the table has %d rows, but the limit is %d", ranges, limits.TableRows)
		}
	}
	return tables, nil
}
