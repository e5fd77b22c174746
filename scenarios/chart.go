package scenarios

import (
	"cmp"
	"slices"
	"strconv"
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

// ChartOf gives one of a mechanic's usual charts as a scenario would list it.
func ChartOf(usual rules.Chart) Chart {
	return Chart{Kind: Parsed[rules.ChartKind]{Text{Text: string(usual.Kind)}, usual.Kind}, Figures: []Text{{Text: usual.Figure}}}
}

// Figure is the ask, the measure or the list that the chart shows, or the first of several.
func (c Chart) Figure() string { return cmp.Or(c.Figures...).Text }

// OfAsks reports whether the chart shows asks, where the other kinds show a measure or a list.
func (c Chart) OfAsks() bool { return c.Kind.Value == rules.Curve || c.Kind.Value == rules.HeatMap }

// NamesRoles reports whether the chart says what any of its x, y and series is.
func (c Chart) NamesRoles() bool { return c.X.Given() || c.Y.Given() || c.Series.Given() }

func (s *Scenario) resolveCharts(written []Chart, faults *problems) {
	for _, c := range written {
		titled, isFlag := spelling.ParseBool(c.Title.Text)
		if isFlag && !titled && c.Title.Text != "0" || spelling.Fold(c.Title.Text) == "none" {
			c.Title, c.Untitled = Text{}, true
		}
		hasY, hasSeries := c.Y.Given(), c.Series.Given()
		for _, role := range []*Text{&c.X, &c.Y, &c.Series} {
			role.Text = s.chartAxis(*role, faults)
		}
		c.At = s.resolveAt(c.At, faults)
		readFlag(&c.AtLeast, "at_least", faults)
		readFlag(&c.Overlay, "overlay", faults)
		values, err := s.chartFigures(&c)
		if faults.add(err) || faults.add(c.checkKeys(hasY, hasSeries)) {
			continue
		}
		s.resolveAxes(&c, values, faults)
		for _, r := range c.Names {
			faults.add(s.checkKey(r.From, "rename", append(s.rowKeys(Strings(c.Figures), c.Figure()), s.sweepKeys()...)))
		}
		if c.Plain.Given() {
			c.Names = append(slices.Clip(c.Names), Rename{Text{s.Variants[0].Label(), c.Plain.Place}, c.Plain.Text})
		}
		c.Plain, c.Scale.Text = Text{}, spelling.Fold(c.Scale.Text)
		if !c.AtLeast.Value { // which goes without saying
			c.AtLeast.Text = Text{}
		}
		s.Charts = append(s.Charts, c)
	}
}

// readFlag reads a key that is true or false, and false if it is not given.
func readFlag(flag *Parsed[bool], key string, faults *problems) {
	if value, ok := spelling.ParseBool(flag.String()); ok {
		flag.set(value, strconv.FormatBool(value))
	} else if flag.Given() {
		faults.add(flag.Place.Errorf("%s is %s, but must be true or false", key, english.Quote(flag.String())))
	}
}

// checkKeys refuses a key that would do nothing. A y or a series may have been written, and since been fixed by a command line.
func (c Chart) checkKeys(hasY, hasSeries bool) error {
	switch x, y, series := c.X.Text, c.Y.Text, c.Series.Text; {
	case c.Kind.Value == rules.Curve && hasY:
		return c.Y.Place.Errorf("a curve has no y: what it shows is its figure, and a second parameter is its series")
	case c.Kind.Value == rules.HeatMap && hasSeries:
		return c.Series.Place.Errorf("a heatmap has no series; name its parameters as x and y")
	case x != "" && (x == y || x == series), y != "" && y == series:
		return c.Place.Errorf("x, y and series must each name a different parameter")
	}
	measured := []rules.ChartKind{rules.Curve, rules.Distribution, rules.Odds}
	for _, key := range []struct {
		name  string
		text  Text
		kinds []rules.ChartKind
	}{
		{"at_least", c.AtLeast.Text, []rules.ChartKind{rules.Distribution}},
		{"overlay", c.Overlay.Text, []rules.ChartKind{rules.Curve, rules.Distribution}},
		{"x_range", cmp.Or(c.XRange.texts...), []rules.ChartKind{rules.Curve, rules.Distribution}},
		{"y_range", cmp.Or(c.YRange.texts...), measured},
		{"target", c.Target.Text, measured},
		{"scale", c.Scale, append(measured, rules.HeatMap)},
	} {
		if key.text.Given() && !slices.Contains(key.kinds, c.Kind.Value) {
			return key.text.Place.Errorf("%s is only for a chart of kind %s", key.name, english.Join(kindNames(key.kinds), "or"))
		}
	}
	return nil
}

func kindNames(kinds []rules.ChartKind) []string {
	return generic.Map(kinds, func(k rules.ChartKind) string { return string(k) })
}

// chartFigures reads a chart's kind and what it shows, and gives the kind of its values.
func (s *Scenario) chartFigures(c *Chart) (values ask.Kind, err error) {
	kinds, kind := kindNames(ChartKinds), c.Kind.Text
	i := spelling.Find(kinds, strings.ReplaceAll(spelling.Fold(kind.Text), "_", ""))
	if !kind.Given() {
		return 0, c.Place.Errorf("a chart needs a kind: %s", english.Join(kinds, "or"))
	}
	if i < 0 {
		return 0, kind.Place.Errorf("there is no kind of chart %s%s", english.Quote(kind.Text), spelling.Suggest(kinds, kind.Text))
	}
	c.Kind.set(ChartKinds[i], kinds[i])
	switch {
	case len(c.Figures) > 1 && c.Kind.Value != rules.Curve:
		return 0, c.Figures[1].Place.Errorf("only a curve shows several figures; give each of these a chart")
	case len(c.Figures) > limits.CurveFigures:
		return 0, c.Place.Errorf("a curve has %d figures, and the limit is %d", len(c.Figures), limits.CurveFigures)
	case !c.OfAsks():
		name, err := s.chartMeasure(*c)
		c.Figures = []Text{{name, c.Place}}
		return ask.Chance, err
	case c.Figures == nil:
		c.Figures = []Text{{s.Figures()[0].Ask, c.Place}}
	}
	for i, figure := range c.Figures {
		a, err := s.bind(figure, 0)
		if err != nil {
			return 0, err
		}
		if i > 0 && (a.Kind == ask.Chance) != (values == ask.Chance) {
			return 0, figure.Place.Errorf("a chance and an amount cannot share an axis; give %s a chart of its own", english.Quote(figure.Text))
		}
		values = a.Kind
	}
	return values, nil
}

// chartMeasure finds the measure or list that a chart names. With no name, it is what the mechanic draws for that kind.
func (s *Scenario) chartMeasure(c Chart) (string, error) {
	kind, name, measures := c.Kind.Value, c.Figure(), s.Variants[0].measures
	names := s.chartable(kind, measures)
	if found := spelling.Find(names, name); found >= 0 {
		return names[found], nil
	}
	if name != "" || len(names) == 0 {
		return "", c.Place.Errorf("a chart of kind %s cannot show %s%s", kind, english.Quote(name), spelling.Suggest(names, name))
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
	names := MeasureNames(generic.Filter(measures, func(m rules.Measure) bool { return (m.Labels == nil) == (kind == rules.Distribution) }))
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
	all := generic.FlatMap(s.Variants, func(v *Variant) []rules.Figure { return v.Mechanic.Headlines })
	headlines := generic.UniqueBy(all, func(f rules.Figure) string { return f.Ask })
	if len(s.Asks) == 0 {
		return headlines
	}
	return generic.Map(s.Asks, func(a Text) rules.Figure { return Titled(a.Text, s.AskTitles, headlines) })
}

// Titled gives an ask under its title: the author's, or else a headline's, or else its own text.
func Titled(ask string, titles map[string]string, headlines []rules.Figure) rules.Figure {
	f, _ := generic.Find(headlines, func(f rules.Figure) bool { return f.Ask == ask })
	f.Ask, f.Title = ask, cmp.Or(titles[ask], f.Title, ask)
	return f
}
