package scenarios

import "go.yaml.in/yaml/v4"

// A TableSpec is an entry of the tables list, with a field for each key. It is read and resolved as a Chart is.
type TableSpec struct {
	Place       Place
	Name        Text   // Headlines, Differences, or a measure's or a list's
	Own         bool   // Name is instead that of a table that the script reads
	Figures     []Text // for Headlines and Own, the asks; nil for the scenario's own
	Columns     []Text // the only ones to show, in order; nil for all
	Title, File Text
	Across      Text // "" for the best fit
	At          At
	Names       Names
	Drop        []Text
	Digits      Parsed[*int]
	Odds        Parsed[Odds]
	AtLeast     Parsed[bool]
	Bands       []Band
	// ChartsAfter counts the last of the scenario's charts, which follow it in an appendix.
	ChartsAfter int
}

var aTableName = aText("headlines, differences, the name of a measure or a list, or the file of a script's table.")

func tableKeys(t *TableSpec) []key {
	digits := &schema{Description: "Decimals, where the figures support them.", Type: []string{"integer"}, Minimum: new(0), Maximum: new(MaxDigits)}
	return []key{
		{"table", asText(&t.Name), aTableName},
		{"figure", asFigures(&t.Figures, &t.Names), typed("One ask or several, in place of the scenario's own.", "string", "array", "object")},
		{"title", asTitle(&t.Title), anAmount("The table's title.")},
		{"across", asText(&t.Across), aText("What has a column for each value: a swept parameter, variant, figure or points.")},
		{"at", asAt(&t.At), aMapping("The only values to show, by swept parameter or variant.")},
		{"names", asNames(&t.Names), aMapping("What to call rows and columns.")},
		{"columns", field{t.readColumns, list(Strings(t.Columns))},
			typed("The only columns to show, in order: a list, or a mapping from each to its heading.", "string", "array", "object")},
		{"drop", asList(&t.Drop), some("Rows and columns to leave out.", anAmount(""))},
		{"digits", asText(&t.Digits.Text), digits},
		{"odds", asText(&t.Odds.Text), aFlag(`true adds "1 in N" to rare chances, and only puts it in their place.`)},
		{"at_least", asText(&t.AtLeast.Text), aFlag("Each row gives the chance of its value or more.")},
		{"bands", asBands(&t.Bands), some("Rows to merge, such as 3..5 or 6+.", anAmount(""))},
		{"file", asText(&t.File), anAmount("The file's name inside the scenario's output, and the table's label in an appendix.")},
	}
}

func (w *walker) table(n *yaml.Node) TableSpec {
	t := TableSpec{Place: w.place(n)}
	if n.Kind == yaml.MappingNode {
		w.readKeys(n, "a table", tableKeys(&t))
	} else {
		t.Name = w.text(n, "a table")
	}
	return t
}

func tableNode(t TableSpec) *yaml.Node { return writeKeys(tableKeys(&t)) }
