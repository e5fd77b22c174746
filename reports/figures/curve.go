package figures

import (
	"cmp"
	"strings"

	"portent/reports"
	"portent/reports/chart"
	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
)

// scale names the view's asks, and gives the name of each alone.
func (v *view) scale() (scale chart.Scale, names []string) {
	scale.Whole = true
	for _, text := range scenarios.Strings(v.spec.Figures) {
		words, titled, kind := reports.AskWords(v.Study, text)
		own := v.spec.Names.Of("", v.Scenario.FigureKeys(text)...)
		scale.Title, scale.Percent, scale.Whole = cmp.Or(own, english.Capital(words)), kind == ask.Chance, scale.Whole && kind == ask.Percentile
		switch names = append(names, scale.Title); {
		case own != "":
		case text == "success" && v.Scenario.AskTitles[text] == "":
			scale.Title = "Chance of success"
		case kind == ask.Chance && !titled:
			scale.Title = "Chance of " + words
		case kind == ask.Mean && !strings.Contains(strings.ToLower(words), "mean"):
			scale.Title += " (mean)"
		}
	}
	if len(names) > 1 {
		scale.Title = english.Join(names, "and")
	}
	return scale, names
}

// axisTitle says of a scale what the chart's title does not.
func (v *view) axisTitle(scale chart.Scale) string {
	title := v.unsaid(scale.Title)
	if len(v.spec.Figures) > 1 { // the lines have their names
		title = ""
	}
	switch {
	case !scale.Percent || len(v.spec.Figures) == 1 && strings.Contains(strings.ToLower(scale.Title), "chance"):
		return title
	case title == "":
		return "Chance"
	}
	return title + " (chance)"
}

// curves draws an ask as lines or, where it runs across names and not numbers, as bars.
func (v *view) curves() []Figure {
	if len(v.free) == 0 && !v.asked {
		return nil
	}
	scale, names := v.scale()
	second := compared
	if len(names) > 1 { // the figures are the lines, unless the chart names a series too
		second = func(dimension) int { return 0 }
	}
	x, series := v.pair(v.spec.X.Text, v.spec.Series.Text, longest, second)
	if len(names) == 1 && v.tooManyLines(x, series) {
		return v.grids(x, series)
	}
	if x.Numeric() {
		series = v.limit(series, 6+2*rules.Count(!series.Numeric()), max(2, 12/len(names)))
	} else {
		x = v.limit(x, pageOfRows, pageOfRows)
		groups := max(2, pageOfRows/(len(x.Stops)+1))
		series = v.limit(series, groups, 2*groups)
	}
	title := scale.Title + reports.By(x, series)
	scale.Title = v.axisTitle(scale)
	var all []Figure
	for _, at := range v.rest(mostUsual) {
		curve := chart.Curve{X: chart.Scale{Title: x.Title}, Y: scale, At: generic.Map(x.Stops, func(s stop) float64 { return s.Value.Float() })}
		bars := chart.Bars{Scale: scale}
		for i, text := range scenarios.Strings(v.spec.Figures) {
			for _, line := range series.Stops {
				one := chart.Row{Label: line.Name}
				if len(names) > 1 {
					one.Label = reports.Joined(", ", names[i], line.Name)
				}
				for _, s := range x.Stops {
					e, found := v.Results[at.Offset+line.Offset+s.Offset].Answer(text)
					one.Values, bars.Rows = append(one.Values, value(e, found)), append(bars.Rows, v.askBar(one.Label, s, e, found))
				}
				curve.Series = append(curve.Series, one)
			}
		}
		if x.Numeric() {
			curve.X.Percent, curve.X.Whole = x.Axis.Kind == rules.Chance, x.Axis.Kind == rules.Int
			all = append(all, v.figure(at, title, "", curve))
		} else {
			all = append(all, v.figure(at, title, "", bars))
		}
	}
	return all
}

// tooManyLines reports whether a curve reads better as a grid: it has more series than a legend tells apart, few enough
// places for a figure in each cell, and no key that needs a line. Of numbers, an unlisted chart draws a few instead.
func (v *view) tooManyLines(x, series dimension) bool {
	const mostNames, mostNumbers, mostPlaces = 6, 8, 21
	if v.spec.Overlay.Given() {
		return !v.spec.Overlay.Value && x.Numeric()
	}
	many := len(series.Stops) > mostNames
	if series.Numeric() {
		many = v.asked && len(series.Stops) > mostNumbers
	}
	return many && x.Numeric() && len(x.Stops) <= mostPlaces && !v.spec.Target.Given() && v.spec.YRange.Range == nil && !v.spec.YTitle.Given()
}

func (v *view) askBar(group string, s stop, e sim.Estimate, found bool) chart.Bar {
	row := bar(s.Label, e, found)
	switch {
	case s.Name == "": // nothing is swept
		row.Label = group
	case v.unsaid(s.Name) != "" || s.Label == "yes" || s.Label == "no":
		row.Group, row.Label = group, s.Name
	default:
		row.Group = group
	}
	return row
}

func bar(label string, e sim.Estimate, found bool) chart.Bar {
	b := chart.Bar{Label: label, Value: value(e, found)}
	if found {
		b.Aside = reports.OneIn(e)
	}
	return b
}

// mostCells is the most rows, or columns, of a heat map.
const mostCells = 120

func (v *view) heatMaps() []Figure {
	swept := func(d dimension) int {
		if d.Name == scenarios.ByVariant {
			return 1
		}
		return len(d.Stops)
	}
	y, x := v.pair(v.spec.Y.Text, v.spec.X.Text, swept, swept)
	if !v.asked && min(swept(x), swept(y)) < 3 {
		return nil
	}
	return v.grids(x, y)
}

// grids draws heat maps. Unless the chart says which way they face, they face as the table of their figures does.
func (v *view) grids(x, y dimension) []Figure {
	faced := v.spec.NamesRoles() || v.spec.XTitle.Given() || v.spec.YTitle.Given()
	tabled := !faced && x.Axis != nil && y.Axis != nil
	if tabled {
		if v.Scenario.Axis(x.Name) < v.Scenario.Axis(y.Name) {
			x, y = y, x
		}
		if reports.Across(y, x) == y.Name {
			x, y = y, x
		}
	}
	x, y = v.limit(x, mostCells, mostCells), v.limit(y, mostCells, mostCells)
	scale, _ := v.scale()
	var all []Figure
	for _, at := range v.rest(mostUsual) {
		heat := chart.HeatMap{X: x.Title, Y: y.Title, Scale: scale, Columns: x.Labels(), Steady: tabled}
		heat.Scale.Title = v.axisTitle(scale)
		heat.Rows = generic.Map(y.Stops, func(row stop) chart.Row {
			results := v.results(stop{Offset: at.Offset + row.Offset}, x)
			values := generic.Map(results, func(r *sim.Result) chart.Value { return value(r.Answer(v.spec.Figure())) })
			return chart.Row{Label: row.Label, Values: values}
		})
		all = append(all, v.figure(at, scale.Title+reports.By(y, x), "", heat))
	}
	return all
}
