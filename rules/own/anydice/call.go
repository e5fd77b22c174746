package anydice

import (
	varint "encoding/binary"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// A paramKind is a parameter's type, as written after its colon.
type paramKind string

const (
	asGiven    paramKind = "?"
	asNumber   paramKind = "n"
	asSequence paramKind = "s"
	asDice     paramKind = "d"
)

func (k paramKind) expands(v value) bool { return v.die != nil && (k == asNumber || k == asSequence) }

type function struct {
	pattern string
	kinds   []paramKind

	// A built-in function has these. shortcut, if set, may give the die that expanding would, for less work.
	builtin  func(m *machine, args []value) value
	shortcut func(m *machine, args []value) *die

	// A program's own has these. Variables are given by their slots.
	body    block
	params  []int
	free    []int // those that it or a callee may read before setting them
	writes  []int
	carried []int // free and written: a run of an expansion may read what the one before wrote
	touched []int // free or written
	size    int   // roughly, the frames that a run puts on the stack
}

type call struct {
	pattern int
	args    []expression
	at      position
}

func (c *call) eval(m *machine) value {
	base := len(m.stack)
	for _, arg := range c.args {
		v := arg.eval(m)
		m.stack = append(m.stack, v)
	}
	f := m.settings.functions[c.pattern]
	if f == nil {
		c.unknown(m)
	}
	v := m.call(f, m.stack[base:])
	m.stack = m.stack[:base]
	return v
}

func (c *call) unknown(m *machine) {
	functions := generic.Filter(m.settings.functions, func(f *function) bool { return f != nil })
	defined := generic.Map(functions, func(f *function) string { return f.pattern })
	hint := "; define it before this is run"
	if near := spelling.Nearest(defined, m.patterns[c.pattern]); near != "" {
		hint = "; did you mean [" + near + "]?"
	}
	c.at.Failf("there is no function [%s]%s", strings.Trim(english.Quote(m.patterns[c.pattern]), `"`), hint)
}

// call gives a function's result. It changes args.
func (m *machine) call(f *function, args []value) value {
	if m.Deepest = max(m.Deepest, m.depth+1); m.depth >= m.settings.functionDepth {
		return value{die: m.make(empty{tooDeep: true})}
	}
	expands, summed := false, false
	for i, arg := range args {
		switch kind := f.kinds[i]; {
		case kind.expands(arg):
			expands = true
		case kind == asNumber && arg.seq != nil:
			args[i], summed = value{n: m.total(arg)}, true
		case kind == asSequence && arg.seq == nil:
			args[i] = value{seq: &[]int{arg.n}}
		case kind == asDice:
			args[i] = value{die: m.asDie(arg)}
		}
	}
	if expands {
		return value{die: m.expand(f, args)}
	}
	if f.builtin != nil {
		return f.builtin(m, args)
	}
	outer := m.enter(f, f.writes, m.depth, m.settings)
	v := m.runOnce(f, args)
	if m.leave(f, f.writes, outer); summed { // summing a sequence counts as expanding it
		return value{die: m.asDie(v)}
	}
	return v
}

// A frame is what a call puts back when it ends.
type frame struct {
	at       position
	depth    int
	settings *settings
}

// enter begins a call that is made at a depth, and saves some variables.
func (m *machine) enter(f *function, slots []int, depth int, s *settings) frame {
	outer := frame{m.At, m.depth, m.settings}
	m.Nest(f.size + 2)
	m.Step(opWork * (4 + len(slots)))
	for _, slot := range slots {
		m.stack = append(m.stack, m.vars[slot])
	}
	m.depth, m.settings = depth+1, s
	return outer
}

func (m *machine) leave(f *function, slots []int, outer frame) {
	base := len(m.stack) - len(slots)
	for i, slot := range slots {
		m.vars[slot] = m.stack[base+i]
	}
	m.Nest(-f.size - 2)
	m.stack, m.At, m.depth, m.settings = m.stack[:base], outer.at, outer.depth, outer.settings
}

func (m *machine) runOnce(f *function, args []value) value {
	if f.builtin != nil {
		return f.builtin(m, args)
	}
	for i, slot := range slices.Backward(f.params) { // of two with one name, the first wins
		m.vars[slot] = args[i]
	}
	if v, done := f.body.run(m); done {
		return v
	}
	return value{die: m.make(empty{})}
}

// A callKey holds all that an expansion depends on, but for its depth.
type callKey struct {
	function *function
	settings *settings
	values   string
}

// expand makes the die of a call that runs once for each roll of its arguments.
func (m *machine) expand(f *function, args []value) *die {
	if f.shortcut != nil {
		if d := f.shortcut(m, args); d != nil {
			return d
		}
	}
	values := slices.Grow(slices.Clone(args), len(f.free))
	for _, slot := range f.free {
		values = append(values, m.vars[slot])
	}
	m.key = m.key[:0]
	for _, v := range values {
		switch {
		case v.die != nil:
			m.key = varint.AppendUvarint(append(m.key, 'd', byte(rules.Count(v == carried))), v.die.ID)
		case v.seq != nil:
			m.key = appendItems(append(m.key, 's'), *v.seq)
		default:
			m.key = varint.AppendVarint(append(m.key, 'n'), int64(v.n))
		}
	}
	m.Step(opWork * (30 + len(m.key)))
	key := callKey{f, m.settings, string(m.key)}
	e := m.calls[key]
	if e == nil {
		m.Hold(12 + 2*len(values) + len(m.key)/2)
		e = newExpansion(f, m.settings, values)
		m.calls[key] = e
	}
	return m.make(expanded{e, m.depth}, e.parts...)
}
