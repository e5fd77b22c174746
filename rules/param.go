package rules

import (
	"fmt"
	"maps"
	"strings"

	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// Kind is the type of a parameter.
type Kind int

// The kinds of parameter.
const (
	Int    Kind = iota // a whole number from Min to Max
	Bool               // yes or no
	Chance             // 0 to 1, or a percentage
	Number             // any finite number
	Enum               // one of Options
	Text               // free text, not split into a sweep at commas unless Listed
	Rows               // a table of 1 to Max rows with Columns, as a list or a file; with no Columns, the mechanic reads its text
)

// A Param declares one parameter, or one column of a Rows parameter.
type Param struct {
	Name     string
	Title    string // a short heading for forms, axes and tables, such as "Arete" or "Free slots"
	Help     string
	Rule     string // of a Bool that is a Ruling: the sentence that says what true means, if Help says more
	Kind     Kind
	Min, Max int
	Options  []Option
	Columns  []Param
	Default  Value  // the zero Value leaves it unset
	Unset    string // what unset means, such as "equal to willpower"
	Listed   bool   // Text that never holds a comma, so that commas make a sweep of it
	Required bool   // unset is an error
	Source   Source // Ruling marks a switch for a ruling, which reports then name

	Main  bool // one of the few that matter most: forms show it first
	Skill bool // more of it should never do worse
	// Lever marks what a player can change before casting while the spell and its effect stay the same, so that a step
	// in it is worth suggesting.
	Lever bool
	// Takes is what raising a lever, or switching it on, takes that no measure counts, such as "another caster".
	Takes string
	// Spell marks those that build a spell, which forms show together. The first of them is the kind of spell, and For
	// names the kinds that can take each of the others, unless all can.
	Spell bool
	For   []string
	// Carried marks one that Mechanic.TakeCarried added. A sequence takes it as its Carry declares it.
	Carried bool
}

// CanBeUnset reports whether the parameter has no value unless it is given one.
func (p Param) CanBeUnset() bool { return !p.Default.IsSet() && !p.Required }

// Accepts says in words what values would work.
func (p Param) Accepts() string {
	switch p.Kind {
	case Int:
		return fmt.Sprintf("a whole number from %d to %d", p.Min, p.Max)
	case Bool:
		return "true or false"
	case Chance:
		return "a chance from 0 to 1, such as 0.25 or 25%"
	case Number:
		return "a number"
	case Enum:
		return english.Join(OptionNames(p.Options), "or")
	case Rows:
		if p.Columns == nil {
			return "a table's file, or its lines"
		}
		return "a list of rows, or a CSV file, with the columns " + english.Join(ParamNames(p.Columns), "and")
	default:
		return "text"
	}
}

// Parse reads one value as people type it. It cannot read Rows.
func (p Param) Parse(text string) (Value, error) {
	text = strings.TrimSpace(text)
	hint := ""
	switch p.Kind {
	case Int:
		if n, ok := spelling.ParseInt(text); ok && p.Min <= n && n <= p.Max {
			return IntValue(n), nil
		}
	case Bool:
		if b, ok := spelling.ParseBool(text); ok {
			return BoolValue(b), nil
		}
	case Chance:
		x, ok := spelling.ParseNumber(text)
		if ok && 0 <= x && x <= 1 {
			return NumberValue(x), nil
		}
		if ok && x > 1 && x <= 100 && !strings.ContainsAny(text, "%/") {
			hint = fmt.Sprintf("; did you mean %s%%?", text)
		}
	case Number:
		if x, ok := spelling.ParseNumber(text); ok {
			return NumberValue(x), nil
		}
	case Enum:
		names := OptionNames(p.Options)
		if i := spelling.Find(names, text); i >= 0 {
			return TextValue(names[i]), nil
		}
		if near := spelling.Nearest(names, text); near != "" {
			hint = fmt.Sprintf("; did you mean %q?", near)
		}
	case Text:
		return TextValue(text), nil
	case Rows:
	}
	if p.Kind != Enum && strings.Contains(text, ",") {
		hint = "; a comma could mark thousands, decimals or a list, so write the number without one"
	}
	return Value{}, Refuse(p.Name, "is %s, but must be %s%s", english.Quote(text), p.Accepts(), hint)
}

// ParamNames lists the names of params.
func ParamNames(params []Param) []string {
	return generic.Map(params, func(p Param) string { return p.Name })
}

// OptionNames lists the names of options.
func OptionNames(options []Option) []string {
	return generic.Map(options, func(o Option) string { return o.Name })
}

// FindParam finds a parameter however its name is typed. The error names the owner and what would work.
func FindParam(owner string, params []Param, name string) (Param, error) {
	names := ParamNames(params)
	if i := spelling.Find(names, name); i >= 0 {
		return params[i], nil
	}
	return Param{}, fmt.Errorf("%s has no parameter %s%s", owner, english.Quote(name), spelling.Suggest(names, name))
}

// WithDefaults returns a copy of values with the default of each of params that they lack.
func WithDefaults(params []Param, values Values) Values {
	size := 0
	for i := range params {
		size += Count(!params[i].Carried) // those are seldom set
	}
	all := make(Values, size)
	maps.Copy(all, values)
	for _, p := range params {
		if !all.Has(p.Name) && p.Default.IsSet() {
			all[p.Name] = p.Default
		}
	}
	return all
}
