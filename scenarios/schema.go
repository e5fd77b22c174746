package scenarios

import (
	"encoding/json"
	"reflect"
	"strconv"

	"portent/rules"
	"portent/rules/catalog"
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

func aText(description string) *schema    { return typed(description, "string") }
func anAmount(description string) *schema { return typed(description, "number", "string") }
func aFlag(description string) *schema    { return typed(description, "boolean", "string") }
func aMapping(description string) *schema { return typed(description, "object", "null") }

var aMechanic = &schema{
	Description: "What to play: a mechanic, or the path of a script, a random table or an AnyDice program from this file.",
	AnyOf:       []*schema{{Enum: catalog.Names()}, {Type: []string{"string"}, Pattern: `\.(star|anydice|md|markdown|csv|tsv|txt|json)$`}},
}

// closed is a mapping, perhaps left empty, that has no other keys than the properties that it is given.
func closed(required ...string) *schema {
	return &schema{Type: []string{"object", "null"}, Properties: map[string]*schema{}, Others: &schema{Not: &schema{}}, Required: required}
}

// some is a list of items, or one alone.
func some(description string, item *schema) *schema {
	return &schema{Description: description, AnyOf: []*schema{item, {Type: []string{"array", "null"}, Items: item}}}
}

// Schema gives a JSON Schema of scenario files, with which editors complete and check them. It holds names to their
// usual spelling, where Portent itself takes any letter case.
func Schema() ([]byte, error) {
	root := schemaOfKeys(new(Draft).keys(new(Text)))
	root.AnyOf = []*schema{{Required: []string{"mechanic"}}, {Required: []string{"sequence"}}}
	root.Dialect, root.Title, root.Type, root.Definitions = "http://json-schema.org/draft-07/schema#", "Portent scenario", []string{"object"}, map[string]*schema{}
	for _, m := range catalog.Mechanics() {
		root.AllOf = append(root.AllOf, mechanicSchema(m, root.Definitions))
	}
	return json.Marshal(root)
}

// mechanicSchema holds a file that names m to m's parameters, which it adds to definitions.
func mechanicSchema(m *rules.Mechanic, definitions map[string]*schema) *schema {
	fixed, swept := closed(), closed()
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
	// A variant that names a mechanic, or says who plays, has other keys than these parameters.
	others := []*schema{{Required: []string{"mechanic"}}}
	for _, k := range new(Player).keys() {
		others = append(others, &schema{Required: []string{k.name}})
	}
	variant := &schema{If: define(definitions, "wider-variant", &schema{Type: []string{"object"}, AnyOf: others}), Else: params}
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
		s.Enum = rules.OptionNames(p.Options)
	case rules.Text:
		s.Type = []string{"string", "number"}
	case rules.Rows:
		if p.Columns == nil {
			return &schema{Title: s.Title, Description: s.Description, Type: []string{"string"}}
		}
		s.Type, s.Pattern, s.Items = []string{"array", "string"}, `\.(csv|tsv|txt|md)$`, closed()
		for _, column := range p.Columns {
			s.Items.Properties[column.Name] = paramSchema(column)
		}
	}
	return s
}
