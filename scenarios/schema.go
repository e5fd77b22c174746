package scenarios

import (
	"encoding/json"
	"reflect"
	"strconv"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/generic"
)

// A schema is the part of JSON Schema (draft 7, which editors know best) that a scenario file needs.
type schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Ref         string             `json:"$ref,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        []string           `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Minimum     *int               `json:"minimum,omitempty"`
	Maximum     *int               `json:"maximum,omitempty"`
	Default     *rules.Value       `json:"default,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	Others      *schema            `json:"additionalProperties,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Not         *schema            `json:"not,omitempty"`
	AnyOf       []*schema          `json:"anyOf,omitempty"`
	AllOf       []*schema          `json:"allOf,omitempty"`
	If          *schema            `json:"if,omitempty"`
	Then        *schema            `json:"then,omitempty"`
	Else        *schema            `json:"else,omitempty"`
	Definitions map[string]*schema `json:"definitions,omitempty"`
}

func typed(description string, types ...string) *schema {
	return &schema{Description: description, Type: types}
}

// closed is a mapping, perhaps left empty, that has no other keys than these.
func closed(properties map[string]*schema, required ...string) *schema {
	return &schema{Type: []string{"object", "null"}, Properties: properties, Others: &schema{Not: &schema{}}, Required: required}
}

// some is a list of items, or one alone.
func some(description string, item *schema) *schema {
	return &schema{Description: description, AnyOf: []*schema{item, {Type: []string{"array", "null"}, Items: item}}}
}

// Schema gives a JSON Schema of scenario files, with which editors complete and check them. It holds names to their
// usual spelling, where Portent itself takes any letter case.
func Schema() ([]byte, error) {
	text := func(description string) *schema { return typed(description, "string") }
	amount := func(description string) *schema { return typed(description, "number", "string") }
	mechanic := &schema{Description: "What to play: a mechanic, or the path of a script, a random table or an AnyDice program from this file.",
		AnyOf: []*schema{{Enum: catalog.Names()}, {Type: []string{"string"}, Pattern: `\.(star|anydice|md|markdown|csv|tsv|txt|json)$`}}}
	root := closed(map[string]*schema{
		"title":    amount("The heading of reports and charts."),
		"mechanic": mechanic,
		"sequence": some("In place of mechanic: castings in a row. A step's other keys are its own settings.", &schema{
			Type: []string{"object", "string"}, Required: []string{"mechanic"}, Properties: map[string]*schema{
				"mechanic": mechanic, "name": text("Gives the step measures of its own, such as storm.outcome."),
				"times": typed("How often it is played.", "integer"), "if": text("A condition on what came before."),
			},
		}),
		"works":      text("When a sequence has worked, such as: wins >= 2"),
		"params":     typed("Parameters with one value each.", "object", "null"),
		"sweep":      typed("Parameters played at each of their values: a range such as 2..6, or a list.", "object", "null"),
		"variants":   typed("Named changes, each compared with the plain parameters.", "object", "null"),
		"characters": typed("Settings by the name of a character, or a YAML or CSV file of them. They sweep as character.", "object", "string", "null"),
		"after":      some("Results and choices already known.", amount("")),
		"ask": some("Questions, such as: paradox >= 6", &schema{AnyOf: []*schema{
			text(""), closed(map[string]*schema{"ask": text("The question."), "title": amount("Its heading in tables and charts.")}, "ask"),
		}}),
		"expect": some("Balance tests, which must hold when the scenario is checked.", closed(map[string]*schema{
			"ask": text("The figure to test."), "where": text("A condition on the parameters that picks the points."),
			"at_least": amount("The least that it may be."), "at_most": amount("The most that it may be."),
			"rises_with": text("A swept parameter, each step up in which must raise it."),
			"falls_with": text("A swept parameter, each step up in which must lower it."),
		}, "ask")),
		"text":      some("The author's prose. It may quote a figure, as in {success where arete == 4}.", text("")),
		"charts":    some("Charts to draw, in place of the mechanic's own, or none.", &schema{AnyOf: []*schema{{Enum: []string{"none"}}, chartSchema()}}),
		"tables":    some("Tables to give, in place of the mechanic's own, or none.", tableSchema()),
		"engine":    {Description: "How to get the results, unless the command line says.", Enum: EngineNames},
		"trials":    amount("Trials at each point."),
		"precision": amount("In place of trials: the half-width of the headline intervals, such as 0.1%."),
		"seed":      typed("The number that the random rolls follow from.", "integer"),
		"format":    {Description: "The version of the file's format.", Type: []string{"integer"}, Minimum: new(Format), Maximum: new(Format)},
	})
	root.AnyOf = []*schema{{Required: []string{"mechanic"}}, {Required: []string{"sequence"}}}
	root.Dialect, root.Title, root.Type, root.Definitions = "http://json-schema.org/draft-07/schema#", "Portent scenario", []string{"object"}, map[string]*schema{}
	for _, m := range catalog.Mechanics() {
		root.AllOf = append(root.AllOf, mechanicSchema(m, root.Definitions))
	}
	return json.Marshal(root)
}

// mechanicSchema holds a file that names m to m's parameters, which it adds to definitions.
func mechanicSchema(m *rules.Mechanic, definitions map[string]*schema) *schema {
	fixed, swept := closed(map[string]*schema{}), closed(map[string]*schema{})
	span := define(definitions, "span", &schema{Type: []string{"string"}, Pattern: `\.\.|,|\d\s*(-|–|to)\s*-?\d|^all$`})
	for _, p := range m.Params {
		value := define(definitions, p.Name, paramSchema(p))
		if fixed.Properties[p.Name] = value; p.Kind != rules.Rows {
			swept.Properties[p.Name] = define(definitions, p.Name+"-sweep", &schema{
				Description: p.Help, AnyOf: []*schema{value, span, {Type: []string{"array"}, Items: &schema{AnyOf: []*schema{value, span}}}},
			})
		}
	}
	fixed.Properties[ByCharacter] = define(definitions, ByCharacter, typed("The one of the characters to play.", "string"))
	swept.Properties[ByCharacter] = define(definitions, ByCharacter+"-sweep", typed("The characters to play.", "string", "array"))
	if m.Extra != nil {
		fixed.Others, swept.Others = nil, nil
	}
	params := define(definitions, m.Name, fixed)
	variant := &schema{If: &schema{Type: []string{"object"}, Required: []string{"mechanic"}}, Else: params}
	return &schema{
		If:   &schema{Properties: map[string]*schema{"mechanic": {Enum: []string{m.Name}}}, Required: []string{"mechanic"}},
		Then: &schema{Properties: map[string]*schema{"params": params, "sweep": swept, "variants": {Others: variant}}},
	}
}

// define adds a definition unless it is there already, and refers to it. Unlike ones of one name are numbered.
func define(definitions map[string]*schema, name string, s *schema) *schema {
	key := name
	for n := 2; definitions[key] != nil && !reflect.DeepEqual(definitions[key], s); n++ {
		key = name + "-" + strconv.Itoa(n)
	}
	definitions[key] = s
	return &schema{Ref: "#/definitions/" + key}
}

func paramSchema(p rules.Param) *schema {
	s := &schema{Title: p.Title, Description: Describe(p)}
	if p.Default.IsSet() {
		s.Default = &p.Default
	}
	switch p.Kind {
	case rules.Int:
		s.Type, s.Minimum, s.Maximum = []string{"integer"}, &p.Min, &p.Max
	case rules.Bool:
		s.AnyOf = []*schema{{Type: []string{"boolean"}}, {Enum: []string{"yes", "no"}}}
	case rules.Chance:
		s.Type, s.Minimum, s.Maximum, s.Pattern = []string{"number", "string"}, new(0), new(1), `^[\d.]+\s*(%|/\s*\d+)$`
	case rules.Number:
		s.Type = []string{"number"}
	case rules.Enum:
		s.Enum = generic.Map(p.Options, func(o rules.Option) string { return o.Name })
	case rules.Text:
		s.Type = []string{"string", "number"}
	case rules.Rows:
		if p.Columns == nil {
			return &schema{Title: s.Title, Description: s.Description, Type: []string{"string"}}
		}
		s.Type, s.Pattern, s.Items = []string{"array", "string"}, `\.(csv|tsv|txt|md)$`, closed(map[string]*schema{})
		for _, column := range p.Columns {
			s.Items.Properties[column.Name] = paramSchema(column)
		}
	}
	return s
}
