package figures

import (
	"fmt"
	"slices"

	"portent/reports"
	"portent/reports/chart"
	"portent/rules"
	"portent/sim"
)

// odds draws a bar for each row. A scenario that names a dimension gets its stops side by side; one that lists no
// charts gets that for a sweep and, of a long table, the bars as well.
func (v *view) odds() []Figure {
	if v.spec.NamesRoles() {
		return v.oddsAcross(v.limit(v.across(0), 12, 12), 1)
	}
	if v.survey(); v.asked || len(v.free) == rules.Count(v.unlike) {
		return v.oddsAcross(nowhere, mostUsual)
	}
	whole := *v
	whole.omitted = slices.Clone(v.omitted)
	all := whole.oddsAcross(whole.limit(whole.across(8), 8, 8), max(1, mostUsual*rules.Count(v.unlike)))
	const longTable, fewPoints = 8, 4
	if _, rows, _ := v.rows(v.results(v.held, evenly(product(v.free), fewPoints))); len(rows) > longTable {
		all = append(all, v.oddsAcross(nowhere, max(1, fewPoints*rules.Count(reports.Size(v.free...) <= fewPoints)))...)
	}
	return all
}

// oddsAcross gives bars in a group for each stop if they are few, and else a grid. Long tables take several charts.
func (v *view) oddsAcross(points dimension, most int) []Figure {
	var all []Figure
	for _, at := range v.rest(most) {
		results := v.results(at, points)
		title, rows, notes := v.rows(results)
		if len(rows) == 0 {
			continue
		}
		pages := (len(rows) + pageOfRows - 1) / pageOfRows
		for i, page := range slices.Collect(slices.Chunk(rows, (len(rows)+pages-1)/pages)) {
			var plot chart.Plot = oddsBars(page, points, results)
			if len(results) > 1 && len(results)*len(rows) > 16 {
				heat := chart.HeatMap{X: points.Title, Scale: chart.Scale{Percent: true}, Columns: points.Labels()}
				for _, r := range page {
					heat.Rows = append(heat.Rows, chart.Row{Label: r.text(), Values: r.values(results)})
				}
				plot = heat
			}
			part := at
			if pages > 1 {
				part.Name = reports.Joined(", ", at.Name, fmt.Sprintf("part %d of %d", i+1, pages))
			}
			all = append(all, v.figure(part, title+reports.By(points), "", plot, notes...))
		}
	}
	return all
}

func oddsBars(rows []row, groups dimension, results []*sim.Result) chart.Bars {
	bars := chart.Bars{Scale: chart.Scale{Percent: true}}
	for i, group := range groups.Stops {
		for _, r := range rows {
			e, found := r.chance(results[i])
			b := bar(r.text(), e, found)
			b.Group, b.Dire = group.Name, r.Worst
			bars.Rows = append(bars.Rows, b)
		}
	}
	return bars
}
