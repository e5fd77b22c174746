package scenarios

import (
	"cmp"
	"slices"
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
	w.readKeys(root, "a scenario", d.keys(&format))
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
	d.About = cmp.Or(d.About, opening(Strings(d.Text)))
	d.Original = new(*d)
	return d, nil
}

// keys reads a file's top level into d. Scenario.File writes it, in an order that suits a reader.
func (d *Draft) keys(format *Text) []key {
	aChart := &schema{AnyOf: []*schema{{Enum: []string{"none"}}, schemaOfKeys(chartKeys(new(Chart)), "kind")}}
	aTable := &schema{AnyOf: []*schema{aTableName, schemaOfKeys(tableKeys(new(TableSpec)))}}
	anAsk := &schema{AnyOf: []*schema{aText(""), schemaOfKeys(askKeys(new(Text), new(Text)), "ask")}}
	anExpectation := schemaOfKeys(expectKeys(new(ExpectDraft)), "ask")
	aFormat := &schema{Description: "The version of the file's format.", Type: []string{"integer"}, Minimum: new(Format), Maximum: new(Format)}
	var lists []string
	readCharts := apartFromShow(unlessNone(&d.NoCharts, asEach(&d.Charts, (*walker).chart)), &lists)
	readTables := apartFromShow(unlessNone(&d.NoTables, asEach(&d.Tables, (*walker).table)), &lists)
	return slices.Concat([]key{
		{"title", field{read: d.readTitle}, anAmount("The heading of reports and charts.")},
		{"mechanic", asText(&d.Mechanic), aMechanic},
		{"sequence", asEach(&d.Steps, (*walker).step), some("In place of mechanic: castings in a row. A step's other keys are its own settings.", aStep)},
		{"works", asText(&d.Works), aText("When a sequence has worked, such as: wins >= 2")},
		{"params", d.asSettings(Fixed), aMapping("Parameters with one value each.")},
		{"sweep", d.asSettings(Swept), aMapping("Parameters played at each of their values: a range such as 2..6, or a list.")},
		{"variants", field{read: d.readVariants}, aMapping("Named changes, each compared with the plain parameters.")},
		{"characters", field{read: d.readCharactersKey},
			typed("Settings by the name of a character, or a YAML or CSV file of them. They sweep as character.", "object", "string", "null")},
		{"after", field{read: d.readAfter}, some("Results and choices already known.", anAmount(""))},
	}, d.Player.keys(), []key{
		{"ask", field{read: d.readAsks}, some("Questions, such as: paradox >= 6", anAsk)},
		{"expect", asEach(&d.Expect, (*walker).expectation), some("Balance tests, which must hold when the scenario is checked.", anExpectation)},
		{"text", field{read: d.readText}, some("The author's prose. It may quote a figure, as in {success where arete == 4}.", aText(""))},
		{"charts", readCharts, some("Charts to draw, in place of the mechanic's own, or none.", aChart)},
		{"tables", readTables, some("Tables to give, in place of the mechanic's own, or none.", aTable)},
		{"show", apartFromShow(field{read: d.readShow}, &lists),
			some("In place of charts and tables: both, in the order of an appendix.", &schema{AnyOf: []*schema{aChart, aTable}})},
		{"note", unlessNone(&d.NoNote, field{read: d.readNote}), some("The author's closing note for an appendix, in place of Portent's, or none.", aText(""))},
		{"engine", asText(&d.Engine), &schema{Description: "How to get the results, unless the command line says.", Enum: EngineNames}},
		{"trials", asText(&d.Trials), anAmount("Trials at each point.")},
		{"precision", asText(&d.Precision), anAmount("In place of trials: the half-width of the headline intervals, such as 0.1%.")},
		{"seed", asText(&d.Seed), typed("The number that the random rolls follow from.", "integer")},
		{"format", asText(format), aFormat},
	})
}

func (d *Draft) readTitle(w *walker, n *yaml.Node, _ string) { d.Title = w.title(n).Text }
func (d *Draft) readAsks(w *walker, n *yaml.Node, _ string)  { d.Asks, d.AskTitles = w.asks(n) }
func (d *Draft) readNote(w *walker, n *yaml.Node, _ string)  { d.Note = w.paragraphs(n) }
func (d *Draft) readText(w *walker, n *yaml.Node, _ string)  { d.Text = w.paragraphs(n) }

func (d *Draft) asSettings(shape Shape) field {
	return field{read: func(w *walker, n *yaml.Node, name string) {
		d.Settings = append(d.Settings, w.settings(n, name, shape)...)
	}}
}

func (d *Draft) readCharactersKey(w *walker, n *yaml.Node, name string) {
	if n.Kind != yaml.ScalarNode || isEmpty(n) {
		d.Characters = w.characters(n)
		return
	}
	var err error
	d.Characters, err = d.readCharacters(d.Folder, w.text(n, name))
	w.faults.add(err)
}

func (d *Draft) readAfter(w *walker, n *yaml.Node, name string) {
	d.After = generic.FlatMap(w.texts(n, name), SplitList)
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
		} else if spelling.Fold(p.key.Text) == "price" && p.value.Kind == yaml.MappingNode && what != "params" && what != "sweep" {
			s.Values = w.prices(p.value)
		} else {
			s.Values = w.texts(p.value, p.key.Text)
		}
		settings = append(settings, s)
	}
	return settings
}

func (d *Draft) readVariants(w *walker, n *yaml.Node, name string) {
	for _, p := range w.pairs(n, name) {
		v := VariantDraft{Name: p.key}
		for _, s := range w.settings(p.value, "the variant "+english.Quote(p.key.Text), Fixed) {
			if spelling.Fold(s.Name.Text) == "mechanic" && len(s.Values) == 1 {
				v.Mechanic = s.Values[0]
			} else {
				v.Settings = append(v.Settings, s)
			}
		}
		d.Variants = append(d.Variants, v)
	}
}

// asks reads a list of asks, each of which may be given with a title.
func (w *walker) asks(n *yaml.Node) ([]Text, map[string]string) {
	titles := map[string]string{}
	return each(w, n, func(item *yaml.Node) (ask Text) {
		if item.Kind != yaml.MappingNode {
			return w.text(item, "ask")
		}
		var title Text
		w.readKeys(item, "an ask", askKeys(&ask, &title))
		if titles[ask.Text] = title.Text; !ask.Given() {
			w.faults.add(w.place(item).Errorf("this gives no ask; write one alone, or as in {title: Big Paradox, ask: paradox >= 6}"))
		}
		return ask
	}), titles
}

func askKeys(ask, title *Text) []key {
	return []key{
		{"ask", asText(ask), aText("The question.")},
		{"title", asTitle(title), anAmount("Its heading in tables and charts.")},
	}
}
