package figures

import (
	"cmp"
	"slices"

	"portent/reports"
	"portent/reports/chart"
	"portent/reports/filenames"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// pickCharts shows, for each of the first choices, how often a good player takes each option across the sweep.
func pickCharts(a *analysis.Answer) []Figure {
	const mostChoices, mostPoints = 6, 24
	o := a.Findings.Options
	if o == nil {
		return nil
	}
	points := o.Tested()
	var notes []string
	if len(points) > mostPoints {
		notes = append(notes, "Left out: "+english.Count(len(points)-mostPoints, "later case", "later cases"))
		points = points[:mostPoints]
	}
	if slices.ContainsFunc(points, func(i int) bool { return o.Points[i].Play == sim.LearnedPlay }) {
		notes = append(notes, reports.LearnedNote)
	}
	var all []Figure
	choices, names := o.ByChoice(), filenames.Names{}
	for _, options := range choices[:min(len(choices), mostChoices)] {
		choice := options[0].Choice
		heat := chart.HeatMap{Scale: chart.Scale{Title: "Mean times taken"}}
		heat.X, heat.Columns = pointLabels(a.Scenario, points)
		bars := chart.Bars{Scale: heat.Scale}
		for _, option := range options {
			values := generic.Map(points, func(i int) chart.Value { return picks(o.Points[i].Use(option)) })
			heat.Rows = append(heat.Rows, chart.Row{Label: option.String(), Values: values})
			bars.Rows = append(bars.Rows, chart.Bar{Label: option.String(), Value: values[0]})
		}
		c := chart.Chart{Title: "How often a good player takes each option", Subtitle: choice, Plot: heat, Notes: notes}
		if len(points) == 1 {
			c.Plot, c.Subtitle = bars, reports.Joined(" ", choice, reports.PointName(a.Scenario.Point(points[0])))
		}
		all = append(all, Figure{Name: names.Take("picks " + choice), Chart: c})
	}
	return all
}

func picks(u *analysis.Use) chart.Value {
	if u == nil {
		return chart.Value{State: chart.Missing, Key: "What is blank is not offered"}
	}
	return value(u.Picks, true)
}

// pointLabels names some points: by their values under a title, if one setting is all that varies.
func pointLabels(s *scenarios.Scenario, points []int) (title string, labels []string) {
	if len(s.Axes) != 1 || len(s.Variants) > 1 {
		return "", generic.Map(points, func(i int) string { return cmp.Or(reports.PointName(s.Point(i)), scenarios.Plain) })
	}
	axis := s.Axes[0]
	return reports.ParamTitle(axis.Param), generic.Map(points, func(i int) string { return reports.ValueText(axis.Param, axis.Values[i]) })
}
