package reports

import (
	"slices"

	"portent/reports/table"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
)

// A line is one thing estimated at each point that has it.
type line struct {
	title string
	keys  []string // by which an author drops or renames it
	at    func(point int) (sim.Estimate, bool)
	cell  func(point int) Cell // if set, its cells, in place of the estimates
}

// A Series is a line that a command gives ready-made cells for.
type Series struct {
	Title string
	Cell  func(point int) Cell
}

func (s Series) line() line { return line{title: s.Title, cell: s.Cell} }

// edited gives lines as the author has named them, less those that are dropped.
func (l layout) edited(lines []line) (kept []line) {
	for _, one := range lines {
		if one.title = l.spec.Names.Of(one.title, one.keys...); !l.spec.Drops(one.keys...) {
			kept = append(kept, one)
		}
	}
	return kept
}

// answers gives a line for each of figures that some point answers. Its first key is the ask.
func (l layout) answers(figures []rules.Figure) []line {
	var lines []line
	for _, f := range figures {
		if !slices.ContainsFunc(l.Results, func(r *sim.Result) bool { return slices.Contains(r.Asks, f.Ask) }) {
			continue
		}
		if f.Title == f.Ask && l.inWords() {
			words, _, _ := AskWords(l.Study, f.Ask)
			f.Title = english.Capital(words)
		}
		at := func(i int) (sim.Estimate, bool) { return l.Results[i].Answer(f.Ask) }
		lines = append(lines, line{title: f.Title, keys: []string{f.Ask, f.Title}, at: at})
	}
	return l.edited(lines)
}

// cell is empty at a point that lacks the line.
func (l layout) cell(one line, point int) Cell {
	if one.cell != nil {
		return one.cell(point)
	}
	e, ok := one.at(point)
	switch {
	case !ok:
		return Cell{}
	case l.Full || l.spec.Digits.Value == nil && l.spec.Odds.Value == "":
		return l.Cell(e)
	case l.spec.Odds.Value == scenarios.OddsOnly && Ratio(e) != "":
		return Cell{Text: Ratio(e), Number: Full(e.Value)}
	case l.spec.Odds.Value == scenarios.OddsBeside && OneIn(e) != "":
		return Cell{Text: Rounded(e, l.spec.Digits.Value) + " (" + OneIn(e) + ")", Number: Full(e.Value)}
	}
	return Cell{Rounded(e, l.spec.Digits.Value), e.Status, Full(e.Value)}
}

// neverHappens reports whether a line is 0 at every point or, on a screen, has the same mark for that at each.
func (l layout) neverHappens(one line) bool {
	first := l.cell(one, 0)
	for point := range l.Results {
		if l.Book {
			if e, ok := one.at(point); ok && e.Value != 0 {
				return false
			}
		} else if l.cell(one, point) != first {
			return false
		}
	}
	return l.Book || first.Status == sim.Impossible || first.Status == sim.NeverSeen
}

// single gives the lines of a lone point, with odds and intervals where there are any.
func (l layout) single(heading, value string, lines []line) ResultTable {
	var t ResultTable
	t.addKeyed(table.Column{Title: l.spec.Names.Of(heading, scenarios.ByFigure)}, scenarios.ByFigure, l.spec.Name.Text)
	for _, one := range lines {
		t.AddRow([]string{one.title})
	}
	told := func(text func(sim.Estimate) string) []line {
		return generic.Map(lines, func(one line) line {
			return line{cell: func(point int) Cell {
				if e, ok := one.at(point); ok && one.cell == nil {
					return Cell{Text: text(e)}
				}
				return Cell{}
			}}
		})
	}
	odds := OneIn
	if l.spec.Odds.Value != "" { // they have a column here, which is then asked for in full
		if odds = Ratio; l.spec.Odds.Value == scenarios.OddsBeside {
			l.spec.Odds.Value = ""
		}
	}
	l.addColumn(&t, english.Capital(value), value, lines)
	if l.Full {
		l.addColumn(&t, "Low", scenarios.IntervalColumn, told(func(e sim.Estimate) string { return Full(e.Low) }))
		l.addColumn(&t, "High", scenarios.IntervalColumn, told(func(e sim.Estimate) string { return Full(e.High) }))
		return t
	}
	if l.spec.Odds.Value == "" {
		l.addColumn(&t, "Odds", scenarios.OddsColumn, told(odds))
	}
	l.addColumn(&t, "95% interval", scenarios.IntervalColumn, told(Interval))
	return t
}

// addColumn adds the lone point's cell of each line to its row, unless all are empty or the author drops the column.
func (l layout) addColumn(t *ResultTable, title, key string, lines []line) {
	_, held := l.sides()
	cells := l.column(generic.Map(lines, func(one line) source { return source{one, held.Offset} }))
	if !l.spec.Drops(key) && slices.ContainsFunc(cells, func(cell Cell) bool { return cell.Text != "" }) {
		t.addKeyed(table.Column{Title: l.spec.Names.Of(title, key), Numeric: true}, key)
		for i, cell := range cells {
			t.Rows[i] = append(t.Rows[i], cell)
		}
	}
}
