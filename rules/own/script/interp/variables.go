package interp

import "go.starlark.net/starlark"

// A Variable is one that may yet be read, in a call that is under way.
type Variable struct {
	Name  string // "" for a for loop, whose value is the number of its round, from 1
	Field string // set if only some of a struct's fields will be read, and this is one
	Value Value
}

// Variables gives all that the rest of the thread's work depends on, but for the statements that are running and the
// parameters. Those of the outermost call come first.
func (t *Thread) Variables(yield func(Variable) bool) {
	waiting := t.waiting()
	for i := range waiting {
		if !t.variablesOf(&waiting[i], waiting[i].goesOnAt(), yield) {
			return
		}
	}
	t.variablesOf(&t.frame, t.next, yield)
}

func (t *Thread) variablesOf(f *frame, at *node, yield func(Variable) bool) bool {
	code := f.function.code
	for _, slot := range at.loops {
		if !yield(Variable{Value: f.locals[slot+loopIndex]}) {
			return false
		}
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
			if !yield(Variable{Name: name, Value: v}) {
				return false
			}
			continue
		}
		for i, field := range s.names.List {
			if live.reads(s.names.handles[i]) && !yield(Variable{name, field, s.fields[i]}) {
				return false
			}
		}
	}
	return true
}
