package scenarios

import (
	"strconv"

	"go.yaml.in/yaml/v4"

	"portent/rules/core/generic"
)

// A TableDraft is an entry of the tables list as it was written.
type TableDraft struct {
	Place                                            Place
	Name, Title, Across, Digits, Odds, AtLeast, File Text
	Figures, Columns, Drop, Bands                    []Text
	At                                               []Setting
	Names                                            Names
}

var aTableName = aText("headlines, differences, the name of a measure or a list, or the file of a script's table.")

// tableKeys reads into d, and writes t.
func tableKeys(d *TableDraft, t TableSpec) []key {
	bands := generic.Map(t.Bands, func(b Band) string { return b.Text })
	digits := &schema{Description: "Decimals, where the figures support them.", Type: []string{"integer"}, Minimum: new(0), Maximum: new(MaxDigits)}
	return []key{
		{"table", asText(&d.Name), scalar(t.Name), aTableName},
		{"figure", asFigures(&d.Figures, &d.Names), list(t.Figures), typed("One ask or several, in place of the scenario's own.", "string", "array", "object")},
		{"title", asTitle(&d.Title), scalar(t.Title), anAmount("The table's title.")},
		{"across", asText(&d.Across), scalar(t.Across), aText("What has a column for each value: a swept parameter, variant, figure or points.")},
		{"at", asAt(&d.At), t.At.node(), aMapping("The only values to show, by swept parameter or variant.")},
		{"names", asNames(&d.Names), t.Names.node(), aMapping("What to call rows and columns.")},
		{"columns", d.readColumns, list(generic.Map(t.Columns, Text.String)),
			typed("The only columns to show, in order: a list, or a mapping from each to its heading.", "string", "array", "object")},
		{"drop", asList(&d.Drop), list(t.Drop), some("Rows and columns to leave out.", anAmount(""))},
		{"digits", asText(&d.Digits), optionalNode(t.Digits, strconv.Itoa), digits},
		{"odds", asText(&d.Odds), scalar(string(t.Odds)), aFlag(`true adds "1 in N" to rare chances, and only puts it in their place.`)},
		{"at_least", asText(&d.AtLeast), flagNode(t.AtLeast), aFlag("Each row gives the chance of its value or more.")},
		{"bands", asList(&d.Bands), list(bands), some("Rows to merge, such as 3..5 or 6+.", anAmount(""))},
		{"file", asText(&d.File), scalar(t.File), anAmount("The file's name inside the scenario's output, and the table's label in an appendix.")},
	}
}

func (w *walker) table(n *yaml.Node) TableDraft {
	d := TableDraft{Place: w.place(n)}
	if n.Kind == yaml.MappingNode {
		w.readKeys(n, "a table", tableKeys(&d, TableSpec{}))
	} else {
		d.Name = w.text(n, "a table")
	}
	return d
}

func tableNode(t TableSpec) *yaml.Node { return writeKeys(tableKeys(new(TableDraft), t)) }
