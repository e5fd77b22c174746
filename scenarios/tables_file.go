package scenarios

import (
	"go.yaml.in/yaml/v4"

	"portent/rules/core/generic"
)

// A TableDraft is an entry of the tables list as it was written.
type TableDraft struct {
	Place                                            Place
	Name, Title, Across, Digits, Odds, AtLeast, File Text
	Figures, Drop, Bands                             []Text
	At                                               []Setting
	Names                                            Names
}

func (w *walker) table(n *yaml.Node) TableDraft {
	t := TableDraft{Place: w.place(n)}
	if n.Kind != yaml.MappingNode {
		t.Name = w.text(n, "a table")
		return t
	}
	w.fields(n, "a table", []field{
		w.textField("table", &t.Name), w.figuresField(&t.Figures, &t.Names), w.titleField("title", &t.Title),
		w.textField("across", &t.Across), w.atField(&t.At), w.namesField(&t.Names), w.listField("drop", &t.Drop),
		w.textField("digits", &t.Digits), w.textField("odds", &t.Odds), w.textField("at_least", &t.AtLeast),
		w.listField("bands", &t.Bands), w.textField("file", &t.File),
	})
	return t
}

func tableNode(t TableSpec) *yaml.Node {
	var digits *yaml.Node
	if t.Digits != nil {
		digits = numberNode(float64(*t.Digits))
	}
	return flow(mapping(entry{"table", scalar(t.Name)}, entry{"figure", list(t.Figures)}, entry{"title", scalar(t.Title)},
		entry{"across", scalar(t.Across)}, entry{"at", t.At.node()}, entry{"names", t.Names.node()}, entry{"drop", list(t.Drop)},
		entry{"digits", digits}, entry{"odds", scalar(string(t.Odds))}, entry{"at_least", flagNode(t.AtLeast)},
		entry{"bands", list(generic.Map(t.Bands, func(b Band) string { return b.Text }))}, entry{"file", scalar(t.File)}))
}

func tableSchema() *schema {
	name := typed("headlines, differences, or the name of a measure or a list.", "string")
	amount := func(description string) *schema { return typed(description, "number", "string") }
	return &schema{AnyOf: []*schema{name, closed(map[string]*schema{
		"table":    name,
		"figure":   typed("One ask or several, in place of the scenario's own.", "string", "array", "object"),
		"title":    amount("The table's title."),
		"across":   typed("What has a column for each value: a swept parameter, variant, figure or points.", "string"),
		"at":       typed("The only values to show, by swept parameter or variant.", "object", "null"),
		"names":    typed("What to call rows and columns.", "object", "null"),
		"drop":     some("Rows and columns to leave out.", amount("")),
		"digits":   {Description: "Decimals, where the figures support them.", Type: []string{"integer"}, Minimum: new(0), Maximum: new(MaxDigits)},
		"odds":     typed(`true adds "1 in N" to rare chances, and only puts it in their place.`, "boolean", "string"),
		"at_least": typed("Each row gives the chance of its value or more.", "boolean", "string"),
		"bands":    some("Rows to merge, such as 3..5 or 6+.", amount("")),
		"file":     amount("The file's name inside the scenario's output, and the table's label in an appendix."),
	})}}
}
