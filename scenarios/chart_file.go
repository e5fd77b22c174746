package scenarios

import (
	"cmp"
	"strconv"

	"go.yaml.in/yaml/v4"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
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

func (w *walker) chart(n *yaml.Node) ChartDraft {
	c := ChartDraft{Place: w.place(n)}
	w.fields(n, "a chart", []field{
		w.textField("kind", &c.Kind), w.figuresField(&c.Figures, &c.Names),
		w.textField("x", &c.X), w.textField("y", &c.Y), w.textField("series", &c.Series), w.atField(&c.At),
		w.titleField("title", &c.Title), w.titleField("x_title", &c.XTitle), w.titleField("y_title", &c.YTitle),
		w.namesField(&c.Names), w.textField("plain", &c.Plain),
		w.textField("at_least", &c.AtLeast), w.textField("overlay", &c.Overlay),
		w.listField("x_range", &c.XRange), w.listField("y_range", &c.YRange), w.textField("scale", &c.Scale),
		w.textField("target", &c.Target), w.titleField("target_name", &c.TargetName),
		w.textField("width", &c.Width), w.textField("height", &c.Height), w.textField("theme", &c.Theme),
		{"colors", func(n *yaml.Node) {
			if c.Colors = w.texts(n, "colors"); c.Colors == nil {
				w.faults.add(w.place(n).Errorf("colors is empty, since a # starts a comment; leave the # out, as in colors: [58180d, c9ad6a]"))
			}
		}},
		w.textField("background", &c.Background), w.textField("file", &c.File),
	})
	return c
}

func (w *walker) listField(name string, into *[]Text) field {
	return field{name, func(n *yaml.Node) { *into = w.texts(n, name) }}
}

func (w *walker) titleField(name string, into *Text) field {
	return field{name, func(n *yaml.Node) { *into = w.title(n) }}
}

// figuresField reads one ask or several, each of which may be given with a title.
func (w *walker) figuresField(into *[]Text, names *Names) field {
	return field{"figure", func(n *yaml.Node) {
		asks, titles := w.asks(n)
		for _, a := range asks {
			if titles[a.Text] != "" {
				*names = append(*names, Rename{a, titles[a.Text]})
			}
		}
		*into = asks
	}}
}

// isNone reports whether a list is the word that asks for nothing.
func isNone(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && spelling.Fold(n.Value) == "none" }

func orNone(none bool, items []*yaml.Node) *yaml.Node {
	if none {
		return scalar("none")
	}
	return blockList(items)
}

func flagNode(set bool) *yaml.Node {
	if set {
		return scalar("true")
	}
	return nil
}

func numberNode(x float64) *yaml.Node { return scalar(rules.NumberValue(x).String()) }

func chartNode(c Chart) *yaml.Node {
	var title, overlay, target *yaml.Node
	if c.Untitled {
		title = scalar("false")
	}
	if c.Overlay != nil {
		overlay = scalar(strconv.FormatBool(*c.Overlay))
	}
	if c.Target != nil {
		target = numberNode(*c.Target)
	}
	return flow(mapping(entry{"kind", scalar(string(c.Kind))}, entry{"figure", list(c.Figures())},
		entry{"x", scalar(c.X)}, entry{"y", scalar(c.Y)}, entry{"series", scalar(c.Series)}, entry{"at", c.At.node()},
		entry{"title", cmp.Or(title, scalar(c.Title))}, entry{"x_title", scalar(c.XTitle)}, entry{"y_title", scalar(c.YTitle)},
		entry{"names", c.Names.node()}, entry{"at_least", flagNode(c.AtLeast)}, entry{"overlay", overlay},
		entry{"x_range", c.XRange.node()}, entry{"y_range", c.YRange.node()}, entry{"scale", scalar(c.Scale)},
		entry{"target", target}, entry{"target_name", scalar(c.TargetName)},
		entry{"width", scalar(c.Width.Text)}, entry{"height", scalar(c.Height.Text)}, entry{"theme", scalar(c.Theme.Text)},
		entry{"colors", list(generic.Map(c.Colors, Text.String))}, entry{"background", scalar(c.Background.Text)},
		entry{"file", scalar(c.File.Text)}))
}

func (r *Range) node() *yaml.Node {
	if r == nil {
		return nil
	}
	return flow(blockList([]*yaml.Node{numberNode(r.Low), numberNode(r.High)}))
}

func chartSchema() *schema {
	text := func(description string) *schema { return typed(description, "string") }
	amount := func(description string) *schema { return typed(description, "number", "string") }
	return closed(map[string]*schema{
		"kind":        {Enum: kindNames(ChartKinds)},
		"figure":      typed("An ask, or a measure's name. A curve may have a list of asks.", "string", "array", "object"),
		"x":           text("The swept parameter along the bottom, or variant."),
		"y":           text("The swept parameter down a heat map's side, or variant."),
		"series":      text("The swept parameter that has a line for each value, or variant."),
		"at":          typed("The only values to draw, by swept parameter or variant.", "object", "null"),
		"title":       typed("The chart's title, or false for none.", "string", "number", "boolean"),
		"x_title":     amount("The title of the axis along the bottom."),
		"y_title":     amount("The title of the upright axis."),
		"names":       typed("What to call asks, variants, parameters, their values and labels.", "object", "null"),
		"plain":       text("What the chart calls the plain parameters, beside the variants."),
		"at_least":    typed("A distribution gives the chance of each value or more.", "boolean", "string"),
		"overlay":     typed("Distributions are lines on one plot, not panels.", "boolean", "string"),
		"x_range":     typed("The ends of the axis along the bottom, such as 0..20.", "string", "array"),
		"y_range":     typed("The ends of the values' axis, such as 0%..50%.", "string", "array"),
		"scale":       amount("Any name. The charts of a run that have the same one share a scale."),
		"target":      amount("A value to mark with a line, such as 65%."),
		"target_name": amount("What to call that line."),
		"width":       amount("Such as 84mm."),
		"height":      amount("Such as 60mm."),
		"theme":       {Enum: []string{"screen", "print"}},
		"colors":      some("The book's own colours, such as 58180d.", amount("")),
		"background":  {Enum: []string{"white", "transparent"}},
		"file":        text("The file's name inside the scenario's output."),
	}, "kind")
}
