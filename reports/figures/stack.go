package figures

import (
	"cmp"
	"slices"

	"portent/reports"
	"portent/reports/chart"
	"portent/rules"
	"portent/rules/core/generic"
	"portent/sim"
)

func (v *view) stacks() []Figure {
	v.survey()
	if !v.asked && len(v.free) == rules.Count(v.unlike) {
		return v.oddsAcross(nowhere, mostUsual)
	}
	points := v.limit(v.across(16), 20, pageOfRows)
	var all []Figure
	for _, at := range v.rest(mostUsual) {
		results := v.results(at, points)
		title, rows, notes := v.rows(results)
		rows, absent := present(rows, results)
		// Two shares say no more than the curve of one.
		if len(rows) == 0 || len(rows) <= 2 && !v.asked && v.spec.Figure() == rules.Outcome {
			continue
		}
		generic.SortStable(rows, func(a, b row) int { return rules.Count(b.Success) - rules.Count(a.Success) })
		stack := chart.Stack{Title: points.Title, Rows: generic.Map(points.Stops, func(s stop) chart.Row {
			return chart.Row{Group: s.Group, Label: cmp.Or(s.Last, s.Label)}
		})}
		for _, r := range rows {
			stack.Shares, stack.Good = append(stack.Shares, r.text()), stack.Good+rules.Count(r.Success)
			for i, share := range r.values(results) {
				stack.Rows[i].Values = append(stack.Rows[i].Values, share)
			}
		}
		all = append(all, v.figure(at, title+reports.By(points), "", stack, append(notes, absent...)...))
	}
	return all
}

// present keeps the rows that come up in some result, and names the others in notes.
func present(rows []row, results []*sim.Result) (kept []row, notes []string) {
	var impossible, unseen []string
	for _, r := range rows {
		values := r.values(results)
		some := func(state chart.State) bool {
			return slices.ContainsFunc(values, func(v chart.Value) bool { return v.State == state })
		}
		switch {
		case some(chart.Plain):
			kept = append(kept, r)
		case some(chart.Unseen):
			unseen = append(unseen, r.text())
		default:
			impossible = append(impossible, r.text())
		}
	}
	if impossible != nil {
		notes = append(notes, "Impossible here: "+reports.Joined("; ", impossible...))
	}
	if unseen != nil {
		notes = append(notes, "Never came up: "+reports.Joined("; ", unseen...))
	}
	return kept, notes
}
