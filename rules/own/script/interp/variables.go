package interp

import "go.starlark.net/starlark"

// A Variable is one that may yet be read, in a call that is under way.
type Variable struct {
	Name  string // "" for a for loop, whose value is the number of its round, from 1
	Field string // set if only some of a struct's fields will be read, and this is one
	Value Value
}

// AppendVariables adds all that the rest of the thread's work depends on, but for the statements that are running and the
// parameters. Those of the outermost call come first.
func (t *Thread) AppendVariables(all []Variable) []Variable {
	waiting := t.waiting()
	for i := range waiting {
		all = t.appendVariablesOf(all, &waiting[i], waiting[i].goesOnAt())
	}
	return t.appendVariablesOf(all, &t.frame, t.next)
}

func (t *Thread) appendVariablesOf(all []Variable, f *frame, at *node) []Variable {
	code := f.function.code
	for _, slot := range at.loops {
		all = append(all, Variable{Value: f.locals[slot+loopIndex]})
	}
	for _, live := range code.liveAt(at) {
		v := f.locals[live.slot]
		if shared, ok := v.ref.(*cell); ok {
			v = shared.value
		}
		if live.slot >= len(code.Locals) || !v.isBound() || v.ref == starlark.Value(t.Params) {
			continue
		}
		name := code.Locals[live.slot].First.Name
		s, isStruct := v.ref.(*Struct)
		if !isStruct || s.Row != "" {
			all = append(all, Variable{Name: name, Value: v})
			continue
		}
		for i, field := range s.names.List {
			if live.reads(s.names.handles[i]) {
				all = append(all, Variable{name, field, s.fields[i]})
			}
		}
	}
	return all
}
