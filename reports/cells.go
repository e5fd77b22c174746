package reports

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"portent/reports/table"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/sim"
	"portent/sim/analysis"
)

// A Cell is some text in a table.
type Cell struct {
	Text   string
	Status sim.Status // of the figure in it, unless the text has no mark of that
	Number string     // the figure in full precision, if it is one
}

// TextCells makes cells that hold no estimate.
func TextCells(texts ...string) []Cell {
	return generic.Map(texts, func(text string) Cell { return Cell{Text: text} })
}

// Cell gives an estimate as a table's cell.
func (o Options) Cell(e sim.Estimate) Cell {
	if o.Full {
		return Cell{Text: Full(e.Value)}
	}
	if odds := OneIn(e); o.RareAsOdds && odds != "" && e.Value < analysis.RareChance {
		return Cell{Text: odds, Number: Full(e.Value)}
	}
	return Cell{Figure(e), e.Status, Full(e.Value)}
}

// ChangeCell is Cell for a difference.
func (o Options) ChangeCell(e sim.Estimate) Cell {
	switch {
	case o.Full:
		return o.Cell(e)
	case e.Status == sim.Unreliable:
		return Cell{Signed(e), e.Status, Full(e.Value)}
	}
	return Cell{Text: Signed(e), Number: Full(e.Value)}
}

// A ResultTable is what a report shows in rows and columns, before it is printed.
type ResultTable struct {
	Name        string // which picks it, and names its file
	Title       string
	Columns     []table.Column
	Rows        [][]Cell
	Notes       []string
	Width       float64 // as in Options
	Arranged    bool    // the author has set its columns
	ChartsAfter int     // as in scenarios.TableSpec

	keys [][]string // by column, the names by which an author picks it
}

// NewTable starts a table with columns of words, and then of figures.
func NewTable(name string, words []string, figures ...string) ResultTable {
	t := ResultTable{Name: name}
	for i, title := range slices.Concat(words, figures) {
		t.Columns = append(t.Columns, table.Column{Title: title, Numeric: i >= len(words)})
	}
	return t
}

// AddRow adds a row of words, and then of figures.
func (t *ResultTable) AddRow(words []string, figures ...Cell) {
	t.Rows = append(t.Rows, append(TextCells(words...), figures...))
}

// Printed gives the table as the writers take it.
func (t ResultTable) Printed() table.Table {
	texts := func(row []Cell) []string { return generic.Map(row, func(c Cell) string { return c.Text }) }
	return table.Table{Title: t.Title, Columns: t.Columns, Rows: generic.Map(t.Rows, texts), Notes: t.Notes, Width: t.Width, Arranged: t.Arranged}
}

// InNumbers is Printed for a spreadsheet: each figure is a bare number, and a chance is from 0 to 1.
func (t ResultTable) InNumbers() table.Table {
	printed := t.Printed()
	for i, row := range t.Rows {
		printed.Rows[i] = generic.Map(row, func(c Cell) string { return cmp.Or(c.Number, c.Text) })
	}
	return printed
}

// Heading is a title for a table, even for one that needs none in print since its columns say what it is.
func (t ResultTable) Heading() string {
	if t.Title == "" && len(t.Columns) == 2 && t.Columns[0].Title == "" {
		return t.Columns[1].Title
	}
	return cmp.Or(t.Title, english.Capital(strings.ReplaceAll(t.Name, "_", " ")))
}

// meanings explains the marks that Figure gives.
var meanings = map[sim.Status]string{
	sim.Impossible:    impossible + " is impossible",
	sim.NeverSeen:     Quoted(neverSeen) + " may yet be possible",
	sim.AlwaysSeen:    Quoted(alwaysSeen) + " may not be certain",
	sim.TooRare:       unvaried + "0% is impossible, or too rare to tell",
	sim.AllButCertain: unvaried + "100% is certain, or too nearly so to tell",
	sim.Undefined:     noValue + " has no value, since nothing met its condition",
	sim.Unsettled:     Quoted(unsettled) + " keeps changing with ever rarer resolutions",
	sim.Unvaried:      unvaried + " marks a value that every trial gave",
	sim.Unreliable:    unreliable + " marks a figure that rests on a handful of trials",
}

// Meaning explains the mark that Figure gives for a status, or is "" if it gives none.
func Meaning(status sim.Status) string { return meanings[status] }

// Legend explains the marks in the cells of tables, or is "" if they have none.
func Legend(tables ...ResultTable) string {
	shown := map[sim.Status]bool{}
	for _, t := range tables {
		for _, cell := range slices.Concat(t.Rows...) {
			shown[cell.Status] = true
		}
	}
	statuses := slices.DeleteFunc(slices.Sorted(maps.Keys(meanings)), func(s sim.Status) bool { return !shown[s] })
	if len(statuses) == 0 {
		return ""
	}
	return "Key: " + strings.Join(generic.Map(statuses, Meaning), "; ") + "."
}
