package scenarios

import (
	"cmp"
	"strings"

	"go.yaml.in/yaml/v4"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// Format is the version of the scenario file that this release reads and writes.
const Format = 1

// Parse reads a scenario file's text. Scripts and tables that it names are sought in folder.
func Parse(file, text string, folder *Folder) (*Draft, error) {
	root, w, err := loadYAML(Place{File: file}, text, folder)
	if err != nil {
		return nil, err
	}
	d := &Draft{Name: stem(file), About: leadingComment(text), Place: w.place(root), Folder: folder}
	var format Text
	w.fields(root, "a scenario", []field{
		{"title", func(n *yaml.Node) { d.Title = w.title(n).Text }},
		w.textField("mechanic", &d.Mechanic),
		{"sequence", func(n *yaml.Node) { d.Steps = each(w, n, w.step) }},
		w.textField("works", &d.Works),
		{"params", func(n *yaml.Node) { d.Settings = append(d.Settings, w.settings(n, "params", Fixed)...) }},
		{"sweep", func(n *yaml.Node) { d.Settings = append(d.Settings, w.settings(n, "sweep", Swept)...) }},
		{"variants", func(n *yaml.Node) { d.Variants = w.variants(n) }},
		{"characters", func(n *yaml.Node) {
			if n.Kind != yaml.ScalarNode || isEmpty(n) {
				d.Characters = w.characters(n)
			} else if d.Characters, err = d.readCharacters(folder, w.text(n, "characters")); err != nil {
				w.faults.add(err)
			}
		}},
		{"after", func(n *yaml.Node) {
			for _, t := range w.texts(n, "after") {
				d.After = append(d.After, SplitList(t)...)
			}
		}},
		{"ask", func(n *yaml.Node) { d.Asks, d.AskTitles = w.asks(n) }},
		{"expect", func(n *yaml.Node) { d.Expect = each(w, n, w.expectation) }},
		{"text", func(n *yaml.Node) { d.Text = w.paragraphs(n) }},
		{"charts", func(n *yaml.Node) {
			if d.NoCharts = isNone(n); !d.NoCharts {
				d.Charts = each(w, n, w.chart)
			}
		}},
		{"tables", func(n *yaml.Node) {
			if d.NoTables = isNone(n); !d.NoTables {
				d.Tables = each(w, n, w.table)
			}
		}},
		w.textField("engine", &d.Engine),
		w.textField("trials", &d.Trials),
		w.textField("precision", &d.Precision),
		w.textField("seed", &d.Seed),
		w.textField("format", &format),
	})
	if n, _ := spelling.ParseInt(format.Text); format.Given() && n != Format {
		return nil, format.Place.Errorf("format is %s, but this release of Portent reads format %d", english.Quote(format.Text), Format)
	}
	if d.Mechanic.Given() && d.Steps != nil {
		w.faults.add(d.Mechanic.Place.Errorf("the scenario has both a mechanic and a sequence; name the mechanic in each step"))
	}
	if d.Works.Given() && d.Steps == nil {
		w.faults.add(d.Works.Place.Errorf("works is for a sequence; for one mechanic, put the condition under ask"))
	}
	if len(w.faults) == 0 && !d.Mechanic.Given() && d.Steps == nil {
		w.faults.add(rules.SeeMechanics.For(d.Place.Errorf(`the scenario names no mechanic; add a line such as "mechanic: dice"`)))
	}
	if len(w.faults) > 0 {
		return nil, w.faults.err()
	}
	d.About = cmp.Or(d.About, opening(generic.Map(d.Text, Text.String)))
	d.Original = new(*d)
	return d, nil
}

// leadingComment gives the comment at the top of a file as one paragraph, without any line meant for an editor.
func leadingComment(text string) string {
	var words []string
	for _, line := range strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		comment, ok := strings.CutPrefix(strings.TrimSpace(line), "#")
		if !ok && comment != "" && comment != "---" {
			break
		}
		if ok && !strings.Contains(comment, "yaml-language-server:") {
			words = append(words, strings.Fields(comment)...)
		}
	}
	return strings.Join(words, " ")
}

// title reads a title, which YAML would cut short at "Spell #3".
func (w *walker) title(n *yaml.Node) Text {
	t := w.text(n, "title")
	if comment := n.LineComment; n.Style == 0 && len(comment) > 1 && comment[1] >= '0' && comment[1] <= '9' {
		w.faults.add(t.Place.Errorf("the # in this title would start a comment; put the title in quotation marks, or a space after the #"))
	}
	return t
}

func (w *walker) settings(n *yaml.Node, what string, shape Shape) []Setting {
	var settings []Setting
	for _, p := range w.pairs(n, what) {
		s := Setting{Name: p.key, Shape: shape, Folder: w.folder}
		if items := w.items(p.value); len(items) > 0 && items[0].Kind == yaml.MappingNode && p.value.Kind == yaml.SequenceNode {
			if what == "a row" {
				w.faults.add(p.key.Place.Errorf("%s must be one value, not a table", p.key.Text))
				continue
			}
			s.Rows = each(w, p.value, func(row *yaml.Node) []Setting { return w.settings(row, "a row", Fixed) })
		} else {
			s.Values = w.texts(p.value, p.key.Text)
		}
		settings = append(settings, s)
	}
	return settings
}

func (w *walker) variants(n *yaml.Node) []VariantDraft {
	var variants []VariantDraft
	for _, p := range w.pairs(n, "variants") {
		v := VariantDraft{Name: p.key}
		for _, s := range w.settings(p.value, "the variant "+english.Quote(p.key.Text), Fixed) {
			if spelling.Fold(s.Name.Text) == "mechanic" && len(s.Values) == 1 {
				v.Mechanic = s.Values[0]
			} else {
				v.Settings = append(v.Settings, s)
			}
		}
		variants = append(variants, v)
	}
	return variants
}

// asks reads a list of asks, each of which may be given with a title.
func (w *walker) asks(n *yaml.Node) ([]Text, map[string]string) {
	titles := map[string]string{}
	return each(w, n, func(item *yaml.Node) (ask Text) {
		if item.Kind != yaml.MappingNode {
			return w.text(item, "ask")
		}
		title := ""
		w.fields(item, "an ask", []field{w.textField("ask", &ask), {"title", func(n *yaml.Node) { title = w.title(n).Text }}})
		if titles[ask.Text] = title; !ask.Given() {
			w.faults.add(w.place(item).Errorf("this gives no ask; write one alone, or as in {title: Big Paradox, ask: paradox >= 6}"))
		}
		return ask
	}), titles
}

func (w *walker) expectation(n *yaml.Node) ExpectDraft {
	e := ExpectDraft{Place: w.place(n)}
	w.fields(n, "an expect line", []field{
		w.textField("ask", &e.Ask), w.textField("where", &e.Where),
		w.textField("at_least", &e.AtLeast), w.textField("at_most", &e.AtMost),
		w.textField("rises_with", &e.RisesWith), w.textField("falls_with", &e.FallsWith),
	})
	return e
}
