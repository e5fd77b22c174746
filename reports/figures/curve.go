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

// answer gives the view's ask at a point.
func (v *view) answer(point int) chart.Value { return value(v.Results[point].Answer(v.spec.Figure)) }

// scale names the view's asks, and gives the name of each alone.
func (v *view) scale() (scale chart.Scale, names []string) {
	scale.Whole = true
	for _, text := range v.spec.Figures() {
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
	if len(v.spec.Others) > 0 { // the lines have their names
		title = ""
	}
	switch {
	case !scale.Percent || len(v.spec.Others) == 0 && strings.Contains(strings.ToLower(scale.Title), "chance"):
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
	x, series := v.pair(v.spec.X, v.spec.Series, longest, second)
	if x.numeric {
		series = v.limit(series, 6+2*rules.Count(!series.numeric), max(2, 12/len(names)))
	} else {
		x = v.limit(x, pageOfRows, pageOfRows)
		groups := max(2, pageOfRows/(len(x.stops)+1))
		series = v.limit(series, groups, 2*groups)
	}
	title := scale.Title + by(x, series)
	scale.Title = v.axisTitle(scale)
	var all []Figure
	for _, at := range v.rest(mostUsual) {
		curve := chart.Curve{X: x.scale, Y: scale, At: generic.Map(x.stops, func(s stop) float64 { return s.number })}
		bars := chart.Bars{Scale: scale}
		for i, text := range v.spec.Figures() {
			for _, line := range series.stops {
				one := chart.Series{Name: line.name}
				if len(names) > 1 {
					one.Name = reports.Joined(", ", names[i], line.name)
				}
				for _, s := range x.stops {
					e, found := v.Results[at.offset+line.offset+s.offset].Answer(text)
					one.Values, bars.Rows = append(one.Values, value(e, found)), append(bars.Rows, v.askBar(one.Name, s, e, found))
				}
				curve.Series = append(curve.Series, one)
			}
		}
		if x.numeric {
			all = append(all, v.figure(at, title, "", curve))
		} else {
			all = append(all, v.figure(at, title, "", bars))
		}
	}
	return all
}

func (v *view) askBar(group string, s stop, e sim.Estimate, found bool) chart.Bar {
	row := bar(s.label, e, found)
	switch {
	case s.name == "": // nothing is swept
		row.Label = group
	case v.unsaid(s.name) != "" || s.label == "yes" || s.label == "no":
		row.Group, row.Label = group, s.name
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
		if d.name == scenarios.ByVariant {
			return 1
		}
		return len(d.stops)
	}
	y, x := v.pair(v.spec.Y, v.spec.X, swept, swept)
	if !v.asked && min(swept(x), swept(y)) < 3 {
		return nil
	}
	x, y = v.limit(x, mostCells, mostCells), v.limit(y, mostCells, mostCells)
	scale, _ := v.scale()
	var all []Figure
	for _, at := range v.rest(mostUsual) {
		heat := chart.HeatMap{X: x.scale.Title, Y: y.scale.Title, Scale: scale, Columns: x.labels()}
		heat.Scale.Title = v.axisTitle(scale)
		heat.Rows = generic.Map(y.stops, func(row stop) chart.Row {
			return chart.Row{Label: row.label, Values: generic.Map(x.stops, func(s stop) chart.Value { return v.answer(at.offset + row.offset + s.offset) })}
		})
		all = append(all, v.figure(at, scale.Title+by(y, x), "", heat))
	}
	return all
}
