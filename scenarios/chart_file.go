package scenarios

import (
	"go.yaml.in/yaml/v4"

	"portent/rules"
)

// A Chart is an entry of the charts list, with a field for each key. A draft has it as it was written. Resolving checks
// it in place, and gives names their usual spelling.
type Chart struct {
	Place            Place
	Kind             Parsed[rules.ChartKind]
	Figures          []Text // only a curve has several
	X, Y, Series     Text   // each a swept parameter's name, ByVariant, or "" for the best fit
	At               At
	Title            Text // "" for the usual one
	Untitled         bool // the title was given as false
	XTitle, YTitle   Text
	Names            Names
	Plain            Text // resolving moves it among the names
	AtLeast, Overlay Parsed[bool]
	XRange, YRange   Ends
	Scale            Text
	Target           Parsed[float64]
	TargetName       Text
	Look
}

// A Look is how a chart is drawn and saved. It is still text: whoever draws the chart reads it.
type Look struct {
	Width, Height, Theme, Background, File Text
	Colors                                 []Text
}

func chartKeys(c *Chart) []key {
	return []key{
		{"kind", asText(&c.Kind.Text), &schema{Enum: kindNames(ChartKinds)}},
		{"figure", asFigures(&c.Figures, &c.Names),
			typed("An ask, or a measure's name. A curve may have a list of asks.", "string", "array", "object")},
		{"x", asText(&c.X), aText("The swept parameter along the bottom, or variant.")},
		{"y", asText(&c.Y), aText("The swept parameter down a heat map's side, or variant.")},
		{"series", asText(&c.Series), aText("The swept parameter that has a line for each value, or variant.")},
		{"at", asAt(&c.At), aMapping("The only values to draw, by swept parameter or variant.")},
		{"title", asTitle(&c.Title), typed("The chart's title, or false for none.", "string", "number", "boolean")},
		{"x_title", asTitle(&c.XTitle), anAmount("The title of the axis along the bottom.")},
		{"y_title", asTitle(&c.YTitle), anAmount("The title of the upright axis.")},
		{"names", asNames(&c.Names), aMapping("What to call asks, variants, parameters, their values and labels.")},
		{"plain", asText(&c.Plain), aText("What the chart calls the plain parameters, beside the variants.")},
		{"at_least", asText(&c.AtLeast.Text), aFlag("A distribution gives the chance of each value or more.")},
		{"overlay", asText(&c.Overlay.Text), aFlag("Series are lines on one plot, not panels or a grid.")},
		{"x_range", asList(&c.XRange.texts), typed("The ends of the axis along the bottom, such as 0..20.", "string", "array")},
		{"y_range", asList(&c.YRange.texts), typed("The ends of the values' axis, such as 0%..50%.", "string", "array")},
		{"scale", asText(&c.Scale), anAmount("Any name. The charts of a run that have the same one share a scale.")},
		{"target", asText(&c.Target.Text), anAmount("A value to mark with a line, such as 65%.")},
		{"target_name", asTitle(&c.TargetName), anAmount("What to call that line.")},
		{"width", asText(&c.Width), anAmount("Such as 84mm.")},
		{"height", asText(&c.Height), anAmount("Such as 60mm.")},
		{"theme", asText(&c.Theme), &schema{Enum: []string{"screen", "print"}}},
		{"colors", asColors(&c.Colors), some("The book's own colours, such as 58180d.", anAmount(""))},
		{"background", asText(&c.Background), &schema{Enum: []string{"white", "transparent"}}},
		{"file", asText(&c.File), aText("The file's name inside the scenario's output.")},
	}
}

func (w *walker) chart(n *yaml.Node) Chart {
	c := Chart{Place: w.place(n)}
	w.readKeys(n, "a chart", chartKeys(&c))
	return c
}

func chartNode(c Chart) *yaml.Node {
	if c.Untitled {
		c.Title.Text = "false"
	}
	return writeKeys(chartKeys(&c))
}

func asColors(colors *[]Text) field {
	return field{func(w *walker, n *yaml.Node, name string) {
		if *colors = w.texts(n, name); *colors == nil {
			w.faults.add(w.place(n).Errorf("colors is empty, since a # starts a comment; leave the # out, as in colors: [58180d, c9ad6a]"))
		}
	}, list(Strings(*colors))}
}

// asFigures reads one ask or several, each of which may be given with a title.
func asFigures(figures *[]Text, names *Names) field {
	return field{func(w *walker, n *yaml.Node, _ string) {
		asks, titles := w.asks(n)
		for _, a := range asks {
			if titles[a.Text] != "" {
				*names = append(*names, Rename{a, titles[a.Text]})
			}
		}
		*figures = asks
	}, list(Strings(*figures))}
}
