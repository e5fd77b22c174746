package randomtable

import (
	"cmp"
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/grid"
	"portent/rules/core/limits"
	"portent/rules/core/tablerow"
)

// follows reports whether some results go on from others, as 4-6 does from 1-3, and 21 from 16 on a d66.
func follows(before, after []tablerow.Range) bool {
	if before == nil || after == nil {
		return false
	}
	high, low := before[len(before)-1].High, after[0].Low
	if high == tablerow.NoHigh || low == tablerow.NoLow {
		return false
	}
	carries := high > 10 && high%2 == 0 && high%10 >= 4 && low == high/10*10+11
	return low == high+1 || carries || high%100 == 66 && low == high+45
}

// mostlyFollow reports whether most rows go on from the row before.
func mostlyFollow(rows []row) bool {
	n := 0
	for i := 1; i < len(rows); i++ {
		n += rules.Count(follows(rows[i-1].ranges, rows[i].ranges))
	}
	return n > 0 && 2*n >= len(rows)-1
}

func byFirstResult(a, b row) int {
	if a.ranges == nil || b.ranges == nil {
		return cmp.Compare(len(a.ranges), len(b.ranges))
	}
	return cmp.Compare(a.ranges[0].Low, b.ranges[0].Low)
}

// unfold parts the blocks that stand side by side. It joins those that make one table, as books set it to save room.
func (t *table) unfold() []*table {
	t.putResultsFirst()
	starts := []int{t.column}
	for c := t.column + 2; c < len(t.rows[0].cells)-1; c++ {
		if last := starts[len(starts)-1]; c >= last+2 && t.beginsBlock(last, c) {
			starts = append(starts, c)
		}
	}
	if len(starts) == 1 {
		return []*table{t}
	}
	var tables []*table
	for i, start := range starts {
		end := limits.TableColumns
		if i+1 < len(starts) {
			end = starts[i+1]
		}
		b := t.block(start, end)
		if i == 0 || restarts(tables[len(tables)-1].rows, b.rows) {
			b.aside = i > 0
			tables = append(tables, b)
			continue
		}
		joined := tables[len(tables)-1]
		if len(b.header) > len(joined.header) {
			joined.header = underHeader(b.header, joined.header)
		}
		joined.rows = append(joined.rows, b.rows...)
		generic.SortStable(joined.rows, byFirstResult)
	}
	return tables
}

// putResultsFirst swaps the columns of blocks that each have a text and then its results, under the same headings.
func (t *table) putResultsFirst() {
	if t.column != 1 || !hasText(t.header.At(0)) || !sameText(t.header[0], t.header.At(2)) || !sameText(t.header.At(1), t.header.At(3)) {
		return
	}
	swapped := func(cells grid.Row) (pairs grid.Row) {
		for c := 0; c < len(cells); c += 2 {
			pairs = append(pairs, cells.At(c+1), cells[c])
		}
		return pairs
	}
	t.header, t.column = swapped(t.header), 0
	for i, r := range t.rows {
		t.rows[i].cells = swapped(r.cells)
	}
}

// block gives some columns as a table.
func (t *table) block(start, end int) *table {
	part := func(cells grid.Row) grid.Row { return cells[min(start, len(cells)):min(end, len(cells))] }
	b := &table{title: t.title, above: t.above, header: part(t.header)}
	for _, r := range t.rows {
		if cells := part(r.cells); slices.ContainsFunc(cells, hasText) && !isDashes(cells) {
			b.rows = append(b.rows, row{ranges: rangesOf(cells[0]), cells: cells})
		}
	}
	return b
}

var dashes = generic.Pattern(`^[-–—]*$`)

// isDashes reports whether cells only fill the place of a row that a short block lacks.
func isDashes(cells grid.Row) bool {
	return !slices.ContainsFunc(cells, func(c grid.Cell) bool { return !dashes().MatchString(c.Text) })
}

// restarts reports whether a block begins at the same result as another.
func restarts(a, b []row) bool { return len(a) > 0 && len(b) > 0 && byFirstResult(a[0], b[0]) == 0 }

// beginsBlock reports whether a column holds results of its own, and not a text of the block that begins at last.
func (t *table) beginsBlock(last, column int) bool {
	heading := t.header.At(column)
	if rangesOf(t.rows[0].cells[column]) == nil || hasText(heading) && !sameText(heading, t.header.At(t.column)) && !headsResults(heading) {
		return false
	}
	left, right := t.block(last, column).rows, t.block(column, column+1).rows
	if len(left) == 0 {
		return false
	}
	if restarts(left, right) { // the same results again are only a help to the eye
		return hasText(heading) && !slices.EqualFunc(left, right, func(a, b row) bool { return slices.Equal(a.ranges, b.ranges) })
	}
	if follows(left[len(left)-1].ranges, right[0].ranges) {
		return true
	}
	if hasText(heading) {
		return headsResults(heading) && (sameText(heading, t.header.At(t.column)) || mostlyFollow(right))
	}
	if len(left) > 1 && left[1].ranges != nil && !follows(left[0].ranges, left[1].ranges) { // the results may run along each row
		return follows(left[0].ranges, right[0].ranges) && !restarts(left[1:], right)
	}
	return hasText(t.header.At(t.column)) && mostlyFollow(right) && byFirstResult(left[len(left)-1], right[0]) < 0
}

// goesOnIn reports whether a table is the rest of t, set in the next column or on the next page.
func (t *table) goesOnIn(next *table) bool {
	if t.err != nil || next.err != nil || t.dice.text != "" || next.dice.text != "" || t.column != next.column || t.listed != next.listed {
		return false
	}
	sameHeader := next.header == nil || slices.EqualFunc(t.header.Filled(), next.header.Filled(), sameText)
	sameTitle := next.title == "" || next.title == t.title || continued().MatchString(next.title)
	return sameHeader && sameTitle && follows(t.rows[len(t.rows)-1].ranges, next.rows[0].ranges)
}

var continued = generic.Pattern(`(?i)\bcont(inued|'d|\.|\))`)

// joinParts joins each table to the one that it goes on from.
func joinParts(tables []*table) []*table {
	var joined []*table
	for _, t := range tables {
		if last := len(joined) - 1; last >= 0 && joined[last].goesOnIn(t) {
			joined[last].rows = append(joined[last].rows, t.rows...)
		} else {
			joined = append(joined, t)
		}
	}
	return joined
}
