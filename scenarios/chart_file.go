package scenarios

import (
	"strconv"

	"go.yaml.in/yaml/v4"

	"portent/rules/core/generic"
)

// A ChartDraft is an entry of the charts list as it was written.
type ChartDraft struct {
	Place   Place
	Figures []Text
	At      []Setting
	Names   Names

	Kind, X, Y, Series, Title, Plain, AtLeast, Overlay Text
	XTitle, YTitle, Scale, Target, TargetName          Text
	XRange, YRange                                     []Text
	Look
}

// A Look is how a chart is drawn and saved. It is still text: whoever draws the chart reads it.
type Look struct {
	Width, Height, Theme, Background, File Text
	Colors                                 []Text
}

// chartKeys reads into d, and writes c.
func chartKeys(d *ChartDraft, c Chart) []key {
	title := scalar(c.Title)
	if c.Untitled {
		title = scalar("false")
	}
	return []key{
		{"kind", asText(&d.Kind), scalar(string(c.Kind)), &schema{Enum: kindNames(ChartKinds)}},
		{"figure", asFigures(&d.Figures, &d.Names), list(c.Figures()),
			typed("An ask, or a measure's name. A curve may have a list of asks.", "string", "array", "object")},
		{"x", asText(&d.X), scalar(c.X), aText("The swept parameter along the bottom, or variant.")},
		{"y", asText(&d.Y), scalar(c.Y), aText("The swept parameter down a heat map's side, or variant.")},
		{"series", asText(&d.Series), scalar(c.Series), aText("The swept parameter that has a line for each value, or variant.")},
		{"at", asAt(&d.At), c.At.node(), aMapping("The only values to draw, by swept parameter or variant.")},
		{"title", asTitle(&d.Title), title, typed("The chart's title, or false for none.", "string", "number", "boolean")},
		{"x_title", asTitle(&d.XTitle), scalar(c.XTitle), anAmount("The title of the axis along the bottom.")},
		{"y_title", asTitle(&d.YTitle), scalar(c.YTitle), anAmount("The title of the upright axis.")},
		{"names", asNames(&d.Names), c.Names.node(), aMapping("What to call asks, variants, parameters, their values and labels.")},
		{"plain", asText(&d.Plain), nil, aText("What the chart calls the plain parameters, beside the variants.")}, // written among the names
		{"at_least", asText(&d.AtLeast), flagNode(c.AtLeast), aFlag("A distribution gives the chance of each value or more.")},
		{"overlay", asText(&d.Overlay), optionalNode(c.Overlay, strconv.FormatBool), aFlag("Series are lines on one plot, not panels or a grid.")},
		{"x_range", asList(&d.XRange), c.XRange.node(), typed("The ends of the axis along the bottom, such as 0..20.", "string", "array")},
		{"y_range", asList(&d.YRange), c.YRange.node(), typed("The ends of the values' axis, such as 0%..50%.", "string", "array")},
		{"scale", asText(&d.Scale), scalar(c.Scale), anAmount("Any name. The charts of a run that have the same one share a scale.")},
		{"target", asText(&d.Target), optionalNode(c.Target, numberText), anAmount("A value to mark with a line, such as 65%.")},
		{"target_name", asTitle(&d.TargetName), scalar(c.TargetName), anAmount("What to call that line.")},
		{"width", asText(&d.Width), scalar(c.Width.Text), anAmount("Such as 84mm.")},
		{"height", asText(&d.Height), scalar(c.Height.Text), anAmount("Such as 60mm.")},
		{"theme", asText(&d.Theme), scalar(c.Theme.Text), &schema{Enum: []string{"screen", "print"}}},
		{"colors", d.readColors, list(generic.Map(c.Colors, Text.String)), some("The book's own colours, such as 58180d.", anAmount(""))},
		{"background", asText(&d.Background), scalar(c.Background.Text), &schema{Enum: []string{"white", "transparent"}}},
		{"file", asText(&d.File), scalar(c.File.Text), aText("The file's name inside the scenario's output.")},
	}
}

func (w *walker) chart(n *yaml.Node) ChartDraft {
	d := ChartDraft{Place: w.place(n)}
	w.readKeys(n, "a chart", chartKeys(&d, Chart{}))
	return d
}

func chartNode(c Chart) *yaml.Node { return writeKeys(chartKeys(new(ChartDraft), c)) }

func (d *ChartDraft) readColors(w *walker, n *yaml.Node, name string) {
	if d.Colors = w.texts(n, name); d.Colors == nil {
		w.faults.add(w.place(n).Errorf("colors is empty, since a # starts a comment; leave the # out, as in colors: [58180d, c9ad6a]"))
	}
}

// asFigures reads one ask or several, each of which may be given with a title.
func asFigures(into *[]Text, names *Names) reader {
	return func(w *walker, n *yaml.Node, _ string) {
		asks, titles := w.asks(n)
		for _, a := range asks {
			if titles[a.Text] != "" {
				*names = append(*names, Rename{a, titles[a.Text]})
			}
		}
		*into = asks
	}
}

func (r *Range) node() *yaml.Node {
	if r == nil {
		return nil
	}
	return list([]string{numberText(r.Low), numberText(r.High)})
}
