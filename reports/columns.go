package reports

import (
	"slices"

	"portent/reports/table"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/scenarios"
	"portent/sim"
)

// A source is where a cell's figure comes from.
type source struct {
	line
	point int
}

// column gives the cells of one column. For a reader, its chances have one number of decimals, and so do its means.
func (l layout) column(sources []source) []Cell {
	if !l.inWords() || l.Full || l.RareAsOdds {
		return generic.Map(sources, func(s source) Cell { return l.cell(s.line, s.point) })
	}
	kinds, byKind := make([]ask.Kind, len(sources)), map[ask.Kind][]sim.Estimate{}
	for i, s := range sources {
		if s.cell != nil {
			continue
		}
		if e, ok := s.at(s.point); ok && e.Status == sim.Plain {
			kinds[i], byKind[e.Kind] = e.Kind, append(byKind[e.Kind], e)
		}
	}
	digits := map[ask.Kind]*int{}
	for kind, estimates := range byKind {
		digits[kind] = sharedPlaces(estimates, l.spec.Digits.Value)
	}
	cells := make([]Cell, len(sources))
	for i, s := range sources {
		even := l
		if digits[kinds[i]] != nil {
			even.spec.Digits.Value = digits[kinds[i]]
		}
		cells[i] = even.cell(s.line, s.point)
	}
	return cells
}

// sharedPlaces gives the decimals for estimates of one kind: those that are wanted, or else those of the one that needs
// most, but no more than each supports. A mean under 0.01 has a say only if all are.
func sharedPlaces(all []sim.Estimate, wanted *int) *int {
	const small = 0.01
	isLarge := func(e sim.Estimate) bool { return max(e.Value, -e.Value) >= small }
	anyLarge := slices.ContainsFunc(all, isLarge)
	needed, allowed := 0, supported(0)
	for _, e := range all {
		places, half := meanPlaces(e), halfWidth(e)
		if e.Kind == ask.Chance {
			places, half = percentPlaces(e), 100*half
		}
		if isLarge(e) || !anyLarge || e.Kind == ask.Chance {
			needed = max(needed, places)
		}
		if supported(half) >= 0 { // any other is given as a range
			allowed = min(allowed, supported(half))
		}
	}
	if wanted != nil {
		needed = *wanted
	}
	return new(min(needed, allowed))
}

// addKeyed adds a column, with the names by which an author picks it.
func (t *ResultTable) addKeyed(c table.Column, keys ...string) {
	t.keys = append(t.keys, make([][]string, len(t.Columns)-len(t.keys))...)
	t.Columns, t.keys = append(t.Columns, c), append(t.keys, keys)
}

// picked keeps the columns that the author lists, in that order. One name may stand for several, as an ask does for its
// column at each value of a sweep.
func (l layout) picked(t ResultTable) (ResultTable, error) {
	if l.spec.Columns == nil {
		return t, nil
	}
	var order []int
	for _, name := range l.spec.Columns {
		before := len(order)
		for i, keys := range t.keys {
			if spelling.Find(keys, name.Text) >= 0 {
				order = append(order, i)
			}
		}
		if len(order) == before && spelling.Find(columnsIfAny, name.Text) < 0 {
			return t, name.Place.Errorf("the table has no column %s%s (across says what gets the columns)",
				english.Quote(name.Text), spelling.Suggest(t.columnNames(), name.Text))
		}
	}
	order = generic.Unique(order)
	if order == nil {
		return t, l.spec.Columns[0].Place.Errorf("columns leaves the table empty; it has %s", english.Join(t.columnNames(), "and"))
	}
	out := t
	out.Columns, out.keys, out.Arranged = generic.Map(order, func(i int) table.Column { return t.Columns[i] }), nil, true
	out.Rows = generic.Map(t.Rows, func(row []Cell) []Cell { return generic.Map(order, func(i int) Cell { return row[i] }) })
	return out, nil
}

// columnsIfAny are left out of a table where they would be empty.
var columnsIfAny = []string{scenarios.OddsColumn, scenarios.IntervalColumn}

func (t ResultTable) columnNames() []string {
	return generic.Unique(generic.FlatMap(t.keys, func(keys []string) []string { return keys[:min(1, len(keys))] }))
}
