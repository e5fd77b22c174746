package script

import (
	"cmp"
	"strconv"

	"go.starlark.net/starlark"

	"portent/rules"
	"portent/rules/core/limits"
	"portent/rules/own/script/interp"
)

// fewFacts is the most that are told one by one, before a tuple or a list is told whole.
const fewFacts = 16

// stateFacts tells a state: a struct by its fields, and a tuple by the names that step gives its parts, or else by their places.
func stateFacts(state interp.Value, names []string) (all []rules.Fact) {
	switch state := state.Starlark().(type) {
	case starlark.NoneType:
	case *interp.Struct:
		for name, field := range state.Fields {
			all = appendFacts(all, name, field)
		}
	case starlark.Tuple:
		for i, part := range state {
			name := "state[" + strconv.Itoa(i) + "]"
			if len(names) == len(state) {
				name = cmp.Or(names[i], name)
			}
			all = appendFacts(all, name, part)
		}
	default:
		all = appendFacts(all, "state", state)
	}
	return all
}

// variableFacts tells the variables that still matter, the numbers last. A struct's field goes by its own name, unless
// another has that.
func (p *worker) variableFacts() []rules.Fact {
	p.variables = p.thread.AppendVariables(p.variables[:0])
	all := make([]rules.Fact, 0, len(p.variables))
	for i := range p.variables {
		if _, isNumber := p.variables[i].Value.Small(); !isNumber {
			all = appendFacts(all, variableName(p.variables, i), p.variables[i].Value.Starlark())
		}
	}
	for i := range p.variables {
		if n, isNumber := p.variables[i].Value.Small(); isNumber {
			all = append(all, rules.Fact{Name: words(variableName(p.variables, i)), Value: n})
		}
	}
	return all
}

func variableName(all []interp.Variable, i int) string {
	v := &all[i]
	if v.Field == "" {
		return cmp.Or(v.Name, "round")
	}
	for j := range all {
		if other := &all[j]; other.Name != v.Name && (other.Field == v.Field || other.Field == "" && other.Name == v.Field) {
			return v.Name + "." + v.Field
		}
	}
	return v.Field
}

func appendFacts(all []rules.Fact, name string, v starlark.Value) []rules.Fact {
	fact := rules.Fact{Name: words(name)}
	switch v := v.(type) {
	case starlark.Int:
		n, _ := v.Int64()
		fact.Value = int(n)
	case starlark.Bool:
		fact.Value, fact.Text = rules.Count(bool(v)), yesNo(bool(v))
	case starlark.String:
		fact.Text = printable(string(v), longestLabel)
	case starlark.Indexable:
		if isToldInParts(v) && len(all)+v.Len() <= fewFacts {
			for i := range v.Len() {
				all = appendFacts(all, name+"["+strconv.Itoa(i)+"]", v.Index(i))
			}
			return all
		}
		fact.Text = printable(string(appendText(nil, v)), limits.StateBytes)
	default:
		fact.Text = printable(string(appendText(nil, v)), limits.StateBytes)
	}
	return append(all, fact)
}

// isToldInParts holds for a tuple, and for a list that begins with a number, as dice do.
func isToldInParts(v starlark.Indexable) bool {
	if v.Len() == 0 {
		return false
	}
	_, isTuple := v.(starlark.Tuple)
	_, isNumber := v.Index(0).(starlark.Int)
	return isTuple || isNumber
}

// appendText writes a value as a script does, but a table's row by its name, and a list's strings bare.
func appendText(text []byte, v starlark.Value) []byte {
	switch v := v.(type) {
	case *interp.Struct:
		if v.Row != "" {
			return append(text, v.Row...)
		}
	case starlark.String:
		return append(text, v...)
	case *starlark.List:
		text = append(text, '[')
		for i := 0; i < v.Len() && len(text) <= limits.StateBytes; i++ {
			if i > 0 {
				text = append(text, ", "...)
			}
			text = appendText(text, v.Index(i))
		}
		return append(text, ']')
	}
	return append(text, v.String()...)
}
