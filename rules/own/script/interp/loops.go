package interp

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A source is what follows "in". It gives the items, and the value that must not change meanwhile, if any.
type source func(*Thread) (iterable, starlark.Value)

func (c *compiler) source(e syntax.Expr, pos syntax.Position) source {
	call, ok := e.(*syntax.CallExpr)
	if ok && c.builtinNamed(call.Fn) == starlark.Universe["range"] && len(call.Args) > 0 && len(call.Args) <= 2 && allPositional(call.Args) {
		return c.rangeSource(call)
	}
	over, at := c.operand(e), PositionOf(pos)
	return func(t *Thread) (iterable, starlark.Value) {
		v := over.peek(t)
		if !v.isBound() {
			v = over.expr(t)
		}
		if list, ok := v.ref.(*starlark.List); ok {
			return iterable{series: series{list: list}}, v.ref
		}
		t.at = at
		return t.iterate(v), mutable(v.ref)
	}
}

// rangeSource gives the numbers of a short range(...) without making it.
func (c *compiler) rangeSource(call *syntax.CallExpr) source {
	bounds, at := c.each(call.Args), PositionOf(call.Lparen)
	return func(t *Thread) (iterable, starlark.Value) {
		from, to := Value{}, bounds[0](t)
		if len(bounds) == 2 {
			from, to = to, bounds[1](t)
		}
		if from.ref == nil && to.ref == nil && 0 <= from.n && from.n <= to.n && to.n <= len(counting) {
			return iterable{series: series{items: counting[from.n:to.n]}}, nil
		}
		t.at = at
		return t.iterate(t.call(Value{ref: starlark.Universe["range"]}, Args{Values: []Value{from, to}[2-len(bounds):]})), nil
	}
}

// isLooped reports whether a loop is going through a list, dict or set.
func (t *Thread) isLooped(v starlark.Value) bool { return v != nil && slices.Contains(t.looped, v) }

// A for statement keeps its place in three slots of its function's variables.
const (
	loopLocked = iota // as in Thread.looped
	loopItems
	loopIndex
	loopSlots
)

// plainLoop is forLoop for one that goes through what over compiles.
func (c *compiler) plainLoop(pos syntax.Position, vars syntax.Expr, over func() source, next *node, body func(head, exit *node) *node) *node {
	slot, outer := c.code.slots, c.loops
	c.code.slots += loopSlots
	c.loops = append(slices.Clip(outer), slot)
	exit := c.newNode(pos, next)
	exit.run = func(t *Thread) bool { t.looped = t.looped[:len(t.looped)-1]; return true }

	head, set := c.newNode(pos, nil), c.target(vars, pos)
	head.run = func(t *Thread) bool {
		over, index := t.locals[slot+loopItems], &t.locals[slot+loopIndex].n
		items, _ := over.series()
		if *index++; *index <= items.len() {
			set(t, ValueOf(items.at(*index-1)))
		} else if long, isLong := over.ref.(*longRange); isLong && *index <= long.Len() {
			set(t, ValueOf(long.Index(*index-1)))
		} else {
			return false
		}
		return true
	}
	head.yes, head.no = body(head, exit), exit

	c.loops = outer
	enter, source := c.newNode(pos, head), over()
	enter.writes = slotSet(slot, loopSlots)
	enter.run = func(t *Thread) bool {
		from, locked := source(t)
		place := t.locals[slot : slot+loopSlots]
		place[loopLocked], place[loopIndex], t.looped = Value{ref: locked}, Value{}, append(t.looped, locked)
		switch {
		case (Value{ref: locked}).isList():
			place[loopItems] = Value{ref: locked}
		case from.long != nil:
			place[loopItems] = Value{ref: from.long}
		default:
			place[loopItems] = Value{ref: starlark.Tuple(from.items)}
		}
		return true
	}
	return enter
}

// localSlot gives the slot of an expression that is only a variable which no inner function shares.
func localSlot(e syntax.Expr) (int, bool) {
	if name, ok := e.(*syntax.Ident); ok {
		binding := name.Binding.(*resolve.Binding)
		return binding.Index, binding.Scope == resolve.Local
	}
	return 0, false
}
