package anydice

import (
	"fmt"
	"slices"
	"strconv"

	"portent/rules/core/limits"
)

type statement struct {
	action
	at   position
	work int
}

// An action is what a statement does. It reports whether it gave its function's result.
type action interface {
	run(m *machine) (result value, done bool)
}

type block []statement

func (b block) run(m *machine) (value, bool) {
	for i := range b {
		m.At = b[i].at
		m.Step(b[i].work)
		if v, done := b[i].run(m); done {
			return v, true
		}
	}
	return value{}, false
}

type assignment struct {
	slot  int
	value expression
}

func (a *assignment) run(m *machine) (value, bool) {
	if m.vars[a.slot] = a.value.eval(m); m.depth == 0 {
		if n, given := m.replaced[a]; given {
			m.vars[a.slot] = value{n: n}
		}
	}
	return value{}, false
}

type result struct{ value expression }

func (r result) run(m *machine) (value, bool) { return r.value.eval(m), true }

type condition struct {
	test            expression
	then, otherwise block
}

func (c *condition) run(m *machine) (value, bool) {
	test := c.test.eval(m)
	if test.seq != nil {
		m.At.Failf("the condition is a sequence, but must be a number; compare it with something")
	}
	if m.number(test, "the condition") != 0 {
		return c.then.run(m)
	}
	return c.otherwise.run(m)
}

type loop struct {
	slot int
	over expression
	body block
}

func (l *loop) run(m *machine) (value, bool) {
	over := l.over.eval(m)
	if over.seq == nil {
		m.At.Failf("a loop goes over a sequence; put what follows over in braces, as in {1..6}")
	}
	for _, item := range *over.seq {
		m.Step(opWork)
		m.vars[l.slot] = value{n: item}
		if v, done := l.body.run(m); done {
			return v, true
		}
	}
	return value{}, false
}

// The options of set.
const (
	positionOrder = "position order"
	functionDepth = "maximum function depth"
	explodeDepth  = "explode depth"
)

type setting struct {
	option string
	value  expression // for the position order, 1 is lowest first
}

func (s *setting) run(m *machine) (value, bool) {
	next, n := *m.settings, m.number(s.value.eval(m), "the "+s.option)
	switch {
	case s.option == positionOrder:
		next.lowestFirst = n == 1
	case n < 1:
		m.At.Failf("the %s is %d, but must be 1 or more", s.option, n)
	case s.option == functionDepth:
		next.functionDepth = n
	default:
		next.explodeDepth = n
	}
	m.Hold(4)
	m.settings = &next
	return value{}, false
}

type definition struct {
	pattern  int
	function *function
}

func (d *definition) run(m *machine) (value, bool) {
	next := *m.settings
	m.Hold(4 + len(next.functions)/2)
	next.functions = slices.Clone(next.functions)
	next.functions[d.pattern] = d.function
	m.settings = &next
	return value{}, false
}

type output struct {
	value     expression
	source    string   // what it stands for, if it has no name
	texts     []string // of its name: one before each variable, and one after the last
	variables []*variable
}

// A shown output is one that has been run.
type shown struct {
	*output
	die      *die
	at       position
	settings *settings
	values   []string // of the variables in its name
}

func (o *output) run(m *machine) (value, bool) {
	if len(m.outputs) == limits.Names {
		m.At.Failf("the program has more than %d outputs, which is the limit", limits.Names)
	}
	v := o.value.eval(m)
	s := shown{output: o, at: m.At, settings: m.settings}
	if v.seq != nil {
		s.die = m.dieWithFaces(*v.seq)
	} else {
		s.die = m.asDie(v)
	}
	m.Hold(2 * len(o.variables))
	for _, variable := range o.variables {
		s.values = append(s.values, variable.eval(m).String())
	}
	m.outputs = append(m.outputs, s)
	return value{}, false
}

// String gives a value as it reads in an output's name.
func (v value) String() string {
	switch {
	case v.seq != nil:
		return "{?}"
	case v.die == nil:
		return strconv.Itoa(v.n)
	}
	n, each := pool(v.die)
	if n == 1 {
		return dieName(each)
	}
	return fmt.Sprint(n, dieName(each))
}
