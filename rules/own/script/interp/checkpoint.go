package interp

import (
	"go.starlark.net/syntax"
)

// slots is a set of a function's first 64 slots. Any others count as always live.
type slots uint64

func slotSet(first, n int) slots { return (1<<n - 1) << first }

func (s slots) has(slot int) bool { return slot >= 64 || s>>slot&1 == 1 }

// findLive works out which variables matter at each node, since calls that agree on those go on alike; and whether a
// choice is still to come.
func (c *code) findLive() {
	var shared slots
	for _, slot := range c.cells {
		shared |= slotSet(slot, 1)
	}
	for _, n := range c.nodes {
		c.rolls, n.reads = c.rolls || n.rolls, n.reads|shared
		for _, slot := range n.loops {
			n.reads |= slotSet(slot, loopSlots)
		}
	}
	for changed := true; changed; {
		changed = false
		for _, n := range c.nodes { // they were made last first
			live, chooses := n.reads, n.chooses
			if n.yes != nil {
				live, chooses = live|n.yes.live&^n.writes, chooses || n.yes.chooses
			}
			if n.no != nil {
				live, chooses = live|n.no.live, chooses || n.no.chooses
			}
			n.live, n.chooses, changed = live, chooses, changed || live != n.live || chooses != n.chooses
		}
	}
}

// namesThatReach lists some of the builtins, and the functions that name one of those or each other.
// It misses a function that is found in a table, so only speed may depend on it.
func namesThatReach(file *syntax.File, builtins []*Builtin, wanted func(*Builtin) bool) map[string]bool {
	users := map[string][]string{}
	for _, stmt := range file.Stmts {
		if def, ok := stmt.(*syntax.DefStmt); ok {
			syntax.Walk(def, func(n syntax.Node) bool {
				if name, ok := n.(*syntax.Ident); ok {
					users[name.Name] = append(users[name.Name], def.Name.Name)
				}
				return true
			})
		}
	}
	found := map[string]bool{}
	var mark func(name string)
	mark = func(name string) {
		if !found[name] {
			found[name] = true
			for _, user := range users[name] {
				mark(user)
			}
		}
	}
	for _, b := range builtins {
		if wanted(b) {
			mark(b.Name)
		}
	}
	return found
}

// Routine numbers the function, or the subroutine, whose call is at a checkpoint.
func (t *Thread) Routine() int { return t.next.routine }

// MayChoose reports whether that call seems to have a choice still to come.
func (t *Thread) MayChoose() bool { return t.next.chooses }

// InLoop reports whether that checkpoint is inside a for or a while.
func (t *Thread) InLoop() bool { return t.next.inLoop }

// Outermost reports whether that call is the one that Call or Resume made.
func (t *Thread) Outermost() bool { return len(t.callers) == 1 }

// AppendCall adds to a key the call that is at a checkpoint: its place, and the variables that it may yet read.
// It reports false if a key cannot hold them, or if the call could change something that its caller sees.
func (t *Thread) AppendCall(key []byte) ([]byte, bool) {
	function, kept := t.program.numbers[t.function]
	c := t.startCoder(appendNumber(appendNumber(key, function), t.next.number), false)
	for slot, v := range t.locals {
		if t.next.live.has(slot) {
			c.append(v)
		}
	}
	return c.key, kept && c.err == nil && (len(c.seen) == 0 || t.Outermost())
}

// CallKey is AppendCall for a call that has yet to begin. Any error is an *Error.
func (t *Thread) CallKey(f *Function, args ...Value) (key []byte, err error) {
	t.at = f.At()
	_, err = t.try(func() Value {
		t.frame = frame{f, t.enter(f, Args{Values: args}), f.code.first}
		var ok bool
		if key, ok = t.AppendCall(nil); !ok {
			t.fail(ErrNoKey)
		}
		return None
	})
	return key, err
}

// Resume takes up a call from its key, after Begin. Any error is an *Error.
func (t *Thread) Resume(key []byte) (Value, error) {
	return t.try(func() Value {
		c := t.startCoder(key, false)
		f := t.program.kept[c.number()].(*Function)
		call := frame{f, t.reserve(f.code.slots), f.code.nodes[c.number()]}
		for slot := range call.locals {
			if call.locals[slot] = unbound; call.next.live.has(slot) {
				call.locals[slot] = c.read()
			}
		}
		for _, slot := range call.next.loops {
			t.looped = append(t.looped, call.locals[slot+loopLocked].ref)
		}
		t.Charge(len(key) / 2)
		return t.run(call)
	})
}
