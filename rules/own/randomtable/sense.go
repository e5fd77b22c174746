package randomtable

import (
	"slices"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/grid"
	"portent/rules/core/tablerow"
)

// counterHeading heads numbers that count something other than a roll.
var counterHeading = generic.Pattern(`(?i)^(session|trial|round|turn|date|time(stamp)?|day|week|year|cast(ing)?|attempt|game|run|test|player|` +
	`page|level|lvl|tier|rank|cr)s?([ _]?(#|no\.?|number|id))?$`)

var logHeading = generic.Pattern(`(?i)^(session|date|timestamp|player|caster|trial)$`)

func isLogHeading(c grid.Cell) bool { return logHeading().MatchString(c.Text) }

func (t *table) place() rules.Place { return t.rows[0].cells.At(t.column).Place }

// doubt says why a table's first column is not the results of a roll, or is nil if it may be.
func (t *table) doubt() error {
	remedy := rules.Messagef("if it is one, give its dice as %v", rules.Named("roll"))
	if t.dice.text != "" || t.rows == nil || t.export != nil {
		return nil
	}
	heading := t.header.At(t.column)
	if counterHeading().MatchString(heading.Text) && (t.err != nil || !t.titleNamesRoll() && t.rollAbove().text == "") {
		return heading.Place.Errorf("there is no random table here: the column %s does not hold the results of a roll; %v", english.Quote(heading.Text), remedy)
	}
	if logged := slices.IndexFunc(t.header, isLogHeading); logged >= 0 && allSingle(t.rows) && !headsResults(heading) {
		return t.header[logged].Place.Errorf("there is no random table here: the column %s is that of a log of play; %v", english.Quote(t.header[logged].Text), remedy)
	}
	if named := slices.IndexFunc(t.header, isRollHeading); named > 0 && t.isLog(named) {
		return t.place().Errorf("there is no random table here: the column %s has rolls in no order, as a log of play does; %v", english.Quote(t.header[named].Text), remedy)
	}
	seen, repeats := map[tablerow.Range]bool{}, 0
	var first grid.Cell
	for _, r := range t.rows {
		if r.ranges == nil {
			continue
		}
		if seen[r.ranges[0]] {
			if repeats++; repeats == 1 {
				first = r.cells.At(t.column)
			}
		}
		seen[r.ranges[0]] = true
	}
	if repeats > 0 && 4*repeats >= len(t.rows) && (repeats > 1 || !namesRoll(t.header)) {
		return first.Place.Errorf("there is no random table here: %d of the %d rows repeat an earlier row's number, as in a log of play; "+
			`if the numbers are weights, head their column "Weight"`, repeats, len(t.rows))
	}
	return nil
}

// isLog reports whether a column holds rolls that were made: single numbers that neither rise nor fall.
func (t *table) isLog(column int) bool {
	rows := generic.Map(t.rows, func(r row) row { return resultsOf(r.cells.At(column)) })
	if !allSingle(rows) || slices.ContainsFunc(rows, func(r row) bool { return r.ranges == nil }) {
		return false
	}
	sorted := generic.Sorted(slices.Values(rows), byFirstResult)
	return !slices.IsSortedFunc(rows, byFirstResult) && !mostlyFollow(sorted)
}

// covered gives the chance that a roll falls on some row, or 1 if that cannot be told.
func (t *table) covered(text string) float64 {
	totals := totalsOf(text)
	if totals == nil {
		return 1
	}
	_, chance := totals.Given(tablerow.NewLookup(t.rangesByRow()).Covers)
	return chance
}

// checkSense refuses a roll that shows the table to be misread, and names the likely cause.
func (t *table) checkSense(r roll) error {
	const highStart = 20
	if t.dice.text != "" || r.modified {
		return nil
	}
	span, isGuess := t.span(), r.source == ""
	switch {
	case isGuess && (len(t.rows) == 1 || span.Low == span.High):
		return t.place().Errorf("there is no random table here: only this row begins with a result of a roll; put each result on a line of its own")
	case t.covered(r.text) >= 0.5 && (!isGuess || span.Low <= highStart || t.isDigitDice()):
		return nil
	case allSingle(t.rows) && !mostlyFollow(t.rows) && slices.IsSortedFunc(t.rows, byFirstResult):
		return t.place().Errorf("most results of %s would be on no row, as each row has only one number; if that is its highest or lowest result, "+
			`write ranges such as 1-30; if it is a weight, head the column "Weight"; or give %v to play it as it is`, r.text, rules.Named("roll"))
	case allSingle(t.rows) && !mostlyFollow(t.rows):
		return t.place().Errorf("there is no random table here: the rows' numbers are in no order, and leave most results of %s on no row; "+
			`if they are weights, head their column "Weight"`, r.text)
	case isGuess:
		return t.place().Errorf("the rows run from %d to %d, which no usual dice fit, and the table names none; add the missing rows, or give the dice as %v",
			span.Low, span.High, rules.Named("roll"))
	}
	return t.place().Errorf("most results of %s would be on no row, as the rows run from %d to %d; add the missing rows, or give the dice to play as %v",
		r.text, span.Low, span.High, rules.Named("roll"))
}
