package randomtable

import (
	"fmt"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/grid"
	"portent/rules/core/tablerow"
	"portent/rules/own/notation"
)

// An export is what a table from Foundry has besides its rows. Each of those has one range.
type export struct {
	id       string
	sides    int                // of the die that its weights make, if it has no formula
	together [][]int            // the sets of rows that a roll can draw; nil if no two overlap
	ranges   [][]tablerow.Range // of each of those
}

// maxDrawnTogether is the most rows in all of a table's overlaps, counting a row once for each that it is in.
const maxDrawnTogether = 200_000

// rerolls reports whether a total is rolled again for want of a row.
func (t *table) rerolls(total int) bool {
	return t.export != nil && !t.shared().lookup.Covers(total)
}

// exportedRoll is the roll of a table from Foundry, which takes a formula to the letter, so its 1d66 has 66 sides.
func (t *table) exportedRoll() roll {
	if t.formula == "" {
		return roll{text: oneDie(t.export.sides), source: ", as the export's weights add up"}
	}
	text := formulaSides().ReplaceAllStringFunc(t.formula, func(die string) string { return "d" + notation.Sides(die[1:]) })
	return roll{text: text, source: ", as the export says"}
}

var formulaSides = generic.Pattern(`(?i)d\d+\b`)

func (t *table) findOverlaps() error {
	lookup := tablerow.NewLookup(t.rangesByRow())
	if !lookup.Overlaps() {
		return nil
	}
	runs, count := lookup.Runs(), 0
	covers := make([][]int, len(runs))
	for i, r := range t.rows {
		for run := lookup.Run(r.ranges[0].Low); runs[run].Low <= r.ranges[0].High; run++ {
			covers[run], count = append(covers[run], i), count+1
		}
		if count > maxDrawnTogether {
			return rules.Errorf("the results overlap more than %d times, which is the limit", maxDrawnTogether)
		}
	}
	e, known := t.export, map[numbers]int{}
	for run, rows := range covers {
		if rows == nil {
			continue
		}
		i, found := known[pack(rows)]
		if !found {
			i, known[pack(rows)] = len(e.together), len(e.together)
			e.together, e.ranges = append(e.together, rows), append(e.ranges, nil)
		}
		e.ranges[i] = append(e.ranges[i], runs[run])
	}
	return nil
}

// joined gives the table with one row for each set of rows that are drawn together.
func (t *table) joined() *table {
	joined := &table{title: t.title, header: t.header}
	for i, rows := range t.export.together {
		cells := grid.Row{{Text: tablerow.Name(t.export.ranges[i])}}
		for c := 1; c < len(t.header); c++ {
			filled := grid.Row(generic.Map(rows, func(r int) grid.Cell { return t.rows[r].cells.At(c) })).Filled()
			cells = append(cells, grid.Cell{Text: strings.Join(generic.Map(filled, func(c grid.Cell) string { return c.Text }), " + ")})
		}
		joined.rows = append(joined.rows, row{ranges: t.export.ranges[i], cells: cells})
	}
	return joined
}

// checkDrawable refuses dice on which Foundry would draw nothing.
func (t *table) checkDrawable(dice *notation.Roll, text string) error {
	if totals := dice.Totals(); totals != nil && !slices.ContainsFunc(totals.Faces(), func(f rules.Face) bool { return !t.rerolls(f.Value) }) {
		return rules.Invalid("roll", "no result of the table covers any roll of %s, so Foundry would draw nothing; give other dice as %v", text, rules.Named("roll"))
	}
	return nil
}

// remarks tells where Foundry plays an export otherwise than a reader might think.
func (e rollTable) remarks(ranges []tablerow.Range, overlaps bool) (all []rules.Message) {
	add := func(format string, args ...any) { all = append(all, rules.Messagef(format, args...)) }
	drawn, rangesDiffer, weightsDiffer := 0, false, false
	for i, result := range e.Results {
		drawn += rules.Count(result.Drawn)
		rangesDiffer = rangesDiffer || len(result.Range) == 2 && ranges[i] != tablerow.Range{Low: int(result.Range[0]), High: int(result.Range[1])}
		weightsDiffer = weightsDiffer || result.weight() != 1 && result.weight() != ranges[i].High-ranges[i].Low+1
	}
	if overlaps {
		add("Where results overlap, Foundry draws them all.")
	}
	if hasFormula := strings.TrimSpace(e.Formula) != ""; !hasFormula && rangesDiffer {
		add("The export has no formula, so Foundry goes by its weights, and not by its ranges, which differ.")
	} else if hasFormula && weightsDiffer {
		add("The export has a formula, so Foundry goes by its ranges, and not by its weights, which differ.")
	}
	if e.Replacement != nil && !*e.Replacement {
		add("The export has replacement off, so Foundry sets aside each result that it draws. These odds are for the table as it is now, with nothing more set aside.")
	}
	if drawn == len(e.Results) {
		add("Every result is marked as drawn, so Foundry draws nothing until the table is reset. These odds are for after that.")
	} else if drawn > 0 {
		add("Results that the export marks as drawn (%d) are left out, as Foundry does until the table is reset.", drawn)
	}
	return all
}

// slips gives what looks like a slip of the table's author on some dice, given its gaps.
func (t *table) slips(name string, dice *notation.Roll, varies bool, gaps []rules.Flaw) []rules.Flaw {
	flaws := gaps
	if found := digitDice().FindStringSubmatch(t.formula); found != nil && len(gaps) > 1 && t.hasOnlyDigitsTo(found[1][0]) {
		flaws = []rules.Flaw{{Kind: "gap", Measure: "row", Value: strings.Join(generic.Map(gaps, func(f rules.Flaw) string { return f.Value }), ", "),
			Text: fmt.Sprintf("Foundry rolls %s as one die of %s sides, and again if no row covers that. The rows of %s look meant for a die "+
				"for each digit, which is the formula %s.", found[0], found[1], name, notation.DieForEachDigit(found[1]))}}
	}
	var beyond []tablerow.Range
	for i, r := range t.rows {
		if !varies && rolledPart(r.ranges[0], dice.Totals()) == nil {
			beyond = append(beyond, r.ranges[0])
		}
		if i == 0 {
			continue
		}
		// Rows that are meant to come together have one range, or one within the other.
		if a, b := t.rows[i-1].ranges[0], r.ranges[0]; a.Low < b.Low && b.Low <= a.High && a.High < b.High {
			both := tablerow.Range{Low: b.Low, High: a.High}
			flaws = append(flaws, rules.Flaw{Kind: "overlap", Measure: "row", Value: both.String(),
				Text: fmt.Sprintf("The rows %s and %s of %s both cover a roll of %s, which may be a slip; Foundry draws both.", a, b, name, both)})
		}
	}
	if beyond != nil {
		results := beyond[0].String()
		if len(beyond) > 1 {
			results += fmt.Sprintf(" and %d more", len(beyond)-1)
		}
		flaws = append(flaws, rules.Flaw{Kind: "unplayed", Measure: "row", Value: beyond[0].String(),
			Text: fmt.Sprintf("The dice cannot reach every row of %s, so Foundry never draws %s.", name, results)})
	}
	return flaws
}
