package interp

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A test is a compiled condition.
type test = func(*Thread) bool

func (c *compiler) test(e syntax.Expr) test {
	switch e := Unparen(e).(type) {
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			defer c.nest()()
			x := c.test(e.X)
			return func(t *Thread) bool { return !x(t) }
		}
	case *syntax.BinaryExpr:
		switch {
		case isComparison(e.Op):
			defer c.nest()()
			return c.comparison(e)
		case e.Op == syntax.AND:
			defer c.nest()()
			x, y := c.test(e.X), c.test(e.Y)
			return func(t *Thread) bool { return x(t) && y(t) }
		case e.Op == syntax.OR:
			defer c.nest()()
			x, y := c.test(e.X), c.test(e.Y)
			return func(t *Thread) bool { return x(t) || y(t) }
		}
	}
	value := c.expr(e)
	return func(t *Thread) bool { return value(t).truth() }
}

// orders holds, for each comparison, whether it is true of a number that is less than, equal to or more than another.
var orders = map[syntax.Token][3]bool{
	syntax.LT: {true, false, false}, syntax.EQL: {false, true, false}, syntax.GT: {false, false, true},
	syntax.GE: {false, true, true}, syntax.NEQ: {true, false, true}, syntax.LE: {true, true, false},
}

// order indexes orders, without a branch: dice would make it hard to predict.
func order(a, b int) int { return 1 + (a-b)>>63 - (b-a)>>63 }

func isComparison(op syntax.Token) bool {
	_, found := orders[op]
	return found || op == syntax.IN || op == syntax.NOT_IN
}

func (c *compiler) comparison(e *syntax.BinaryExpr) test {
	x, y, op, at := c.operand(e.X), c.operand(e.Y), e.Op, PositionOf(e.OpPos)
	holds, ordered := orders[op]
	if !ordered {
		return func(t *Thread) bool { return t.isIn(x.expr(t), y.expr(t), at) == (op == syntax.IN) }
	}
	return func(t *Thread) bool {
		a, b := x.peek(t), y.peek(t)
		if a.ref != nil {
			a = x.expr(t)
		}
		if b.ref != nil {
			b = y.expr(t)
		}
		if a.ref == nil && b.ref == nil {
			return holds[order(a.n, b.n)]
		}
		return t.compare(op, a, b, at)
	}
}

func (t *Thread) compare(op syntax.Token, x, y Value, at Position) bool {
	t.at = at
	a, isText := x.ref.(starlark.String)
	if b, ok := y.ref.(starlark.String); isText && ok && (op == syntax.EQL || op == syntax.NEQ) {
		t.Charge(min(len(a), len(b)) / 32)
		return (a == b) == (op == syntax.EQL)
	}
	if !x.isBrief() && !y.isBrief() {
		t.Weigh(x, y)
	}
	holds, err := starlark.Compare(op, x.Starlark(), y.Starlark())
	t.Check(err)
	return holds
}

// isBrief reports whether comparing v with anything takes a fixed time.
func (v Value) isBrief() bool {
	switch ref := v.ref.(type) {
	case nil, starlark.NoneType, starlark.Bool, starlark.Float:
		return true
	case starlark.String:
		return len(ref) < 40
	}
	return false
}

// isIn is x in y.
func (t *Thread) isIn(x, y Value, at Position) bool {
	t.at = at
	if name, ok := x.ref.(starlark.String); ok {
		if table := t.tableOf(y); table != nil {
			t.Weigh(x)
			return table.Has(string(name))
		}
	}
	if items, ok := y.series(); ok && x.isBrief() {
		t.Charge(items.len())
		for i := range items.len() {
			if item := ValueOf(items.at(i)); item.ref == nil && x.ref == nil {
				if item.n == x.n {
					return true
				}
			} else if t.compare(syntax.EQL, item, x, at) {
				return true
			}
		}
		return false
	}
	t.Weigh(x)
	if kind := y.Starlark().Type(); kind != "dict" && kind != "set" && kind != "range" {
		t.Weigh(y)
	}
	found, err := starlark.Binary(syntax.IN, x.Starlark(), y.Starlark())
	t.Check(err)
	return bool(found.Truth())
}
