// Package randomtable plays a user's own random table, as it was saved: Markdown, a spreadsheet's text, or an export from
// Foundry VTT. Games whose tables can be replaced share its ranges and its look-up.
package randomtable

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/tablerow"
	"portent/rules/own/notation"
)

// Game holds the mechanic that plays a random table.
var Game = &rules.Game{
	Name:    "table",
	Title:   "Random tables",
	Credit:  "RollTable exports are those of Foundry Virtual Tabletop. Portent is unofficial, and not tied to it.",
	Summary: "Your own table of mishaps or surges, as you saved it, with the odds of each row.",
	Notes: []rules.Note{
		{Source: rules.Outside, Text: "00 is 100, and under d66 the rows are tens and units."},
		{Source: rules.Outside, Text: "Foundry draws every result that covers the roll, rolls again if none does, and goes by the weights if there is no formula."},
		{Source: rules.Ruling, Text: "A row that says to roll again or twice can come up again, unless it says otherwise. A result that is to be ignored is rolled again."},
		{Source: rules.LeftOut, Text: "Tables in other files, and rolls that depend on a choice or a condition. The report names each row that has one."},
	},
	Mechanics: []*rules.Mechanic{Mechanic},
}

const example = `| 2d6 | Mishap |
|---|---|
| 2-4 | Burned |
| 5-9 | Shaken |
| 10+ | Unharmed |`

// Mechanic rolls once on a table.
var Mechanic = &rules.Mechanic{
	Name:    "table",
	Title:   "A random table",
	Summary: "One roll on a table of your own. Each @name in the roll becomes a setting.",
	Params: []rules.Param{
		{Name: "file", Title: "Table", Kind: rules.Rows, Default: rules.TableValue("an example", rules.Place{}, example), Main: true,
			Help: "A table or a list: Markdown, HTML, CSV, plain text or a Foundry RollTable export."},
		{Name: "heading", Title: "Heading", Kind: rules.Text, Unset: "the only table",
			Help: "Which table to roll on, where there are several: its heading, or a part of it."},
		{Name: "roll", Title: "Roll", Kind: rules.Text, Unset: "the table's own dice", Main: true,
			Help: "The dice, in any notation, such as 2d6+@stress. Without it, they are those that the table names, or else that fit its rows."},
		notation.DialectParam,
	},
	Extra: func(v rules.Values) []rules.Param {
		if _, r, err := readFile(v["file"].Table()).choose(v); err == nil {
			return notation.Variables(r.text)
		}
		return notation.Variables(v.Text("roll")) // building reports the fault
	},
	Measures:  measures(shared{}),
	Headlines: []rules.Figure{{Title: "Mean roll", Ask: "total"}},
	Charts:    []rules.Chart{{Kind: rules.Odds, Figure: gets}, {Kind: rules.Odds, Figure: "row"}},
	Build:     build,
}

func measures(rows shared) []rules.Measure {
	return []rules.Measure{
		totalMeasure: {Name: "total", Title: "roll", Help: "The result of the first roll."},
		rowMeasure: {Name: "row", Title: "row", Labels: rows.labels, Groups: rows.groups, Table: rows.cells,
			Help: "The row that it leads to, known by its first text, or else unlisted. Each column is a measure too, by its heading, " +
				"and gets.NAME is how many times a result stands in the end."},
	}
}

// choose gives the table and the roll that values name.
func (f *file) choose(v rules.Values) (*table, roll, error) {
	t, err := f.pick(v.Text("heading"))
	if err != nil {
		return nil, roll{}, err
	}
	r, err := t.roll(v.Text("roll"))
	return t, r, err
}

func build(v rules.Setup) (*rules.Process, error) {
	f := readFile(v.Values["file"].Table())
	t, named, err := f.choose(v.Values)
	if err != nil {
		return nil, err
	}
	variables := rules.ParamNames(notation.Variables(named.text))
	for _, name := range variables {
		if name == "file" || name == "heading" {
			return nil, rules.Invalid("roll", "@%s is a parameter of the table itself; give the one in %v another name", name, rules.Named("roll"))
		}
	}
	dialect := notation.Dialect(v.Text("dialect"))
	if !v.Has("roll") {
		dialect = cmp.Or(dialect, t.dialect)
	}
	dice, err := notation.Read(v.Context, named.text, dialect, v.Values)
	if err != nil {
		return nil, rules.Invalid("roll", "%w", err)
	}
	if err := t.checkDrawable(dice, named.text); err != nil {
		return nil, err
	}
	process := t.process(dice, f.index, v, variables)
	process.Assumptions = slices.Concat(t.remarks, named.assumed, process.Assumptions)
	process.Reading = fmt.Sprintf("a table rolled on %s%s", strings.TrimSuffix(dice.Reading, "."), named.source)
	return process, nil
}

// process plays the table on some dice, whose variables have values.
func (t *table) process(dice *notation.Roll, others *index, v rules.Setup, variables []string) *rules.Process {
	rule, rows := play{table: t, dice: dice}, t.shared()
	flaws, hasGap := t.flaws("the table", dice, len(variables) > 0)
	if !hasGap {
		rows.labels = rows.labels[:len(rows.landings)]
	}
	all, taken := measures(rows), slices.Concat(variables, []string{"total", "row", gets, rules.Outcome, "success"})
	for _, c := range rows.columns {
		m, values := c.measure(taken, hasGap)
		all, taken, rule.columns = append(all, m), append(taken, m.Name), append(rule.columns, values)
	}
	further, err := newCourse(t, dice, others, v)
	counts := &rules.Tallies{Name: gets, Title: "what stands in the end", Results: further.results.List, Err: err}
	if all[rowMeasure].Tallies = counts; err == nil {
		rule.course = further
	} else {
		flaws = append(flaws, rules.Flaw{Kind: "unplayed", Measure: gets, Text: english.Capital(err.Error()) + ". Only the first roll is played."})
	}
	process := rules.NewProcess(rule)
	process.Measures, process.Flaws, process.Slowness = all, flaws, dice.Slowness()
	if further.tell(process, err == nil); err == nil {
		rule.addCounts(process, counts)
	}
	return process
}

// flaws lists what is wrong with the table on some dice, and reports whether a roll can be left with no row.
// If the dice vary along a sweep, a gap is told whole, so that it is the same at each point.
func (t *table) flaws(name string, dice *notation.Roll, varies bool) (flaws []rules.Flaw, hasGap bool) {
	wording := tablerow.Wording{Measure: "row", Table: name, Result: "a roll", InAGap: "it is counted as “" + tablerow.Unlisted.Text + "”"}
	if t.export != nil {
		wording.InAGap = "Foundry then rolls again"
	}
	flaws, hasGap = t.shared().lookup.Flaws(wording, func(gap tablerow.Range) []tablerow.Range {
		part := rolledPart(gap, dice.Totals())
		if part != nil && varies {
			return []tablerow.Range{gap}
		}
		return part
	})
	if t.export != nil {
		return t.slips(name, dice, varies, flaws), false
	}
	return flaws, hasGap
}

// rolledPart narrows a gap to the totals that can fall in it, or is nil if none can. Totals that are nil could be any.
func rolledPart(gap tablerow.Range, totals *rules.Dist) []tablerow.Range {
	if totals == nil {
		return []tablerow.Range{gap}
	}
	faces := totals.Faces()
	from, _ := rules.FindFace(faces, gap.Low)
	to, isListed := rules.FindFace(faces, gap.High)
	to += rules.Count(isListed)
	switch {
	case to == len(faces) && totals.Rest() > 0: // the roll has no highest result
		return []tablerow.Range{gap}
	case from == to:
		return nil
	}
	return []tablerow.Range{{Low: faces[from].Value, High: faces[to-1].Value}}
}
