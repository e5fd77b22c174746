package interp

import (
	"slices"
	"sync"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"portent/rules/core/generic"
)

// A node is a simple statement, or the test of a compound one. A function's body is a graph of them, so that it can be
// taken up at any.
type node struct {
	run     func(*Thread) bool
	yes, no *node // what follows, by the result; nil returns
	work    int
	at      Position

	number    int  // in its function
	routine   int  // numbers the function, or the subroutine, that it is part of
	rolls     bool // it may roll dice
	chooses   bool // it may make a choice
	mayChoose bool // it or a later one may
	inLoop    bool
	loops     []int // the slots of the for loops that it is inside
	awaits    bool  // all that it does is call a function
	result    int   // the slot for what that gives

	reads, writes, live uses  // live ones may be read later; writes hold only on the way to yes
	handsTo             *node // if it ends a subroutine that sets variables for later: where its function goes on
	handed              uses  // those variables
	listing             sync.Once
	listed              []liveSlot
}

func (n *node) loopsToChoice() bool { return n.inLoop && (n.rolls || n.chooses) && n.mayChoose }

// A compiler turns one function into closures.
type compiler struct {
	program           *Program
	predeclared       starlark.StringDict
	rolling, choosing map[string]bool // names

	code              *code
	routine           int
	node              *node            // being compiled
	nesting           int              // of the expression being compiled
	awaited           *syntax.CallExpr // the call that is all of the node
	isApart           bool             // that is inside one that is compiled apart
	loops             []int
	inRounds          int // loops that are compiled twice, around this place
	onBreak, onRepeat *node
	onReturn          *node // nil but in a round of such a loop
}

// newNode starts a node. What is compiled next counts as its work.
func (c *compiler) newNode(pos syntax.Position, yes *node) *node {
	c.node = &node{at: PositionOf(pos), yes: yes, work: 1, number: len(c.code.nodes), routine: c.routine, loops: c.loops, inLoop: c.onRepeat != nil}
	c.code.nodes = append(c.code.nodes, c.node)
	return c.node
}

// block compiles statements that lead on to next, and gives the first node.
func (c *compiler) block(stmts []syntax.Stmt, next *node) *node {
	for _, stmt := range slices.Backward(stmts) {
		next = c.statement(stmt, next)
	}
	return next
}

func (c *compiler) statement(stmt syntax.Stmt, next *node) *node {
	switch s := stmt.(type) {
	case *syntax.BranchStmt:
		return map[syntax.Token]*node{syntax.PASS: next, syntax.BREAK: c.onBreak, syntax.CONTINUE: c.onRepeat}[s.Token]
	case *syntax.IfStmt:
		no, yes := c.block(s.False, next), c.block(s.True, next)
		return c.branch(s.If, s.Cond, yes, no)
	case *syntax.WhileStmt:
		return c.whileLoop(s, next)
	case *syntax.ForStmt:
		return c.forLoop(s.For, s.Vars, s.X, next, func(head, exit *node) *node { return c.loopBody(s.Body, head, exit) })
	case *syntax.ReturnStmt:
		if call := c.awaitable(s.Result); call != nil {
			return c.await(call, s.Return, c.onReturn, func() func(*Thread, Value) { return func(t *Thread, v Value) { t.result = v } })
		}
		n, result := c.newNode(s.Return, c.onReturn), c.optional(s.Result)
		n.run = func(t *Thread) bool { t.result = result(t); return true }
		return n
	case *syntax.DefStmt:
		n := c.newNode(s.Def, next)
		n.run = c.assign(s.Name, c.closure(s.Function.(*resolve.Function)), s.Def)
		return n
	case *syntax.AssignStmt:
		if call := c.awaitable(s.RHS); call != nil && s.Op == syntax.EQ {
			return c.await(call, s.OpPos, next, func() func(*Thread, Value) { return c.target(s.LHS, s.OpPos) })
		}
		n := c.newNode(s.OpPos, next)
		if s.Op == syntax.EQ {
			n.run = c.assign(s.LHS, c.assigned(s), s.OpPos)
		} else {
			n.run = c.augment(s)
		}
		return n
	}
	e := stmt.(*syntax.ExprStmt).X // vet has refused load
	if _, isComment := e.(*syntax.Literal); isComment {
		return next
	}
	if call := c.awaitable(e); call != nil {
		return c.await(call, syntax.Start(e), next, func() func(*Thread, Value) { return func(*Thread, Value) {} })
	}
	n, value := c.newNode(syntax.Start(e), next), c.expr(e)
	n.run = func(t *Thread) bool { value(t); return true }
	return n
}

func (c *compiler) loopBody(body []syntax.Stmt, head, exit *node) *node {
	defer func(onBreak, onRepeat *node) { c.onBreak, c.onRepeat = onBreak, onRepeat }(c.onBreak, c.onRepeat)
	c.onBreak, c.onRepeat = exit, head
	return c.block(body, head)
}

func (c *compiler) assign(target syntax.Expr, value expr, pos syntax.Position) func(*Thread) bool {
	set := c.target(target, pos)
	if slot, ok := localSlot(target); ok {
		return func(t *Thread) bool { v := value(t); t.locals[slot] = v; return true }
	}
	return func(t *Thread) bool { set(t, value(t)); return true }
}

// augment compiles x += y and its like. The parts of a[i] are worked out once.
func (c *compiler) augment(s *syntax.AssignStmt) func(*Thread) bool {
	op := s.Op - syntax.PLUS_EQ + syntax.PLUS
	target, isIndex := Unparen(s.LHS).(*syntax.IndexExpr)
	if !isIndex { // no field can be assigned, so a.b += c fails whatever a is
		return c.assign(s.LHS, arithmetic(op, c.operand(s.LHS), c.operand(s.RHS), PositionOf(s.OpPos), true), s.OpPos)
	}
	owner, key, value := c.expr(target.X), c.expr(target.Y), c.expr(s.RHS)
	at, opAt := PositionOf(target.Lbrack), PositionOf(s.OpPos)
	return func(t *Thread) bool {
		x, i := owner(t), key(t)
		old := t.index(x, i, at)
		t.setIndex(x, i, t.update(op, old, value(t), opAt), at)
		return true
	}
}

// target compiles what is assigned to.
func (c *compiler) target(e syntax.Expr, pos syntax.Position) func(*Thread, Value) {
	c.node.work++
	switch e := Unparen(e).(type) {
	case *syntax.Ident:
		return c.setVariable(e)
	case *syntax.TupleExpr:
		return c.unpack(e.List, pos)
	case *syntax.ListExpr:
		return c.unpack(e.List, pos)
	case *syntax.IndexExpr:
		owner, key, at := c.expr(e.X), c.expr(e.Y), PositionOf(e.Lbrack)
		return func(t *Thread, v Value) { t.setIndex(owner(t), key(t), v, at) }
	}
	field := Unparen(e).(*syntax.DotExpr)
	owner := c.expr(field.X)
	return func(t *Thread, _ Value) {
		x := owner(t).Starlark()
		t.at = PositionOf(field.Dot)
		t.Failf("can't assign to .%s field of %s", field.Name.Name, x.Type())
	}
}

func (c *compiler) unpack(list []syntax.Expr, pos syntax.Position) func(*Thread, Value) {
	targets := generic.Map(list, func(e syntax.Expr) func(*Thread, Value) { return c.target(e, pos) })
	at := PositionOf(pos)
	return func(t *Thread, v Value) {
		t.at = at
		items, ok := v.ref.(starlark.Tuple)
		if !ok || len(items) != len(targets) {
			items = t.unpack(v, len(targets))
		}
		for i, set := range targets {
			set(t, ValueOf(items[i]))
		}
	}
}

// unpack copies the items of a value that must have n.
func (t *Thread) unpack(v Value, n int) []starlark.Value {
	if _, ok := v.ref.(starlark.Iterable); !ok {
		t.Failf("got %s in sequence assignment", v.Starlark().Type())
	}
	from := t.iterate(v)
	if from.len() > n {
		t.Failf("too many values to unpack (got %d, want %d)", starlark.Len(v.ref), n)
	} else if from.len() < n {
		t.Failf("too few values to unpack (got %d, want %d)", from.len(), n)
	}
	items := t.items.take(n)
	for i := range items {
		items[i] = from.at(i)
	}
	return items
}

// Unparen gives what is inside any parentheses.
func Unparen(e syntax.Expr) syntax.Expr {
	if p, ok := e.(*syntax.ParenExpr); ok {
		return Unparen(p.X)
	}
	return e
}
