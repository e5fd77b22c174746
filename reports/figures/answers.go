package figures

import (
	"fmt"
	"slices"

	"portent/reports"
	"portent/reports/answers"
	"portent/reports/chart"
	"portent/reports/filenames"
	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim/analysis"
)

// drawings are those of the commands other than Run.
var drawings = map[analysis.Command]func(*analysis.Answer) []Figure{
	analysis.Tune:        tunedCurves,
	analysis.Search:      designMap,
	analysis.Sensitivity: tornadoes,
	analysis.Audit:       pickCharts,
}

// Drawn reports whether a command's answers have charts.
func Drawn(c analysis.Command) bool { return c == analysis.Run || drawings[c] != nil }

// Options say how an answer's charts are to be shown.
type Options struct {
	Captioned bool            // they are for a document, which sets each title as a caption
	Reading   reports.Reading // of distributions, unless their scenario says
}

// OfAnswer gives an answer's charts. The scenario of a run must have passed Check.
func OfAnswer(a *analysis.Answer, o Options) (all []Figure) {
	if a.Command == analysis.Run {
		return charts(a.Study, o)
	}
	if draw := drawings[a.Command]; draw != nil {
		all = draw(a)
	}
	for i := range all {
		all[i].Untitled = o.Captioned
	}
	return all
}

// tunedCurves shows the figure at each setting that was tried.
func tunedCurves(a *analysis.Answer) []Figure {
	t, names := a.Tuning, filenames.Names{}
	spec := scenarios.ChartOf(rules.Chart{Kind: rules.Curve, Figure: t.Figure.Ask})
	spec.X.Text = t.Axis.Name
	all := build(t.Tried, spec, false, reports.Exactly)
	for i := range all {
		all[i].Name = names.Take("tuned " + all[i].part)
		all[i].Notes = append(all[i].Notes, "The target is "+answers.Bound(t.Target, t.Kind))
	}
	return all
}

// designMap shows where a search's goals hold.
func designMap(a *analysis.Answer) []Figure {
	const mostGoals = 8 // that a note spells out
	all := a.Designs
	down, across, rows := all.Map()
	if rows == nil || len(rows) > mostCells {
		return nil
	}
	labels := func(dial scenarios.Axis) []string {
		return generic.Map(dial.Values, func(v rules.Value) string { return reports.ValueText(dial.Param, v) })
	}
	y, x, key := all.Dials[down], all.Dials[across], answers.MapKey(rows)
	plot := chart.Regions{X: reports.ParamTitle(x.Param), Y: reports.ParamTitle(y.Param), Columns: labels(x)}
	for i, label := range labels(y) {
		plot.Rows = append(plot.Rows, chart.Row{Label: label, Values: generic.Map(rows[i], func(d *analysis.Design) chart.Value {
			return chart.Value{Number: [...]float64{analysis.Holds: 1, analysis.Unsure: 0.5, analysis.Fails: 0, analysis.Refused: 0}[d.Verdict], Text: answers.MapCell(d), Key: key}
		})})
	}
	var notes []string
	for line := range min(len(all.Searched.Expect), mostGoals) {
		notes = append(notes, fmt.Sprintf("Goal %d: %s", line+1, answers.Goal(all.Searched, line, reports.Voice{})))
	}
	title := "Where every goal holds" + answers.MapSlice(all, reports.Voice{})
	return []Figure{{Name: "design-map", Chart: chart.Chart{Title: title, Plot: plot, Notes: notes}}}
}

// tornadoes shows the swings at each of the first points.
func tornadoes(a *analysis.Answer) []Figure {
	const mostRows = 15
	var all []Figure
	figure, names := a.Swings.Figure, filenames.Names{}
	for i, swings := range a.Swings.Points[:min(len(a.Swings.Points), answers.SwingPoints)] {
		own, _ := a.Results[i].Answer(figure.Ask)
		plot := chart.Tornado{Scale: chart.Scale{Title: figure.Title, Percent: own.Kind == ask.Chance}, Now: value(own, true)}
		moving := slices.DeleteFunc(slices.Clone(swings), func(s analysis.Swing) bool { return s.Width.Value == 0 || s.Noise })
		for _, s := range moving[:min(len(moving), mostRows)] {
			label := reports.Setting(s.Param, s.Now)
			down, up := s.Ends()
			plot.Rows = append(plot.Rows, chart.Swing{Label: label, Sides: [2]chart.Side{side(s.Param, down), side(s.Param, up)}})
		}
		c := chart.Chart{Title: figure.Title + ", with each setting moved one step", Subtitle: reports.PointName(a.Scenario.Point(i)), Plot: plot}
		if left := len(swings) - len(plot.Rows); len(moving) > mostRows {
			c.Notes = []string{"Left out, as moving it less: " + english.Count(left, "setting", "settings")}
		} else if left > 0 && own.Exact {
			c.Notes = []string{"Left out, as not moving it: " + english.Count(left, "setting", "settings")}
		} else if left > 0 {
			c.Notes = []string{"Left out, as the swing may be noise: " + english.Count(left, "setting", "settings")}
		}
		if plot.Rows != nil {
			all = append(all, Figure{Name: names.Take("tornado " + c.Subtitle), Chart: c})
		}
	}
	return all
}

func side(p rules.Param, s *analysis.Side) chart.Side {
	if s == nil {
		return chart.Side{Value: chart.Value{State: chart.Missing}}
	}
	return chart.Side{Setting: reports.ValueText(p, s.Value), Value: value(s.Answer, true)}
}
