package interp

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// comprehension compiles [x for ...] and {k: v for ...}, whose items gather on the thread's pile.
func (c *compiler) comprehension(e *syntax.Comprehension) expr {
	if e.Curly {
		gather, at := c.gather(e), PositionOf(e.Body.(*syntax.DictEntry).Colon)
		return func(t *Thread) Value {
			dict := t.newDict(at)
			t.pile = append(t.pile, dict)
			gather(t)
			t.pile = t.pile[:len(t.pile)-1]
			return Value{ref: dict}
		}
	}
	gather := c.gather(e)
	return func(t *Thread) Value {
		before := len(t.pile)
		gather(t)
		list := t.copyOf(series{items: t.pile}, before, len(t.pile)-before, true)
		t.pile = t.pile[:before]
		return list
	}
}

// length compiles len([x for ...]), which need not make the list.
func (c *compiler) length(e *syntax.Comprehension) expr {
	gather := c.gather(e)
	return func(t *Thread) Value {
		before := len(t.pile)
		gather(t)
		length := len(t.pile) - before
		t.pile = t.pile[:before]
		return Value{n: length}
	}
}

// gather compiles a comprehension's clauses and body.
func (c *compiler) gather(e *syntax.Comprehension) func(*Thread) {
	written := c.node.writes
	c.node.writes = uses{}
	run := c.clauses(e, e.Clauses)
	c.node.reads = c.node.reads.without(c.code.andFields(c.node.writes)) // its variables are its own
	c.node.writes = written
	return run
}

func (c *compiler) clauses(e *syntax.Comprehension, clauses []syntax.Node) func(*Thread) {
	if len(clauses) == 0 {
		return c.item(e)
	}
	defer c.nest()()
	if condition, ok := clauses[0].(*syntax.IfClause); ok {
		holds, rest := c.test(condition.Cond), c.clauses(e, clauses[1:])
		return func(t *Thread) {
			if holds(t) {
				rest(t)
			}
		}
	}
	loop := clauses[0].(*syntax.ForClause)
	source, before := c.source(loop.X, loop.For), c.node.work
	set, at := c.target(loop.Vars, loop.For), PositionOf(loop.For)
	slot, isLocal := localSlot(loop.Vars)
	rest, filter := c.clauses(e, clauses[1:]), filterOf(loop, clauses[1:])
	work := c.node.work - before - 1
	c.node.work = before
	return func(t *Thread) {
		from, locked := source(t)
		t.looped, t.at = append(t.looped, locked), at
		count := from.len()
		t.chargeEach(count, 1)
		low, width, wanted := filter.span(t)
		sought, onlyOne := starlark.MakeInt(low), wanted && width == 1 && intsAreComparable
		items := from.series
		for i := range count {
			var given starlark.Value
			if from.long == nil { // as from.at, which is too long to be inlined
				given = items.at(i)
			} else {
				given = from.long.Index(i)
			}
			if n, isInt := given.(starlark.Int); onlyOne && isInt && n != sought {
				continue
			}
			item := ValueOf(given)
			if item.ref == nil && (uint(item.n-low) < width) != wanted {
				continue
			}
			t.at = at
			if t.Charge(work); isLocal {
				t.locals[slot] = item
			} else {
				set(t, item)
			}
			rest(t)
		}
		t.looped = t.looped[:len(t.looped)-1]
	}
}

// intsAreComparable reports whether == tells if two small numbers of the library's are equal. It does not where the library
// was refused the address space that it asks for, since each is then a pointer of its own.
var intsAreComparable = starlark.MakeInt(1) == whole(1)

// A filter is a test that follows a loop and compares its variable with something that stays the same, as in
// [x for x in dice if x >= 5]. Dice are mostly counted so, and the loop can pass over the numbers that fail it.
type filter struct {
	op    syntax.Token // ILLEGAL if there is none
	other operand
}

func filterOf(loop *syntax.ForClause, later []syntax.Node) filter {
	if len(later) != 1 {
		return filter{}
	}
	condition, _ := later[0].(*syntax.IfClause)
	slot, isLocal := localSlot(loop.Vars)
	if condition == nil || !isLocal {
		return filter{}
	}
	if e, ok := condition.Cond.(*syntax.BinaryExpr); ok {
		left, onLeft := localSlot(e.X)
		if other := operandOf(e.Y, nil); onLeft && left == slot && (other.literal != nil || other.slot != slot) {
			return filter{e.Op, other}
		}
	}
	return filter{}
}

// span gives so many numbers from low, and whether those are the ones that pass.
func (f *filter) span(t *Thread) (low int, width uint, wanted bool) {
	const many = 1 << 40
	if f.op == syntax.ILLEGAL || f.other.peek(t).ref != nil {
		return 0, 0, false
	}
	switch n := f.other.peek(t).n; f.op {
	case syntax.EQL, syntax.NEQ:
		return n, 1, f.op == syntax.EQL
	case syntax.GE, syntax.LT:
		return n, many, f.op == syntax.GE
	case syntax.GT, syntax.LE:
		return n + 1, many, f.op == syntax.GT
	default:
		return 0, 0, false
	}
}

// item compiles a comprehension's body.
func (c *compiler) item(e *syntax.Comprehension) func(*Thread) {
	if entry, ok := e.Body.(*syntax.DictEntry); ok {
		key, value, at := c.expr(entry.Key), c.expr(entry.Value), PositionOf(entry.Colon)
		return func(t *Thread) { t.setIndex(Value{ref: t.pile[len(t.pile)-1]}, key(t), value(t), at) }
	}
	body := c.operand(e.Body)
	return func(t *Thread) {
		item := body.peek(t)
		if item.ref != nil {
			item = body.expr(t)
		}
		t.pile = append(t.pile, item.Starlark())
	}
}
