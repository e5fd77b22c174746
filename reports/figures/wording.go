package figures

import (
	"cmp"
	"slices"
	"strings"

	"portent/reports"
	"portent/reports/chart"
	"portent/rules"
	"portent/rules/core/english"
	"portent/scenarios"
	"portent/sim"
)

// figure makes one of the view's charts, at a stop of the dimensions that have no role in it.
func (v *view) figure(at stop, title, subtitle string, plot chart.Plot, notes ...string) Figure {
	c := chart.Chart{
		Title: cmp.Or(v.spec.Title.Text, title), Untitled: v.spec.Untitled, Plot: plot, Notes: notes,
		Subtitle: reports.Joined(". ", v.freeText(), english.Capital(at.Name), subtitle),
	}
	if v.Learned() {
		c.Notes = append(slices.Clip(notes), reports.LearnedNote)
	}
	c.Axes = chart.Axes{XTitle: v.spec.XTitle.Text, YTitle: v.spec.YTitle.Text, YRange: (*chart.Range)(v.spec.YRange.Range)}
	if v.spec.Kind.Value == rules.Curve { // a distribution's range has picked its bars
		c.Axes.XRange = (*chart.Range)(v.spec.XRange.Range)
	}
	if v.spec.Target.Given() {
		c.Axes.Target = &chart.Target{Value: v.spec.Target.Value, Name: v.spec.TargetName.Text}
	}
	f := newFigure(v.spec, c)
	f.Omitted, f.part = strings.Join(v.omitted, " "), at.Name
	return f
}

// freeText gives the text that all points share and that says what was played, such as a roll in dice notation.
// A chart with a title of its own goes without.
func (v *view) freeText() string {
	s := v.Scenario
	var settings []string
	for _, p := range s.Variants[0].Params {
		given := s.Variants[0].Given[p.Name]
		differs := slices.ContainsFunc(s.Variants, func(o *scenarios.Variant) bool { return o.Given[p.Name].String() != given.String() })
		if p.Kind == rules.Text && p.Main && given.IsSet() && !differs && !v.spec.Title.Given() && !v.spec.Untitled {
			settings = append(settings, reports.Setting(p, given))
		}
	}
	return reports.Joined(", ", settings...)
}

// unsaid gives text unless the chart has its usual title, which says it already.
func (v *view) unsaid(text string) string {
	if !v.spec.Title.Given() && !v.spec.Untitled {
		return ""
	}
	return text
}

// value gives an estimate as a chart takes it. If it is not found, there is no value.
func value(e sim.Estimate, found bool) chart.Value {
	if !found {
		return chart.Value{State: chart.Missing, Key: "What is blank does not apply"}
	}
	v := chart.Value{Number: e.Value, Low: e.Low, High: e.High, Text: reports.Figure(e), Shaky: e.Status == sim.Unreliable}
	switch {
	case !e.Known():
		v.State = chart.Missing
	case e.Status == sim.Impossible:
		v.State, v.Key = chart.Impossible, "A dash marks what is impossible"
	case e.Status == sim.AlwaysSeen: // a table's words for it would widen every cell
		v.Text, v.Key = "all", "“all” came up every time, but may not be certain"
	case e.Status == sim.NeverSeen:
		v.State = chart.Unseen
	}
	v.Key = cmp.Or(v.Key, reports.Meaning(e.Status))
	return v
}
