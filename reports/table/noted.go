package table

import (
	"slices"
	"strings"

	"portent/rules/core/generic"
)

// fitMoving is fit for a table with movable columns. Rather than split the table, or wrap its prose to a few words a line,
// it sets some under each row: as few as give the fewest parts.
func (m measure) fitMoving(t Table) []part {
	best := m.fit(t)
	order, prose := m.movingOrder(t)
	cramped := prose >= 0 && len(best) == 1 && best[0].cramped(prose)
	for n := 1; n <= min(len(order), len(t.Columns)-1) && (len(best) > 1 || cramped); n++ {
		if parts := m.withNotes(t, order[:n], prose); len(parts) < len(best) || cramped && len(parts) == 1 {
			best = parts
		}
		cramped = false
	}
	return best
}

// cramped reports whether a column is narrow, and some row is many lines tall.
func (p part) cramped(column int) bool {
	const mostLines = 4
	return 2*p.widths[column] < p.page && slices.ContainsFunc(p.Rows, func(row []string) bool { return p.height(row) > mostLines })
}

// movingOrder lists the columns to move: the widest if it is prose, and then the others from the right, but for the
// first, which names the row. It gives -1 for no prose.
func (m measure) movingOrder(t Table) (order []int, prose int) {
	_, widths, _ := m.columnWidths(t.underSpans())
	if prose = widestMovable(t, widths); prose >= 0 && 5*widths[prose] > 2*m.page {
		order = []int{prose}
	} else {
		prose = -1
	}
	name := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Movable })
	for i, c := range slices.Backward(t.Columns) {
		if c.Movable && i != prose && i != name {
			order = append(order, i)
		}
	}
	return order, prose
}

// withNotes fits a table with some columns set under each row of its first part. All but the prose have their headings.
func (m measure) withNotes(t Table, under []int, prose int) []part {
	var beside []int
	for i := range t.Columns {
		if !slices.Contains(under, i) {
			beside = append(beside, i)
		}
	}
	parts := m.fit(Table{Columns: pick(t.Columns, beside), Rows: generic.Map(t.Rows, func(row []string) []string { return pick(row, beside) })})
	parts[0].noted = true
	for i, row := range t.Rows {
		var texts, told []string
		for _, c := range slices.Sorted(slices.Values(under)) {
			switch title := t.Columns[c].Title; {
			case row[c] == "":
			case c == prose || title == "":
				texts = append(texts, row[c])
			default:
				told = append(told, title+": "+row[c])
			}
		}
		if told != nil {
			texts = append(texts, "("+strings.Join(told, "; ")+")")
		}
		parts[0].Rows[i] = append(parts[0].Rows[i], strings.Join(texts, " "))
	}
	return parts
}

// cells parts a row into those of the columns, and the text under them.
func (p part) cells(row []string) (cells []string, note string) {
	if p.noted {
		return row[:len(row)-1], row[len(row)-1]
	}
	return row, ""
}

// noteLines wraps the text under a row, which is indented by a gap.
func (p part) noteLines(note string) []string {
	if note == "" {
		return nil
	}
	return p.wrap(note, p.page-p.gap)
}
