package interp

import (
	"math"
	"strconv"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"portent/rules/core/limits"
)

func (c *compiler) unary(e *syntax.UnaryExpr) expr {
	if e.Op == syntax.NOT {
		holds := c.test(e.X)
		return func(t *Thread) Value { return Bool(!holds(t)) }
	}
	x := c.expr(e.X)
	return func(t *Thread) Value {
		v := x(t)
		if v.ref == nil && e.Op == syntax.MINUS {
			return Int(-v.n)
		}
		t.at = PositionOf(e.OpPos)
		result, err := starlark.Unary(e.Op, v.Starlark())
		t.Check(err)
		return ValueOf(result)
	}
}

func (c *compiler) binary(e *syntax.BinaryExpr) expr {
	if isComparison(e.Op) {
		holds := c.comparison(e)
		return func(t *Thread) Value { return Bool(holds(t)) }
	}
	if e.Op != syntax.AND && e.Op != syntax.OR {
		return arithmetic(e.Op, c.operand(e.X), c.operand(e.Y), PositionOf(e.OpPos), false)
	}
	x, y, settles := c.expr(e.X), c.expr(e.Y), e.Op == syntax.OR
	return func(t *Thread) Value {
		if v := x(t); v.truth() == settles {
			return v
		}
		return y(t)
	}
}

// arithmetic compiles x op y or, in place, the right side of x op= y.
func arithmetic(op syntax.Token, x, y operand, at Position, inPlace bool) expr {
	sign := map[syntax.Token]int{syntax.PLUS: 1, syntax.MINUS: -1}[op]
	return func(t *Thread) Value {
		a, b := x.peek(t), y.peek(t)
		if a.ref != nil {
			a = x.expr(t)
		}
		if b.ref != nil {
			b = y.expr(t)
		}
		if a.ref == nil && b.ref == nil {
			if n := a.n + sign*b.n; sign != 0 && n == int(int32(n)) {
				return Value{n: n}
			}
		}
		if inPlace {
			return t.update(op, a, b, at)
		}
		return t.calculate(op, a, b, at)
	}
}

// update is x op= y, which changes a list or a dict in place.
func (t *Thread) update(op syntax.Token, x, y Value, at Position) Value {
	t.at = at
	if _, ok := x.ref.(*starlark.List); ok && op == syntax.PLUS {
		t.Weigh(y)
		return t.operate("extend", x, y)
	}
	if _, ok := x.ref.(*starlark.Dict); ok && op == syntax.PIPE {
		t.Weigh(x, y)
		return t.operate("unite", x, y)
	}
	return t.calculate(op, x, y, at)
}

// calculate is x op y.
func (t *Thread) calculate(op syntax.Token, x, y Value, at Position) Value {
	if x.ref == nil && y.ref == nil {
		switch natural := x.n >= 0 && y.n > 0; {
		case op == syntax.PLUS:
			return Int(x.n + y.n)
		case op == syntax.STAR:
			return Int(x.n * y.n)
		case op == syntax.SLASHSLASH && natural:
			return Value{n: x.n / y.n}
		case op == syntax.PERCENT && natural:
			return Value{n: x.n % y.n}
		}
	}
	if t.at = at; op == syntax.PLUS {
		if sum, ok := t.join(x, y); ok {
			return sum
		}
	}
	if items, ok := x.series(); ok && op == syntax.STAR && y.ref == nil && items.len() == 1 {
		repeated, room := t.newSequence(max(0, y.n), x.isList())
		for i := range room {
			room[i] = items.at(0)
		}
		return repeated
	}
	format, isText := x.ref.(starlark.String)
	if isText && op == syntax.PERCENT {
		if filled, ok := t.fillNumbers(string(format), y); ok {
			return filled
		}
	}
	switch weight := t.Weigh(x, y); {
	case isText && op == syntax.PERCENT:
		t.chargeEach(strings.Count(string(format), "%("), weight)
	case op == syntax.STAR:
		t.chargeEach(starlark.Len(x.ref), copies(y))
		t.chargeEach(starlark.Len(y.ref), copies(x))
	}
	result, err := starlark.Binary(op, x.Starlark(), y.Starlark())
	t.Check(err)
	return ValueOf(result)
}

// copies is how many times a sequence is repeated when multiplied by v, up to more than could be afforded.
func copies(v Value) int {
	n, ok := v.Starlark().(starlark.Int)
	if !ok {
		return 0
	}
	return int(math.Max(0, math.Min(float64(n.Float()), 2*limits.StepOperations)))
}

// join is x + y for two lists, two tuples or two structs.
func (t *Thread) join(x, y Value) (Value, bool) {
	a, isSequence := x.series()
	if b, ok := y.series(); isSequence && ok && x.isList() == y.isList() {
		sum, items := t.newSequence(a.len()+b.len(), x.isList())
		a.fill(items[:a.len()], 0)
		b.fill(items[a.len():], 0)
		return sum, true
	}
	s, isStruct := x.ref.(*Struct)
	if other, ok := y.ref.(*Struct); isStruct && ok {
		t.readAll(s)
		t.readAll(other)
		t.Charge(len(s.names.key)/2 + len(other.names.key)/2)
		return Value{ref: t.plus(s, other)}, true
	}
	return None, false
}

// A filling is a format with the numbers that were put in it.
type filling struct {
	format  string
	numbers [3]int
	count   int
	text    Value
}

// fillNumbers is format % values where all that is filled in is %d with a few small numbers, as in "%dd6" % pool.
// Most steps name their dice so, and the library's way goes through big numbers.
func (t *Thread) fillNumbers(format string, values Value) (Value, bool) {
	const longest = 40
	given, many := values.ref.(starlark.Tuple)
	if !many {
		given = starlark.Tuple{values.Starlark()}
	}
	var numbers [3]int
	if len(format) > longest || len(given) == 0 || len(given) > len(numbers) {
		return None, false
	}
	hash := uint(len(format))
	for i, v := range given {
		n, small := ValueOf(v).Small()
		if numbers[i], hash = n, 13*hash+uint(n); !small {
			return None, false
		}
	}
	t.Charge(len(format) / 2)
	f := &t.filled[hash%uint(len(t.filled))]
	if f.numbers != numbers || f.count != len(given) || f.format != format {
		if strings.Count(format, "%") != len(given) || strings.Count(format, "%d") != len(given) {
			return None, false
		}
		text := make([]byte, 0, 2*longest)
		for i, part := range strings.Split(format, "%d") {
			if text = append(text, part...); i < len(given) {
				text = strconv.AppendInt(text, int64(numbers[i]), 10)
			}
		}
		*f = filling{format, numbers, len(given), t.text(text)}
	}
	return f.text, true
}
