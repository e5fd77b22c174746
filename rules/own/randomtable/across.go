package randomtable

import (
	"slices"
	"strings"
	"unicode"

	"portent/rules/core/generic"
	"portent/rules/core/grid"
	"portent/rules/core/tablerow"
)

// turnDown rewrites results that run across the page, in one band or several, as rows. It leaves other rows as they are.
func turnDown(rows []grid.Row) []grid.Row {
	first := slices.IndexFunc(rows, func(r grid.Row) bool { return slices.ContainsFunc(r, isResult) })
	if first < 0 {
		return rows
	}
	start, last := runAcross(rows[first])
	if first == len(rows)-1 { // the texts may be above the results
		across := generic.Map(rows[first][start:].Filled(), resultsOf)
		if first == 0 || last == nil || !mostlyFollow(across) || !textsAreBelow(rows[first], rows[first-1], start) {
			return rows
		}
		rows, first = slices.Concat(rows[:first-1], []grid.Row{rows[first], rows[first-1]}), first-1
	}
	if last == nil || !textsAreBelow(rows[first], rows[first+1], start) {
		return rows
	}
	var turned []grid.Row
	for _, above := range rows[:first] {
		for _, cell := range above.Filled() {
			turned = append(turned, grid.Row{cell})
		}
	}
	for rest := rows[first:]; len(rest) > 0; {
		end := 1
		for end < len(rest) && (end == 1 || !beginsBand(rest[end], start, last)) {
			end++
		}
		band := slices.DeleteFunc(slices.Clone(rest[:end]), func(r grid.Row) bool { return isRule(r.Filled()) })
		for c := max(0, start-1); c < len(band[0]); c++ {
			isLabel := c < start
			if cells := columnOf(band, c); len(cells.Filled()) > 0 && (!isLabel || len(rest) == len(rows)-first) {
				turned = append(turned, cells)
			}
		}
		if rest = rest[end:]; len(rest) > 0 {
			filled := rest[0].Filled()
			last = rangesOf(filled[len(filled)-1])
		}
	}
	return turned
}

func columnOf(rows []grid.Row, column int) grid.Row {
	return generic.Map(rows, func(r grid.Row) grid.Cell { return r.At(column) })
}

// runAcross reads a row of rising results, perhaps after a label. It gives the column of the first and the ranges of the
// last, which are nil for any other row.
func runAcross(cells grid.Row) (start int, last []tablerow.Range) {
	start = slices.IndexFunc(cells, isResult)
	if start < 0 || len(cells[:start].Filled()) > 1 || len(cells[start:].Filled()) < 2 {
		return 0, nil
	}
	for _, cell := range cells[start:].Filled() {
		ranges := rangesOf(cell)
		switch {
		case ranges == nil && len(cells) > 3 && likeResult().MatchString(cell.Text) && !strings.ContainsFunc(cell.Text, unicode.IsLetter): // a slip, blamed later
		case ranges == nil, last != nil && ranges[0].Low <= last[0].Low:
			return 0, nil
		default:
			last = ranges
		}
	}
	return start, last
}

// textsAreBelow reports whether the row below results across the page holds their texts, and not the next result down it.
func textsAreBelow(results, below grid.Row, start int) bool {
	if start > 0 && hasText(below.At(start-1)) {
		return rangesOf(below[start-1]) == nil
	}
	down := rangesOf(below.At(start))
	if down == nil {
		return len(below.Filled()) > 1 && !totalRow().MatchString(below.At(start).Text)
	}
	across := results[start:].Filled()
	first, second := rangesOf(across[0]), rangesOf(across[1])
	return follows(first, second) && (len(across) > 2 || !follows(first, down))
}

// beginsBand reports whether a row's results go on from the last of the band above.
func beginsBand(cells grid.Row, start int, last []tablerow.Range) bool {
	return follows(last, rangesOf(cells.At(start))) &&
		!slices.ContainsFunc(cells[start:].Filled(), func(c grid.Cell) bool { return rangesOf(c) == nil })
}
