package interp

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// subroutine compiles part of an expression as if it were a call, so that it has a checkpoint and can be solved by
// itself. It shares its function's variables. Build gives its first node.
func (c *compiler) subroutine(build func(inner *compiler) *node) expr {
	inner, before := *c, len(c.code.nodes)
	c.program.routines++
	inner.loops, inner.onReturn, inner.routine = nil, nil, c.program.routines
	first := build(&inner)
	var reads, own uses
	for _, n := range c.code.nodes[before:] {
		reads, own, c.node.chooses = reads.with(n.reads), own.with(n.writes), c.node.chooses || n.chooses
	}
	c.node.reads, c.node.rolls = c.node.reads.with(reads.without(c.code.andFields(own))), true
	return func(t *Thread) Value {
		t.at = first.at
		return t.begin(frame{function: t.function, locals: t.locals, next: first}, true)
	}
}

// sumsUpDice reports whether an expression works something out from a list of dice or cards that it rolls itself, as
// best(faces("3d20")) does. That is worth solving: it is costly to replay, and has fewer results than the dice.
func (c *compiler) sumsUpDice(e syntax.Expr) bool {
	lists := func(e syntax.Expr) bool {
		return c.mentions(e, func(name *syntax.Ident) bool {
			b, ok := c.builtinNamed(name).(*Builtin)
			return ok && b.Lists
		})
	}
	switch e := e.(type) {
	case *syntax.Comprehension:
		return lists(e.Clauses[0].(*syntax.ForClause).X)
	case *syntax.CallExpr:
		name, ok := e.Fn.(*syntax.Ident)
		if ok && (name.Binding.(*resolve.Binding).Scope != resolve.Predeclared || name.Name == "sum") {
			return slices.ContainsFunc(e.Args, lists)
		}
	}
	return false
}

// apart compiles such an expression as a subroutine.
func (c *compiler) apart(e syntax.Expr) expr {
	return c.subroutine(func(inner *compiler) *node {
		inner.isApart = true
		n, value := inner.newNode(syntax.Start(e), nil), inner.expr(e)
		n.run = func(t *Thread) bool { t.result = value(t); return true }
		return n
	})
}

// mentions looks for a name, but not from deep in an expression, since every level would look through it all again.
func (c *compiler) mentions(root syntax.Node, wanted func(*syntax.Ident) bool) (found bool) {
	if c.nesting > 20 {
		return false
	}
	syntax.Walk(root, func(n syntax.Node) bool {
		name, ok := n.(*syntax.Ident)
		found = found || ok && wanted(name)
		return !found
	})
	return found
}
