package randomtable

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/grid"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
	"portent/rules/core/tablerow"
	"portent/rules/own/notation"
)

var (
	weightHeading  = generic.Pattern(`(?i)^(relative |drop |spawn )?(weight(s|ing)?|freq(uency)?)$`)
	chanceHeading  = generic.Pattern(`(?i)^(% ?)?(drop |spawn )?(%|percent(age)?|pct|chances?|prob(ability)?|odds|likelihood)( ?\(?%\)?)?$`)
	percentHeading = generic.Pattern(`(?i)%|percent|pct`)
	numberHeading  = generic.Pattern(`(?i)^(#|no?\.?|nr\.?|number|id|index|)$`)
	decimalComma   = generic.Pattern(`^(\d+),(\d{1,2}|\d{4,})(\s*%)?$|^(0),(\d{3})$`)
	groupedByComma = generic.Pattern(`^[1-9]\d{0,2}(,\d{3})+$`)
)

// weightOf reads such as 3, 0.25, 12,5%, 1/6 or 1 in 6. A percentage is given as the number before its sign.
func weightOf(c grid.Cell) (float64, bool) {
	text := decimalComma().ReplaceAllString(strings.Replace(c.Text, " in ", "/", 1), "$1$4.$2$5")
	if groupedByComma().MatchString(text) {
		text = strings.ReplaceAll(text, ",", "")
	}
	weight, ok := spelling.ParseNumber(strings.TrimSuffix(text, "%"))
	return weight, ok && weight >= 0
}

func isWeight(c grid.Cell) bool {
	_, ok := weightOf(c)
	return ok
}

func isPercentage(c grid.Cell) bool { return strings.HasSuffix(c.Text, "%") && isWeight(c) }

func isTotal(c grid.Cell) bool { return totalRow().MatchString(c.Text) }

func headsWeights(c grid.Cell) bool {
	return weightHeading().MatchString(c.Text) || chanceHeading().MatchString(c.Text)
}

// readWeights gives the tables of a grid in which a column has each row's weight or chance, or else nil.
func readWeights(g grid.Grid) []*table {
	var tables []*table
	var notes []string
	var lone grid.Row // the last of them
	t := &table{}
	for _, cells := range g.Rows {
		filled := cells.Filled()
		switch {
		case isRule(filled), t.rows != nil && slices.ContainsFunc(filled[:min(2, len(filled))], isTotal):
		case t.rows != nil && slices.EqualFunc(filled, t.header.Filled(), sameText) && notes == nil:
		case len(filled) == 1 && t.rows != nil && isWeight(filled[0]): // a sum under the column
		case len(filled) == 1:
			notes, lone = append(notes, filled[0].Text), cells
		case (t.rows == nil || !isWeight(cells.At(t.column))) && slices.ContainsFunc(cells, headsWeights):
			t = &table{title: g.Title, header: cells, column: slices.IndexFunc(cells, headsWeights)}
			t.entitle(notes)
			tables, notes = append(tables, t), nil
		case tables == nil && slices.ContainsFunc(cells, isPercentage):
			t.title, t.column, t.rows = g.Title, slices.IndexFunc(cells, isPercentage), []row{{cells: cells}}
			t.entitle(notes)
			tables, notes = append(tables, t), nil
		case tables == nil && slices.ContainsFunc(cells, isResult):
			return nil
		case tables == nil:
			t.header = cells
		default:
			if notes != nil { // a text with no weight, among the rows
				t.rows = append(t.rows, row{cells: lone})
			}
			t.rows, notes = append(t.rows, row{cells: cells}), nil
		}
	}
	if notes != nil && t.rows != nil && lone[0].Place.Line == t.rows[len(t.rows)-1].cells[0].Place.Line+1 {
		t.remarks = append(t.remarks, rules.Messagef("The line %s has no weight, and is taken as a note.", english.Quote(notes[0])).Aside())
	}
	if slices.ContainsFunc(tables, func(t *table) bool { return !t.isWeighted() }) {
		return nil
	}
	for _, t := range tables {
		t.aside, t.err = true, t.weigh() // beside a table with dice, it may give what things weigh
	}
	return tables
}

// isWeighted reports whether a table's column gives its odds. One that has results of a roll is played by those.
func (t *table) isWeighted() bool {
	var byColumn, byFirst []row
	weights, sum := 0, 0.0
	for _, r := range t.rows {
		weight, ok := weightOf(r.cells.At(t.column))
		weights, sum = weights+rules.Count(ok), sum+weight
		byColumn = append(byColumn, resultsOf(r.cells.At(t.column)))
		byFirst = append(byFirst, resultsOf(r.cells.Filled()[0]))
	}
	if weights < 2 || 2*weights <= len(t.rows) {
		return false
	}
	heading, first := t.header.At(t.column), slices.IndexFunc(t.rows[0].cells, hasText)
	if named := slices.IndexFunc(t.header, headsResults); named >= 0 && likeResult().MatchString(t.rows[0].cells.At(named).Text) {
		return named == t.column && addsUp(sum, 100) && isPercentage(t.rows[0].cells[named])
	}
	if first != t.column && mostlyFollow(byFirst) { // they are results, unless they only number the rows
		numbered := allSingle(byFirst) && numberHeading().MatchString(t.header.At(first).Text)
		return numbered && (addsUp(sum, 100) || addsUp(sum, 1) || hasText(t.header.At(first)) && headsWeights(heading))
	}
	if weightHeading().MatchString(heading.Text) || addsUp(sum, 100) {
		return true
	}
	areResults := mostlyFollow(byColumn) && sum > 100 || !allSingle(byColumn)
	return headsWeights(heading) && !areResults
}

// allSingle reports whether no row covers more than one result.
func allSingle(rows []row) bool {
	return !slices.ContainsFunc(rows, func(r row) bool { return len(r.ranges) == 1 && r.ranges[0].Low != r.ranges[0].High })
}

// addsUp reports whether chances make a whole, but for their rounding.
func addsUp(sum, whole float64) bool { return math.Abs(sum/whole-1) < 0.0101 }

// weigh gives each row as many results of one die as its weight calls for, in a new first column.
func (t *table) weigh() error {
	weights, sum := make([]float64, len(t.rows)), 0.0
	for i, r := range t.rows {
		cell := r.cells.At(t.column)
		weight, ok := weightOf(cell)
		if !ok {
			return cell.Place.Errorf("%s is not a weight; write a number that is 0 or more, such as 3, 0.25 or 12%%", english.Quote(cell.Text))
		}
		weights[i], sum = weight, sum+weight
	}
	place := t.rows[0].cells.At(t.column).Place
	whole, err := t.whole(sum)
	if err != nil {
		return place.Wrap(err)
	}
	scale := wholeScale(append([]float64{whole}, weights...), whole)
	if scale == 0 {
		return place.Errorf("the weights need a die of more than %d sides; write them with fewer digits", limits.Sides)
	}
	var texts []int // the columns to keep, with the weights last, so that a row is known by its first text
	for c := range t.width() {
		numbersRows := c == 0 && numberHeading().MatchString(t.header.At(c).Text) && rangesOf(t.rows[0].cells[c]) != nil
		if c != t.column && !numbersRows {
			texts = append(texts, c)
		}
	}
	texts = append(texts, t.column)
	moved := func(cells grid.Row, results string) grid.Row {
		return append(grid.Row{{Text: results, Place: cells.At(t.column).Place}}, generic.Map(texts, cells.At)...)
	}
	var rows []row
	next := 1
	for i, r := range t.rows {
		if weights[i] == 0 {
			t.remarks = append(t.remarks, rules.Messagef("The row on line %d has the weight 0, and is left out.", r.cells[0].Place.Line).Aside())
			continue
		}
		results := tablerow.Range{Low: next, High: next + int(math.Round(weights[i]*scale)) - 1}
		rows, next = append(rows, row{ranges: []tablerow.Range{results}, cells: moved(r.cells, results.String())}), results.High+1
	}
	if t.header != nil {
		t.header = moved(t.header, "Roll")
	}
	sides := max(next-1, int(math.Round(whole*scale)))
	t.rows, t.column, t.dice = rows, 0, roll{text: oneDie(sides), source: ", with each row as likely as its weight says"}
	return nil
}

// whole gives what the weights are shares of. Percentages that fall short of 100 leave the rest on no row.
func (t *table) whole(sum float64) (float64, error) {
	heading := t.header.At(t.column).Text
	inPercent := isPercentage(t.rows[0].cells.At(t.column)) || percentHeading().MatchString(heading)
	whole, total := 100.0, strconv.FormatFloat(sum, 'g', 6, 64)
	switch {
	case sum == 0:
		return 0, rules.Errorf("every weight is 0; give some row a greater one")
	case !inPercent && (weightHeading().MatchString(heading) || sum > 1 && !addsUp(sum, 1) && !addsUp(sum, 100)):
		return sum, nil
	case sum < 2 && !isPercentage(t.rows[0].cells.At(t.column)):
		whole = 1
	}
	switch {
	case math.Abs(sum/whole-1) < 1e-9:
		return sum, nil
	case addsUp(sum, whole):
		t.remarks = append(t.remarks, rules.Messagef("The chances add up to %s, not %g, so each is played as its share of %s.", total, whole, total))
		return sum, nil
	case sum > whole:
		return 0, rules.Errorf(`the chances add up to %s, which is more than %g; mend them, head the column "Weight" to play each as its share, `+
			"or if they are the results of a roll, write them as ranges such as 1-30 and 31-100", total, whole)
	}
	return whole, nil
}

// wholeScale gives the least number that makes the weights whole, to seven digits, or 0 if it would take too large a die.
func wholeScale(weights []float64, sum float64) float64 {
	slices.Sort(weights)
	weights = slices.Compact(weights)
	for scale := 1.0; scale*max(1, sum) <= limits.Sides; scale++ {
		if !slices.ContainsFunc(weights, func(w float64) bool { return math.Abs(w*scale-math.Round(w*scale)) > 1e-7*w*scale }) {
			return scale
		}
	}
	return 0
}

func oneDie(sides int) string { return "1d" + notation.Sides(strconv.Itoa(sides)) }
