package scenarios

import (
	"cmp"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
)

// ChartKinds are the values of a chart's kind.
var ChartKinds = []rules.ChartKind{rules.Curve, rules.Distribution, rules.Stack, rules.Odds, rules.HeatMap}

// ByVariant means the variants, as a chart's x, y or series.
const ByVariant = "variant"

// A Chart is one that a scenario asks for.
type Chart struct {
	rules.Chart
	Others       []string // a curve's figures after the first
	Place        Place
	X, Y, Series string // each a swept parameter's name, ByVariant, or "" for the best fit
	At           At
	Title        string // "" for the usual one
	Names        Names
	Untitled     bool
	AtLeast      bool  // a distribution gives the chance of each value or more
	Overlay      *bool // series are lines on one plot; nil for whichever suits
	Axes
	Look
}

// Figures lists all that the chart shows.
func (c Chart) Figures() []string { return append([]string{c.Figure}, c.Others...) }

func (s *Scenario) resolveCharts(drafts []ChartDraft, measures [][]rules.Measure, faults *problems) {
	for _, d := range drafts {
		c := Chart{Place: d.Place, Title: d.Title.Text, Names: d.Names, Look: d.Look}
		if titled, ok := spelling.ParseBool(c.Title); ok && !titled && c.Title != "0" || spelling.Fold(c.Title) == "none" {
			c.Title, c.Untitled = "", true
		}
		if d.Plain.Given() {
			c.Names = append(slices.Clip(c.Names), Rename{Text{s.Variants[0].Label(), d.Plain.Place}, d.Plain.Text})
		}
		c.X, c.Y, c.Series = s.chartAxis(d.X, faults), s.chartAxis(d.Y, faults), s.chartAxis(d.Series, faults)
		c.At, c.AtLeast = s.resolveAt(d.At, faults), d.AtLeast.flag("at_least", faults)
		if d.Overlay.Given() {
			c.Overlay = new(d.Overlay.flag("overlay", faults))
		}
		values, err := s.chartFigures(&c, d, measures[0])
		if faults.add(err) || faults.add(c.checkKeys(d)) {
			continue
		}
		s.resolveAxes(&c, d, values, faults)
		for _, r := range d.Names {
			faults.add(s.checkKey(r.From, "rename", append(s.rowKeys(c.Figures(), c.Figure, measures), s.sweepKeys()...)))
		}
		s.Charts = append(s.Charts, c)
	}
}

// flag reads a key that is true or false, and false if it is not given.
func (t Text) flag(key string, faults *problems) bool {
	value, ok := spelling.ParseBool(t.Text)
	if !ok && t.Given() {
		faults.add(t.Place.Errorf("%s is %s, but must be true or false", key, english.Quote(t.Text)))
	}
	return value
}

// checkKeys refuses a key that would do nothing.
func (c Chart) checkKeys(d ChartDraft) error {
	switch {
	case c.Kind == rules.Curve && d.Y.Given():
		return d.Y.Place.Errorf("a curve has no y: what it shows is its figure, and a second parameter is its series")
	case c.Kind == rules.HeatMap && d.Series.Given():
		return d.Series.Place.Errorf("a heatmap has no series; name its parameters as x and y")
	case c.X != "" && (c.X == c.Y || c.X == c.Series), c.Y != "" && c.Y == c.Series:
		return d.Place.Errorf("x, y and series must each name a different parameter")
	}
	measured := []rules.ChartKind{rules.Curve, rules.Distribution, rules.Odds}
	for _, key := range []struct {
		name  string
		text  Text
		kinds []rules.ChartKind
	}{
		{"at_least", d.AtLeast, []rules.ChartKind{rules.Distribution}},
		{"overlay", d.Overlay, []rules.ChartKind{rules.Curve, rules.Distribution}},
		{"x_range", cmp.Or(d.XRange...), []rules.ChartKind{rules.Curve, rules.Distribution}},
		{"y_range", cmp.Or(d.YRange...), measured},
		{"target", d.Target, measured},
		{"scale", d.Scale, append(measured, rules.HeatMap)},
	} {
		if key.text.Given() && !slices.Contains(key.kinds, c.Kind) {
			return key.text.Place.Errorf("%s is only for a chart of kind %s", key.name, english.Join(kindNames(key.kinds), "or"))
		}
	}
	return nil
}

func kindNames(kinds []rules.ChartKind) []string {
	return generic.Map(kinds, func(k rules.ChartKind) string { return string(k) })
}

// chartFigures reads a chart's kind and what it shows, and gives the kind of its values.
func (s *Scenario) chartFigures(c *Chart, d ChartDraft, measures []rules.Measure) (values ask.Kind, err error) {
	kinds := kindNames(ChartKinds)
	i := spelling.Find(kinds, strings.ReplaceAll(spelling.Fold(d.Kind.Text), "_", ""))
	if !d.Kind.Given() {
		return 0, d.Place.Errorf("a chart needs a kind: %s", english.Join(kinds, "or"))
	}
	if i < 0 {
		return 0, d.Kind.Place.Errorf("there is no kind of chart %s%s", english.Quote(d.Kind.Text), spelling.Suggest(kinds, d.Kind.Text))
	}
	figures := d.Figures
	switch c.Kind = ChartKinds[i]; {
	case len(figures) > 1 && c.Kind != rules.Curve:
		return 0, figures[1].Place.Errorf("only a curve shows several figures; give each of these a chart")
	case len(figures) > limits.CurveFigures:
		return 0, d.Place.Errorf("a curve has %d figures, and the limit is %d", len(figures), limits.CurveFigures)
	case c.Kind != rules.Curve && c.Kind != rules.HeatMap:
		if c.Figure, err = s.chartMeasure(c.Kind, cmp.Or(figures...).Text, measures); err != nil {
			return 0, d.Place.Wrap(err)
		}
		return ask.Chance, nil
	case figures == nil:
		figures = []Text{{s.Figures()[0].Ask, d.Place}}
	}
	for i, figure := range figures {
		a, err := s.bind(figure, 0, measures)
		if err != nil {
			return 0, err
		}
		if i > 0 && (a.Kind == ask.Chance) != (values == ask.Chance) {
			return 0, figure.Place.Errorf("a chance and an amount cannot share an axis; give %s a chart of its own", english.Quote(figure.Text))
		}
		values = a.Kind
	}
	c.Figure, c.Others = figures[0].Text, generic.Map(figures[1:], Text.String)
	return values, nil
}

// chartMeasure finds the measure or list that a chart names. With no name, it is what the mechanic draws for that kind.
func (s *Scenario) chartMeasure(kind rules.ChartKind, name string, measures []rules.Measure) (string, error) {
	names := s.chartable(kind, measures)
	if found := spelling.Find(names, name); found >= 0 {
		return names[found], nil
	}
	if name != "" || len(names) == 0 {
		return "", rules.Errorf("a chart of kind %s cannot show %s%s", kind, english.Quote(name), spelling.Suggest(names, name))
	}
	for _, usual := range s.Mechanic().Charts {
		if usual.Kind == kind && !slices.Contains(countsName(measures), usual.Figure) {
			return usual.Figure, nil
		}
	}
	return names[0], nil
}

// chartable names the measures and lists that a kind of chart can show.
func (s *Scenario) chartable(kind rules.ChartKind, measures []rules.Measure) []string {
	var names []string
	for _, m := range measures {
		if (m.Labels == nil) == (kind == rules.Distribution) {
			names = append(names, m.Name)
		}
	}
	if kind == rules.Odds {
		names = append(names, countsName(measures)...)
		names = append(names, generic.Map(s.Mechanic().Lists, func(l rules.List) string { return l.Name })...)
	}
	return names
}

// countsName names the summary of the counts among measures, if there are any.
func countsName(measures []rules.Measure) []string {
	if counts := rules.TalliesOf(measures); counts != nil {
		return []string{counts.Name}
	}
	return nil
}

func (s *Scenario) chartAxis(name Text, faults *problems) string {
	if !name.Given() {
		return ""
	}
	names := append(generic.Map(s.Axes, func(a Axis) string { return a.Name }), ByVariant)
	if i := spelling.Find(names, name.Text); i >= 0 {
		return names[i]
	}
	if _, err := rules.FindParam("", s.Variants[0].Params, name.Text); err != nil {
		faults.add(name.Place.Errorf("%s is not swept%s", english.Quote(name.Text), spelling.Suggest(names, name.Text)))
	}
	return "" // a parameter that the command line has fixed
}

// Figures are the scenario's own asks, or else the headlines of its mechanics.
func (s *Scenario) Figures() []rules.Figure {
	var headlines []rules.Figure
	for _, v := range s.Variants {
		for _, h := range v.Mechanic.Headlines {
			if !slices.ContainsFunc(headlines, func(f rules.Figure) bool { return f.Ask == h.Ask }) {
				headlines = append(headlines, h)
			}
		}
	}
	if len(s.Asks) == 0 {
		return headlines
	}
	figures := make([]rules.Figure, len(s.Asks))
	for i, a := range s.Asks {
		figures[i] = rules.Figure{Title: a.Text, Ask: a.Text}
		if known := slices.IndexFunc(headlines, func(f rules.Figure) bool { return f.Ask == a.Text }); known >= 0 {
			figures[i] = headlines[known]
		}
		figures[i].Title = cmp.Or(s.AskTitles[a.Text], figures[i].Title)
	}
	return figures
}
