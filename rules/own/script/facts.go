package script

import (
	"fmt"

	"go.starlark.net/starlark"

	"portent/rules"
	"portent/rules/core/limits"
	"portent/rules/own/script/interp"
)

// fewFacts is the most that a state is told in, before a tuple inside it is told whole.
const fewFacts = 16

// facts tells a state: a struct by its fields, and a tuple by its places.
func facts(state starlark.Value) []rules.Fact {
	var all []rules.Fact
	var add func(name string, v starlark.Value)
	add = func(name string, v starlark.Value) {
		fact := rules.Fact{Name: words(name)}
		if parts, ok := v.(starlark.Tuple); ok && len(parts) > 0 && len(all)+len(parts) <= fewFacts {
			for i, part := range parts {
				add(fmt.Sprintf("%s[%d]", name, i), part)
			}
			return
		}
		switch v := v.(type) {
		case starlark.Int:
			n, _ := v.Int64()
			fact.Value = int(n)
		case starlark.Bool:
			fact.Value, fact.Text = rules.Count(bool(v)), yesNo(bool(v))
		case starlark.String:
			fact.Text = printable(string(v), longestLabel)
		default:
			fact.Text = printable(v.String(), limits.StateBytes)
		}
		all = append(all, fact)
	}
	switch state := state.(type) {
	case starlark.NoneType:
	case *interp.Struct:
		for name, field := range state.Fields {
			add(name, field)
		}
	case starlark.Tuple:
		for i, part := range state {
			add(fmt.Sprintf("state[%d]", i), part)
		}
	default:
		add("state", state)
	}
	return all
}
