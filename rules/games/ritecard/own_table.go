package ritecard

import (
	"fmt"
	"slices"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/tablerow"
)

var outcomeOptions = generic.Map(outcomes, func(l rules.Label) rules.Option { return rules.Option{Name: l.Name, Text: l.Text} })

var tableParam = rules.Param{
	Name: "table", Title: "Feedback table", Help: "A feedback table of your own, in place of the book's.",
	Kind: rules.Rows, Max: maxDice * maxSides, Unset: "the book's table",
	Columns: []rules.Param{
		{Name: "sum", Title: "Sum", Help: "The sums that the row covers, such as 7, 5-6 or 21+. Asks know the row by this.",
			Kind: rules.Text, Required: true},
		{Name: "label", Title: "Label", Help: "A few words for the row in tables and charts.", Kind: rules.Text, Unset: "the sum alone"},
		rules.EnumParam("outcome", "Outcome", outcomeOptions, "What becomes of the rite."),
		rules.IntParam("fatigue", "Extra Fatigue", 0, 0, maxSlots, "Fatigue on top of what the dice give."),
		rules.EnumParam("carries", "Carries", riders, "What else the row does."),
	},
}

// readRows gives the designer's table, or else the book's.
func readRows(v rules.Setup) ([]row, error) {
	if !v.Has("table") {
		return bookTable, nil
	}
	var rows []row
	for i, given := range v.Rows("table") {
		r := row{
			text:    given.Text("label"),
			outcome: given.Option("outcome", outcomeOptions),
			fatigue: given.Int("fatigue"),
			rider:   given.Option("carries", riders),
		}
		sums, err := tablerow.ParseRanges(given.Text("sum"))
		if err != nil {
			return nil, rules.Invalid("table", "in row %d of the table, %w", i+1, err)
		}
		if r.from, r.to = sums[0].Low, sums[0].High; r.from == tablerow.NoLow {
			r.from = 1
		}
		if len(sums) > 1 || r.from < 1 || r.to < r.from {
			return nil, rules.Invalid("table", "row %d of the table has the sum %s; write one number or range, from 1 up", i+1, english.Quote(given.Text("sum")))
		}
		if r.rider == doubled && r.outcome != effect {
			return nil, rules.Invalid("table", "row %d of the table is doubled, but its outcome is %s; only an effect can be doubled", i+1, given.Text("outcome"))
		}
		rows = append(rows, r)
	}
	return rows, nil
}

func (r row) sums() tablerow.Range { return tablerow.Range{Low: r.from, High: r.to} }

// rowLabels are those of the measure feedback: none, and then each row by its range.
func rowLabels(rows []row) []rules.Label {
	labels := []rules.Label{{Name: "none"}}
	for i, r := range rows {
		label := rules.Label{Name: r.sums().String()}
		if slices.ContainsFunc(labels, func(l rules.Label) bool { return l.Name == label.Name }) {
			label.Name += fmt.Sprintf("_row_%d", i+1)
		}
		if r.text != "" {
			label.Text = label.Name + ": " + r.text
		}
		labels = append(labels, label)
	}
	return labels
}

var flawWording = tablerow.Wording{Measure: "feedback", Table: "the feedback table", Result: "a sum", InAGap: "such a match is played as harmless"}

// among gives those of some sums that are possible, in runs.
func among(possible []bool) func(sums tablerow.Range) []tablerow.Range {
	return func(sums tablerow.Range) (runs []tablerow.Range) {
		for sum := max(0, sums.Low); sum <= min(len(possible)-1, sums.High); sum++ {
			if last := len(runs) - 1; possible[sum] && last >= 0 && runs[last].High == sum-1 {
				runs[last].High = sum
			} else if possible[sum] {
				runs = append(runs, tablerow.Range{Low: sum, High: sum})
			}
		}
		return runs
	}
}
