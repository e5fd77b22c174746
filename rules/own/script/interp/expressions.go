package interp

import (
	"cmp"
	"math/big"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"portent/rules/core/generic"
)

// An expr is a compiled expression.
type expr func(*Thread) Value

func constant(v Value) expr { return func(*Thread) Value { return v } }

// nest counts a level of nesting, until its result is called. Deep levels cost more, to bound Go's stack.
func (c *compiler) nest() func() {
	c.nesting++
	c.node.work += 1 + c.nesting/100
	return func() { c.nesting-- }
}

func (c *compiler) each(list []syntax.Expr) []expr { return generic.Map(list, c.expr) }

// optional compiles what is None if it was left out.
func (c *compiler) optional(e syntax.Expr) expr {
	if e == nil {
		return constant(None)
	}
	return c.expr(e)
}

func (c *compiler) expr(e syntax.Expr) expr {
	defer c.nest()()
	if !c.isApart && c.sumsUpDice(e) {
		return c.apart(e)
	}
	switch e := Unparen(e).(type) {
	case *syntax.Ident:
		return c.variable(e)
	case *syntax.Literal:
		return constant(literal(e))
	case *syntax.ListExpr:
		return c.display(e.List, true)
	case *syntax.TupleExpr:
		return c.display(e.List, false)
	case *syntax.DictExpr:
		return c.dict(e)
	case *syntax.Comprehension:
		return c.comprehension(e)
	case *syntax.CondExpr:
		holds, yes, no := c.test(e.Cond), c.expr(e.True), c.expr(e.False)
		return func(t *Thread) Value {
			if holds(t) {
				return yes(t)
			}
			return no(t)
		}
	case *syntax.IndexExpr:
		x, i, at := c.expr(e.X), c.expr(e.Y), PositionOf(e.Lbrack)
		return func(t *Thread) Value { return t.index(x(t), i(t), at) }
	case *syntax.SliceExpr:
		x, from, to, step, at := c.expr(e.X), c.optional(e.Lo), c.optional(e.Hi), c.optional(e.Step), PositionOf(e.Lbrack)
		return func(t *Thread) Value { return t.slice(x(t), from(t), to(t), step(t), at) }
	case *syntax.DotExpr:
		return c.field(e)
	case *syntax.UnaryExpr:
		return c.unary(e)
	case *syntax.BinaryExpr:
		return c.binary(e)
	case *syntax.CallExpr:
		return c.call(e)
	default:
		return c.closure(e.(*syntax.LambdaExpr).Function.(*resolve.Function))
	}
}

// An operand is an expression that can often be read without a call, since most are local variables or literals.
type operand struct {
	expr    expr
	slot    int
	literal *Value // nil for a local variable; unbound for anything else
}

func (c *compiler) operand(e syntax.Expr) operand { return operandOf(e, c.expr(e)) }

func operandOf(e syntax.Expr, compiled expr) operand {
	if slot, ok := localSlot(e); ok {
		return operand{expr: compiled, slot: slot}
	}
	if written, ok := e.(*syntax.Literal); ok {
		return operand{expr: compiled, literal: new(literal(written))}
	}
	return operand{expr: compiled, literal: &unbound}
}

// peek gives the value, or unbound if the expression must be called.
func (o *operand) peek(t *Thread) Value {
	if o.literal != nil {
		return *o.literal
	}
	return t.locals[o.slot]
}

func literal(e *syntax.Literal) Value {
	switch v := e.Value.(type) {
	case int64:
		return Int(int(v))
	case *big.Int:
		return ValueOf(starlark.MakeBigInt(v))
	case float64:
		return Value{ref: starlark.Float(v)}
	}
	if e.Token == syntax.BYTES {
		return Value{ref: starlark.Bytes(e.Value.(string))}
	}
	return Value{ref: starlark.String(e.Value.(string))}
}

// BuiltinName gives the name of the built-in value that an expression names, or "".
func BuiltinName(e syntax.Expr) string {
	if name, ok := e.(*syntax.Ident); ok {
		if binding, ok := name.Binding.(*resolve.Binding); ok && (binding.Scope == resolve.Predeclared || binding.Scope == resolve.Universal) {
			return name.Name
		}
	}
	return ""
}

// builtinNamed gives that value, or nil.
func (c *compiler) builtinNamed(e syntax.Expr) starlark.Value {
	return cmp.Or(c.predeclared[BuiltinName(e)], starlark.Universe[BuiltinName(e)])
}

func (c *compiler) variable(name *syntax.Ident) expr {
	c.node.rolls, c.node.chooses = c.node.rolls || c.rolling[name.Name], c.node.chooses || c.choosing[name.Name]
	binding := name.Binding.(*resolve.Binding)
	i, program := binding.Index, c.program
	switch binding.Scope {
	case resolve.Local:
		c.node.reads = c.node.reads.with(slotSet(i, 1))
		return func(t *Thread) Value { return t.bound(t.locals[i], name) }
	case resolve.Cell:
		return func(t *Thread) Value { return t.bound(t.locals[i].ref.(*cell).value, name) }
	case resolve.Free:
		return func(t *Thread) Value { return t.bound(t.function.free[i].value, name) }
	case resolve.Global:
		return func(t *Thread) Value { return t.bound(program.globals[i], name) }
	default:
		return constant(Value{ref: c.builtinNamed(name)})
	}
}

func (t *Thread) bound(v Value, name *syntax.Ident) Value {
	if _, missing := v.ref.(nothing); missing {
		t.failUnbound(name)
	}
	return v
}

func (t *Thread) failUnbound(name *syntax.Ident) {
	scope := resolve.Local
	if name.Binding.(*resolve.Binding).Scope == resolve.Global {
		scope = resolve.Global
	}
	t.at = PositionOf(name.NamePos)
	t.Failf("%s variable %s referenced before assignment", scope, name.Name)
}

func (c *compiler) setVariable(name *syntax.Ident) func(*Thread, Value) {
	binding := name.Binding.(*resolve.Binding)
	i, program := binding.Index, c.program
	switch binding.Scope {
	case resolve.Local:
		c.node.writes = c.node.writes.with(slotSet(i, 1))
		return func(t *Thread, v Value) { t.locals[i] = v }
	case resolve.Cell:
		return func(t *Thread, v Value) { t.locals[i].ref.(*cell).value = v }
	default:
		return func(_ *Thread, v Value) { program.globals[i] = v }
	}
}

// display compiles [a, b] or (a, b).
func (c *compiler) display(list []syntax.Expr, isList bool) expr {
	values := c.each(list)
	c.node.work -= len(values) // making it charges for them
	return func(t *Thread) Value {
		made, items := t.newSequence(len(values), isList)
		for i, value := range values {
			items[i] = value(t).Starlark()
		}
		return made
	}
}

func (c *compiler) dict(e *syntax.DictExpr) expr {
	var keys, values []expr
	for _, entry := range e.List {
		keys, values = append(keys, c.expr(entry.(*syntax.DictEntry).Key)), append(values, c.expr(entry.(*syntax.DictEntry).Value))
	}
	return func(t *Thread) Value {
		dict := t.newDict(PositionOf(e.Lbrace))
		for i, entry := range e.List {
			key := keys[i](t)
			if t.setIndex(Value{ref: dict}, key, values[i](t), PositionOf(entry.(*syntax.DictEntry).Colon)); dict.Len() == i {
				t.Failf("duplicate key: %v", key.Starlark())
			}
		}
		return Value{ref: dict}
	}
}

func (t *Thread) newDict(at Position) *starlark.Dict {
	t.at = at
	t.Charge(tableWork)
	return new(starlark.Dict)
}
