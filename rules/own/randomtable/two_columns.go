package randomtable

import (
	"fmt"
	"slices"

	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/grid"
	"portent/rules/core/tablerow"
)

var (
	lowHeading  = generic.Pattern(`(?i)^(roll[ _]?)?(min(imum)?|from|low(er|est)?|start)([ _]?roll)?$`)
	highHeading = generic.Pattern(`(?i)^(roll[ _]?)?(max(imum)?|to|high(er|est)?|upper|end)([ _]?roll)?$`)
	digitPair   = generic.Pattern(`^([1-6])\s*[-–,.:/ ]\s*([1-6])$`)
)

// joinBounds makes one column of two that give each row's lowest and highest result.
func (t *table) joinBounds() {
	low := t.header.At(t.column)
	if !lowHeading().MatchString(low.Text) {
		return
	}
	if !highHeading().MatchString(t.header.At(t.column + 1).Text) {
		t.err = low.Place.Errorf("the column %s does not give all the results of each row; write them as ranges, such as 1-3 and 4-6", english.Quote(low.Text))
		return
	}
	t.header = t.withOneColumn(t.header, "Roll")
	for i, r := range t.rows {
		text := r.cells.At(t.column).Text
		if high := r.cells.At(t.column + 1).Text; high != "" && high != text {
			text += "-" + high
		}
		cells := t.withOneColumn(r.cells, text)
		t.rows[i] = row{ranges: rangesOf(cells[t.column]), cells: cells}
	}
}

// withOneColumn gives cells with a text in place of the column of results and the next.
func (t *table) withOneColumn(cells grid.Row, text string) grid.Row {
	one := grid.Row{{Text: text, Place: cells.At(t.column).Place}}
	return slices.Concat(cells[:min(t.column, len(cells))], one, cells[min(t.column+2, len(cells)):])
}

// joinDigits reads a table of two dice as tens and units: with a column for each die, with one die down the side and one
// along the top, or with all 36 pairs written out.
func (t *table) joinDigits() {
	isNoPair := func(r row) bool { return !digitPair().MatchString(r.cells.At(t.column).Text) }
	switch {
	case t.hasTwoDiceColumns():
		t.joinDiceColumns()
	case t.isSquare():
		t.unfoldSquare()
	case len(t.rows) == 36 && !slices.ContainsFunc(t.rows, isNoPair):
		for i, r := range t.rows {
			t.rows[i].ranges = rangesOf(grid.Cell{Text: digitPair().ReplaceAllString(r.cells[t.column].Text, "$1$2")})
		}
		t.dice = digitsOf(6, 6)
	}
}

func digitsOf(tens, units int) roll {
	return roll{text: fmt.Sprintf("(1d%d*10+1d%d)", tens, units), source: ", its first die as tens and its second as units"}
}

// digitsTo gives the highest of some results, if they are all from 1 to 9, and else 0.
func digitsTo(ranges []tablerow.Range) int {
	if span := spanOf(ranges); len(ranges) > 0 && span.Low >= 1 && span.High <= 9 {
		return span.High
	}
	return 0
}

// tensAndUnits gives each result of two dice, such as 13-14 and 23-24 for 1-2 and 3-4.
func tensAndUnits(tens, units []tablerow.Range) (all []tablerow.Range) {
	for _, r := range tens {
		for ten := r.Low; ten <= r.High; ten++ {
			for _, unit := range units {
				all = append(all, tablerow.Range{Low: 10*ten + unit.Low, High: 10*ten + unit.High})
			}
		}
	}
	return all
}

func (t *table) hasTwoDiceColumns() bool {
	if len(t.rows) < 4 || digitsTo(t.rows[0].ranges) == 0 || !headsResults(t.header.At(t.column)) {
		return false
	}
	isOther := func(r row) bool {
		return digitsTo(rangesOf(r.cells.At(t.column+1))) == 0 || len(r.cells) < t.column+3 || hasText(r.cells[t.column]) && digitsTo(r.ranges) == 0
	}
	repeats := !hasText(t.rows[1].cells.At(t.column)) || slices.Equal(t.rows[0].ranges, t.rows[1].ranges)
	second := t.header.At(t.column + 1)
	return repeats && (headsResults(second) || !hasText(second)) && !slices.ContainsFunc(t.rows, isOther)
}

func (t *table) joinDiceColumns() {
	var tens []tablerow.Range
	topTen, topUnit := 0, 0
	for i, r := range t.rows {
		if r.ranges != nil {
			tens = r.ranges
		}
		units := rangesOf(r.cells[t.column+1])
		topTen, topUnit = max(topTen, digitsTo(tens)), max(topUnit, digitsTo(units))
		ranges := tensAndUnits(tens, units)
		t.rows[i] = row{ranges: ranges, cells: t.withOneColumn(r.cells, tablerow.Name(ranges))}
	}
	t.header, t.dice = t.withOneColumn(t.header, "Roll"), digitsOf(topTen, topUnit)
}

// isSquare reports whether results from 1 to 6, or to those of such as d88 in the corner, run both down and across.
func (t *table) isSquare() bool {
	across := generic.Map(t.header[min(t.column+1, len(t.header)):].Filled(), resultsOf)
	sides := 6
	if named := digitDice().FindStringSubmatch(t.header.At(t.column).Text); named != nil {
		sides = int(named[1][0] - '0')
	}
	coversDie := func(rows []row) bool {
		last := []tablerow.Range{{Low: 0, High: 0}}
		for _, r := range rows {
			if !follows(last, r.ranges) || digitsTo(r.ranges) == 0 {
				return false
			}
			last = r.ranges
		}
		return len(rows) > 1 && digitsTo(last) == sides
	}
	return coversDie(across) && coversDie(t.rows)
}

func (t *table) unfoldSquare() {
	var rows []row
	for _, r := range t.rows {
		for c := t.column + 1; c < len(t.header); c++ {
			if ranges := tensAndUnits(r.ranges, rangesOf(t.header[c])); ranges != nil {
				cell := r.cells.At(c)
				rows = append(rows, row{ranges: ranges, cells: grid.Row{{Text: tablerow.Name(ranges), Place: cell.Place}, cell}})
			}
		}
	}
	sides := digitsTo(t.rows[len(t.rows)-1].ranges)
	t.header, t.column, t.rows, t.dice = grid.Row{{Text: "Roll"}, {Text: "Result"}}, 0, rows, digitsOf(sides, sides)
	t.dice.source = ", with the tens down the side and the units along the top"
}
