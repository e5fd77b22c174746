package interp

import (
	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// Statements that roll or choose are cut into more nodes than they need, so that a thread can pause just before that.

// involvesPlay reports whether an expression may roll or choose.
func (c *compiler) involvesPlay(e syntax.Expr) bool {
	return c.mentions(e, func(name *syntax.Ident) bool { return c.rolling[name.Name] || c.choosing[name.Name] })
}

// branch compiles a test that leads to one of two nodes.
func (c *compiler) branch(pos syntax.Position, condition syntax.Expr, yes, no *node) *node {
	if both, ok := Unparen(condition).(*syntax.BinaryExpr); ok && (both.Op == syntax.AND || both.Op == syntax.OR) && c.involvesPlay(both.Y) {
		second := c.branch(pos, both.Y, yes, no)
		if both.Op == syntax.AND {
			return c.branch(pos, both.X, second, no)
		}
		return c.branch(pos, both.X, yes, second)
	}
	n := c.newNode(pos, yes)
	n.run, n.no = c.test(condition), no
	return n
}

func (c *compiler) whileLoop(s *syntax.WhileStmt, next *node) *node {
	defer func(onBreak, onRepeat *node) { c.onBreak, c.onRepeat = onBreak, onRepeat }(c.onBreak, c.onRepeat)
	head := c.newNode(s.While, nil)
	head.run = func(*Thread) bool { return true }
	c.onBreak, c.onRepeat = next, head
	head.yes = c.branch(s.While, s.Cond, c.block(s.Body, head), next)
	return head
}

// awaitable gives an expression that only calls one of the script's functions which roll or choose, and else nil.
func (c *compiler) awaitable(e syntax.Expr) *syntax.CallExpr {
	call, ok := Unparen(e).(*syntax.CallExpr)
	if !ok || c.sumsUpDice(call) {
		return nil
	}
	if name, ok := call.Fn.(*syntax.Ident); ok && name.Binding.(*resolve.Binding).Scope == resolve.Global && c.involvesPlay(name) {
		return call
	}
	return nil
}

// await compiles a statement as two nodes: one that makes a call, and one that does with its result what use compiles.
func (c *compiler) await(call *syntax.CallExpr, pos syntax.Position, next *node, use func() func(*Thread, Value)) *node {
	slot := c.code.slots
	c.code.slots++
	after, take := c.newNode(pos, next), use()
	after.reads = after.reads.with(slotSet(slot, 1))
	after.run = func(t *Thread) bool { take(t, t.locals[slot]); return true }

	n := c.newNode(call.Lparen, after)
	n.awaits, n.result, n.writes, c.awaited = true, slot, slotSet(slot, 1), call
	value := c.expr(call)
	n.run = func(t *Thread) bool {
		t.locals[slot] = unbound
		result := value(t)
		t.locals[slot] = result
		return !t.paused
	}
	return n
}
