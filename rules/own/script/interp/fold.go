package interp

import (
	"errors"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"portent/rules"
)

// A fold adds an item to a list, in such a way that one function gives the same for it as if the item were appended,
// and lists that it cannot tell apart are equal.
type fold func(t *Thread, list *starlark.List, item Value)

// folds are by the name of that function.
var folds = map[string]fold{
	"len":    func(t *Thread, list *starlark.List, _ Value) { t.Check(list.Append(starlark.None)) },
	"max":    foldWith(func(a, b int) int { return max(a, b) }),
	"min":    foldWith(func(a, b int) int { return min(a, b) }),
	"sum":    foldSum,
	"sorted": foldInOrder,
}

func foldWith(combine func(a, b int) int) fold {
	return func(t *Thread, list *starlark.List, item Value) {
		if list.Len() == 1 && item.ref == nil {
			if sofar, small := ValueOf(list.Index(0)).Small(); small {
				t.Check(list.SetIndex(0, whole(combine(sofar, item.n))))
				return
			}
		}
		t.Check(list.Append(item.Starlark()))
	}
}

var foldAdding = foldWith(func(a, b int) int { return a + b })

func foldSum(t *Thread, list *starlark.List, item Value) {
	if b, ok := item.ref.(starlark.Bool); ok {
		item = Value{n: rules.Count(bool(b))}
	}
	foldAdding(t, list, item)
}

func foldInOrder(t *Thread, list *starlark.List, item Value) {
	const furthest = 100 // so that a long list takes no more than its share of work
	t.Check(list.Append(item.Starlark()))
	for i := list.Len() - 1; i > 0 && list.Len() < furthest && item.ref == nil; i-- {
		before := ValueOf(list.Index(i - 1))
		if before.ref != nil || before.n <= item.n {
			break
		}
		t.Check(errors.Join(list.SetIndex(i, before.Starlark()), list.SetIndex(i-1, item.Starlark())))
	}
}

// arguments compiles those of a call, which are all positional. A comprehension that rolls, and is all that one of the
// folds is given, becomes a subroutine. So sum([roll("1d6") for i in range(20)]) can be solved.
func (c *compiler) arguments(call *syntax.CallExpr, args []syntax.Expr) []expr {
	add := folds[BuiltinName(call.Fn)]
	if add == nil || len(args) != 1 {
		return c.each(args)
	}
	e, ok := args[0].(*syntax.Comprehension)
	if !ok || e.Curly || !c.rollsForEach(e) {
		return c.each(args)
	}
	slot := c.code.slots
	c.code.slots++
	return []expr{c.subroutine(func(inner *compiler) *node {
		end := inner.newNode(e.Rbrack, nil)
		end.reads, end.run = slotSet(slot, 1), func(t *Thread) bool { t.result = t.locals[slot]; return true }
		first := inner.newNode(e.Lbrack, inner.foldClauses(e, e.Clauses, add, slot, end))
		first.writes, first.run = slotSet(slot, 1), func(t *Thread) bool { t.locals[slot], _ = t.NewList(0); return true }
		return first
	})}
}

// rollsForEach reports whether a comprehension may roll once it has begun to loop.
func (c *compiler) rollsForEach(e *syntax.Comprehension) bool {
	rolls := func(n syntax.Node) bool {
		return c.mentions(n, func(name *syntax.Ident) bool { return c.rolling[name.Name] })
	}
	inRounds, _ := c.withRounds(e.Clauses[0].(*syntax.ForClause).X)
	return inRounds != nil || rolls(e.Body) || slices.ContainsFunc(e.Clauses[1:], rolls)
}

// foldClauses compiles a comprehension as statements that gather its items in a slot.
func (c *compiler) foldClauses(e *syntax.Comprehension, clauses []syntax.Node, add fold, slot int, next *node) *node {
	if len(clauses) == 0 {
		n, item := c.newNode(e.Lbrack, next), c.expr(e.Body)
		n.reads = n.reads.with(slotSet(slot, 1))
		n.run = func(t *Thread) bool { add(t, t.locals[slot].ref.(*starlark.List), item(t)); return true }
		return n
	}
	if loop, ok := clauses[0].(*syntax.ForClause); ok {
		return c.forLoop(loop.For, loop.Vars, loop.X, next, func(head, _ *node) *node { return c.foldClauses(e, clauses[1:], add, slot, head) })
	}
	condition := clauses[0].(*syntax.IfClause)
	n := c.newNode(condition.If, c.foldClauses(e, clauses[1:], add, slot, next))
	n.run, n.no = c.test(condition.Cond), next
	return n
}
