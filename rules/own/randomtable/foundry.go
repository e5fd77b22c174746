package randomtable

import (
	"cmp"
	"encoding/json"
	"errors"
	"html"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/grid"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
	"portent/rules/core/tablerow"
	"portent/rules/own/notation"
)

// A rollTable is what Foundry VTT exports as JSON, or what a pack's source holds as YAML.
type rollTable struct {
	ID            string `json:"_id" yaml:"_id"`
	Name, Formula string
	Replacement   *bool
	Results       []tableResult
}

type tableResult struct {
	Text              string // up to version 12
	Name, Description string // from version 13
	Range             []whole
	Weight            *whole
	Drawn             bool

	// These name the document that it stands for: up to version 9, up to 12, and from 13.
	Collection         string
	ResultID           string `yaml:"resultId"`
	DocumentCollection string `yaml:"documentCollection"`
	DocumentID         string `yaml:"documentId"`
	DocumentUUID       string `yaml:"documentUuid"`
	Type               resultType
}

// A whole number may also be written as 3.0 or "3", as some tools that make exports do.
type whole int

func (w *whole) UnmarshalJSON(text []byte) error {
	n, ok := spelling.ParseInt(strings.Trim(string(text), `"`))
	if *w = whole(n); !ok {
		return rules.Errorf("a range or weight is %s, but must be a whole number", english.Quote(string(text)))
	}
	return nil
}

func (w *whole) UnmarshalYAML(n *yaml.Node) error { return w.UnmarshalJSON([]byte(n.Value)) }

// A resultType was a number up to version 11, and is a word since.
type resultType string

func (r *resultType) UnmarshalJSON(text []byte) error {
	*r = resultType(strings.Trim(string(text), `"`))
	return nil
}

// foundryTable comes before a table's id in a link to it.
const foundryTable = "RollTable."

var (
	looksLikeJSON = generic.Pattern(`^\s*(\[\s*)?\{\s*["}]|"results"\s*:\s*\[`)
	looksLikeYAML = generic.Pattern(`(?m)^(?:- |  )?results:\s*\n\s*- +\{?\w+:`)
	// foundryLink finds such as @UUID[Item.x]{Rope} and [[/r 1d4]]{1d4}, of which a reader sees the end.
	foundryLink = generic.Pattern(`(?:@(\w+)\[([^\]]*)\]|\[\[[^\]]*\]\])\{([^}]*)\}|@(RollTable|UUID)\[([^\]]*)\]`)
)

// IsPackSource reports whether a text is a RollTable in YAML.
func IsPackSource(text string) bool {
	return strings.Contains(text, "results:") && looksLikeYAML().MatchString(text)
}

func isFoundry(text string) bool { return looksLikeJSON().MatchString(text) || IsPackSource(text) }

// readFoundry reads one table, a list of them, or several one after another.
func readFoundry(origin rules.Place, text string) ([]*table, error) {
	read := readExports
	if IsPackSource(text) {
		read = readPackSources
	}
	exports, err := read(origin, text)
	if err != nil {
		return nil, err
	}
	exports = slices.DeleteFunc(exports, func(e rollTable) bool { return len(e.Results) == 0 })
	return generic.Map(exports, func(e rollTable) *table { return e.table(origin) }), nil
}

func readExports(origin rules.Place, text string) ([]rollTable, error) {
	if !strings.HasPrefix(strings.TrimSpace(text), "[") {
		text = "[" + text + "]"
	}
	var exports []rollTable
	err := json.Unmarshal([]byte(text), &exports)
	lineOf := func(offset int64) rules.Place {
		return origin.At(origin.Line+1+strings.Count(text[:min(int(offset), len(text))], "\n"), 1)
	}
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, lineOf(fault.Offset).Errorf("this is not valid JSON; export the table from Foundry again")
	}
	if fault, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, lineOf(fault.Offset).Errorf("%s holds a %s, unlike in a RollTable that Foundry exports", strings.ToLower(fault.Field), fault.Value)
	}
	if err != nil {
		return nil, origin.Wrap(err)
	}
	return exports, nil
}

func readPackSources(origin rules.Place, text string) ([]rollTable, error) {
	var all []rollTable
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return all, nil
		}
		tables := make([]rollTable, 1)
		if err == nil && document.Content[0].Kind == yaml.SequenceNode {
			err = document.Decode(&tables)
		} else if err == nil {
			err = document.Decode(&tables[0])
		}
		if err != nil {
			return nil, origin.Errorf("this is not a RollTable as Foundry's tools write it: %w", err)
		}
		all = append(all, tables...)
	}
}

func (e rollTable) table(origin rules.Place) *table {
	t := &table{title: e.Name, formula: strings.TrimSpace(e.Formula), dialect: notation.Foundry, export: &export{id: e.ID}}
	t.header = grid.Row{{Text: cmp.Or(t.formula, "Roll")}, {Text: "Result"}, {Text: "Description"}}
	ranges, err := e.ranges()
	if err != nil {
		t.err = origin.Wrap(err)
		return t
	}
	if t.formula == "" {
		t.export.sides = ranges[len(ranges)-1].High
	}
	allDrawn := !slices.ContainsFunc(e.Results, func(r tableResult) bool { return !r.Drawn })
	for i, result := range e.Results {
		if ranges[i].Low <= ranges[i].High && (!result.Drawn || allDrawn) {
			t.rows = append(t.rows, row{ranges: ranges[i : i+1], cells: append(grid.Row{{Text: ranges[i].String()}}, result.cells()...)})
		}
	}
	if t.rows == nil {
		t.err = origin.Errorf("no result that is still to be drawn has a weight above 0")
		return t
	}
	generic.SortStable(t.rows, func(a, b row) int { return cmp.Compare(a.ranges[0].Low, b.ranges[0].Low) }) // as Foundry shows them
	if err := t.findOverlaps(); err != nil {
		t.err = origin.Wrap(err)
	}
	t.remarks = e.remarks(ranges, t.export.together != nil)
	return t
}

func (r tableResult) weight() int { return int(*cmp.Or(r.Weight, new(whole(1)))) }

// ranges gives each result's. With no formula, Foundry sets them anew from the weights, and one of 0 is then empty.
func (e rollTable) ranges() ([]tablerow.Range, error) {
	weighed := strings.TrimSpace(e.Formula) == ""
	ranges, next := make([]tablerow.Range, len(e.Results)), 1
	for i, result := range e.Results {
		switch weight := result.weight(); {
		case weighed && (weight < 0 || weight > limits.Sides):
			return nil, rules.Errorf("result %d has the weight %d, but it must be from 0 to %d", i+1, weight, limits.Sides)
		case weighed:
			ranges[i], next = tablerow.Range{Low: next, High: next + weight - 1}, next+weight
		case len(result.Range) != 2:
			return nil, rules.Errorf("result %d has the range %v, but it must be two numbers", i+1, result.Range)
		default:
			ranges[i] = tablerow.Range{Low: int(slices.Min(result.Range)), High: int(slices.Max(result.Range))}
		}
	}
	return ranges, nil
}

// cells gives a result's first text, and its others. A document's name is a link to it.
func (r tableResult) cells() grid.Row {
	cells := grid.Row(generic.Map([]string{r.Name, r.Text, r.Description}, seenText)).Filled()
	cells = slices.CompactFunc(cells, func(a, b grid.Cell) bool { return a.Text == b.Text })
	target := r.target()
	if len(cells) == 0 {
		cells = grid.Row{{Text: target}}
	}
	var more grid.Cell
	for _, c := range cells[1:] {
		more = grid.Cell{Text: strings.TrimSpace(more.Text + " " + c.Text), Links: append(more.Links, c.Links...)}
	}
	if target != "" {
		cells[0].Links = []grid.Link{{Text: cells[0].Text, Target: target}}
	}
	return grid.Row{cells[0], more}
}

// target names the document that a result stands for, or is "". A result of text may keep one from an earlier edit.
func (r tableResult) target() string {
	if r.Type == "0" || r.Type == "text" {
		return ""
	}
	if id := cmp.Or(r.DocumentID, r.ResultID); id != "" {
		return cmp.Or(r.DocumentCollection, r.Collection) + "." + id
	}
	return r.DocumentUUID
}

// seenText gives what a reader sees of Foundry's HTML.
func seenText(text string) grid.Cell {
	seen := func(text string) string {
		return strings.Join(strings.Fields(html.UnescapeString(grid.WithoutTags(text))), " ")
	}
	if !strings.Contains(text, "[") {
		return grid.Cell{Text: seen(text)}
	}
	var links []grid.Link
	for _, m := range foundryLink().FindAllStringSubmatch(text, -1) {
		if kind := m[1] + m[4]; kind != "" {
			links = append(links, grid.Link{Text: seen(m[3] + m[5]), Target: kind + "." + m[2] + m[5]})
		}
	}
	return grid.Cell{Text: seen(foundryLink().ReplaceAllString(text, "$3$5")), Links: links}
}
